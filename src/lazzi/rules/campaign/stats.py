"""Bounds on health and the like, on skills, and on wounds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lazzi.rules.campaign.draft import Draft, Note, left
from lazzi.rules.campaign.proposal import Wish
from lazzi.rules.campaign.tale import Named, Tale, id_of, written
from lazzi.world.campaign import TURNS, WOUND, max_key, stat_key
from lazzi.world.campaigns import MAX
from lazzi.world.labels import spellings

MOST_WOUNDS = 12


@dataclass(frozen=True, slots=True)
class Label:
    # A stat or gold; empty for a pool that this world does not have.
    meant: str
    maximum: bool = False


def recognise(tale: Tale, label: str) -> Label | None:
    labels = tale.campaign.labels
    # Two ids can fold to one spelling, as `hp` and `hp2` do.
    if label in tale.campaign.stat_names:
        return Label(label)
    for form in spellings(label):
        if labels.get(form, MAX) != MAX:
            return Label(labels[form])
        for cut in range(1, len(form)):
            parts = [labels.get(form[:cut]), labels.get(form[cut:])]
            if parts.count(MAX) == 1 and None not in parts:
                return Label(parts[parts[0] == MAX] or "", maximum=True)
    return None


def healing_budget(tale: Tale, pool: str) -> int:
    return -(-tale.most(pool) * tale.bounds.healing // 100)


def most_damage(tale: Tale) -> int:
    return -(-tale.most(tale.campaign.health) * tale.bounds.damage // 100)


@dataclass(slots=True)
class Asked:
    """A turn's wishes about stats, summed, so that splitting one up changes nothing."""

    losses: Counter[str]
    gains: Counter[str]
    maxima: dict[str, int]


def gather(draft: Draft, wishes: Sequence[Wish]) -> Asked:
    asked, campaign = Asked(Counter(), Counter(), {}), draft.tale.campaign
    for wish in (wish for wish in wishes if wish.amount):
        label, amount = recognise(draft.tale, wish.name), wish.amount or 0
        if label is None or label.meant not in campaign.stat_names:
            draft.refuse("stat", wish.name, "unknown", amount)
        elif label.maximum and label.meant in campaign.pools:
            asked.maxima[label.meant] = amount
        elif amount < 0 and not label.maximum:
            asked.losses[label.meant] -= amount
        elif wish.name.casefold() == label.meant.casefold():
            asked.gains[label.meant] += amount
        else:
            draft.refuse("stat", wish.name, "label", amount)
    return asked


def lose(draft: Draft, name: str, asked: int) -> None:
    tale, bounds = draft.tale, draft.tale.bounds
    if name == tale.campaign.health:
        dealt = min(asked, most_damage(tale))
        draft.trim("stat", name, "bound", -asked, -dealt)
        taken = max(dealt - tale.armour, -(-dealt // 2))
        draft.trim("stat", name, "armour", -dealt, -taken)
        taken = min(taken, tale.stat(name))
    elif name in tale.campaign.pools:
        taken = asked
    else:
        taken = max(0, min(asked, 1, tale.stat(name) + bounds.skill_cap))
        draft.trim("stat", name, "bound", -asked, -taken)
    draft.add(stat_key(name), -taken)


def gain(draft: Draft, name: str, asked: int) -> int:
    tale, bounds = draft.tale, draft.tale.bounds
    if name in tale.campaign.pools:
        wanted = min(asked, tale.most(name) - tale.stat(name))
        given = draft.spend(f"pool_{name}", healing_budget(tale, name), wanted)
        if given == wanted != asked:
            # Nothing is untrue in a story that leaves the hero whole.
            draft.notes.append(Note("stat", name, "bound", asked, given, refused=False))
    else:
        wanted = asked
        given = draft.spend("skills", bounds.skills, min(asked, bounds.skill_cap - tale.stat(name)))
    draft.trim("stat", name, "budget", wanted, given)
    draft.add(stat_key(name), given)
    return given


def rest(draft: Draft) -> None:
    for pool in draft.tale.campaign.pools:
        tale = draft.tale
        budget = healing_budget(tale, pool)
        wanted = min(budget, tale.most(pool) - tale.stat(pool))
        if wanted > (given := left(tale, f"pool_{pool}", budget)):
            draft.notes.append(Note("rest", pool, "budget", wanted, given, refused=False))
        draft.add(stat_key(pool), draft.spend(f"pool_{pool}", budget, wanted))


def shift_maximum(draft: Draft, pool: str, amount: int, recovering: bool) -> None:
    tale, bounds, name = draft.tale, draft.tale.bounds, f"max_{pool}"
    now, first = tale.most(pool), int(tale.world.opening[max_key(pool)])
    # Nobody means to add over half of it at once, so such a number is the new maximum itself.
    asked = amount - now if amount * 2 > now else amount
    if not asked:
        return
    if not recovering:
        draft.refuse("stat", name, "no_rest", asked)
        return
    step = now * bounds.max_step // 100
    room = max(0, first * bounds.max_growth // 100 - now)
    given = max(-step, min(asked, step, room))
    if given and not draft.spend(f"max_{pool}", 1, 1):
        draft.refuse("stat", name, "budget", asked)
        return
    draft.trim("stat", name, "bound", asked, given)
    draft.add(max_key(pool), given)
    draft.put(stat_key(pool), min(tale.stat(pool) + max(given, 0), now + given))


def wound(draft: Draft, name: str) -> None:
    tale = draft.tale
    if len(tale.wounds) >= MOST_WOUNDS:
        draft.refuse("wound", name, "full")
    elif not tale.same(name, tale.wounds.values()):
        draft.put(WOUND + id_of(name), written(name=name, turn=tale.number(TURNS)))


def curable(tale: Tale) -> list[Named]:
    """The wounds, oldest first, unless the scene has no cure left."""
    return list(tale.wounds.values()) if left(tale, "cures", tale.bounds.cures) else []


def cure(draft: Draft, name: str, recovering: bool) -> None:
    tale, wounds = draft.tale, draft.tale.wounds.values()
    found = tale.same(name, wounds) or tale.within(name, wounds)
    if not found:
        draft.refuse("cure", name, "unknown")
    elif not recovering:
        draft.refuse("cure", name, "no_rest")
    elif not draft.spend("cures", tale.bounds.cures, 1):
        draft.refuse("cure", name, "budget")
    else:
        draft.put(WOUND + found, 0)
