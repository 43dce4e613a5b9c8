"""What happened between two states, in the terms that a story is told in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lazzi.rules.campaign.tale import Tale
from lazzi.world.model import GOLD

Kind = Literal["travel", "stat", "max", "gold", "item", "wound", "cure", "kill", "meet", "news"]


@dataclass(frozen=True, slots=True)
class Deed:
    kind: Kind
    id: str
    name: str
    amount: int = 0


def deeds(before: Tale, after: Tale, locale: str, currency: str = GOLD) -> list[Deed]:
    return list(_deeds(before, after, locale, currency)) if before.state is not after.state else []


def _deeds(before: Tale, after: Tale, locale: str, currency: str) -> Iterator[Deed]:
    # An edited world may have lost the place that an old turn went to.
    if after.at != before.at and after.at in after.places:
        yield Deed("travel", after.at, after.places[after.at].name.get(locale))
    for stat, name in after.campaign.stat_names.items():
        if grown := after.most(stat) - before.most(stat):
            yield Deed("max", stat, name.get(locale), grown)
        if change := after.stat(stat) - before.stat(stat):
            yield Deed("stat", stat, name.get(locale), change)
    if change := after.gold - before.gold:
        yield Deed("gold", GOLD, currency, change)
    for item in before.pack | after.pack:
        if change := after.pack.get(item, 0) - before.pack.get(item, 0):
            named = after.items.get(item) or before.items[item]
            yield Deed("item", item, named.name.get(locale), change)
    for id, wound in (before.wounds | after.wounds).items():
        if (id in before.wounds) != (id in after.wounds):
            yield Deed("wound" if id in after.wounds else "cure", id, wound.name.get(locale))
    for id, person in after.people.items():
        if after.is_dead(id) and not before.is_dead(id):
            yield Deed("kill", id, person.name.get(locale))
        elif id not in before.people:
            yield Deed("meet", id, person.name.get(locale))
    for id, (_, text) in before.seeds.items():
        # News that was planted while somebody lived may have them up and about.
        dead = (each for each in after.people.values() if after.is_dead(each.id))
        if id not in after.seeds and not after.around(text.get(locale), dead):
            yield Deed("news", id, text.get(locale))
