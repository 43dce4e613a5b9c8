"""A campaign's state, read as a hero, a map and people."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from lazzi.languages.words import stem, words
from lazzi.rules.evaluate import holds
from lazzi.rules.state import State
from lazzi.world import campaign as keys
from lazzi.world.campaign import ARMOUR, MASTER, Gear, max_key, stat_key
from lazzi.world.model import GOLD, PLAYER, Character, Local, Text, Thing, World


@dataclass(frozen=True, slots=True)
class Named:
    """An item, a place or a person, whether authored or made in play."""

    id: str
    name: Text
    aliases: tuple[str, ...] = ()
    authored: bool = False

    @property
    def called(self) -> tuple[str, ...]:
        return (self.name.default, *self.name.by_locale.values(), *self.aliases)


class Tale:
    def __init__(self, world: World, state: State) -> None:
        assert world.campaign, "only a campaign has a tale"
        self.world, self.state, self.campaign = world, state, world.campaign
        self.bounds = world.campaign.bounds
        self._kept: dict[str, dict[str, Any]] = {}

    def number(self, key: str) -> int:
        return int(self.state.get(key))

    def stat(self, name: str) -> int:
        return self.number(stat_key(name))

    def most(self, pool: str) -> int:
        return self.number(max_key(pool))

    @property
    def gold(self) -> int:
        return self.state.count(PLAYER, GOLD)

    @property
    def at(self) -> str:
        return str(self.state.get(keys.AT))

    @property
    def ended(self) -> bool:
        return self.campaign.permadeath and self.stat(self.campaign.health) <= 0

    def kept(self, prefix: str) -> dict[str, Any]:
        """By id, what the state holds under that prefix."""
        if prefix not in self._kept:
            state, own = self.state, sorted(key for key in self._held if key.startswith(prefix))
            self._kept[prefix] = {
                key.removeprefix(prefix): _read(value) for key in own if (value := state.get(key))
            }
        return self._kept[prefix]

    @cached_property
    def _held(self) -> list[str]:
        return list(self.state.player)

    @cached_property
    def items(self) -> dict[str, Named]:
        return self._named(self.world.items, keys.ITEM)

    @cached_property
    def places(self) -> dict[str, Named]:
        return self._named(self.world.places, keys.PLACE)

    @cached_property
    def people(self) -> dict[str, Named]:
        cast = {npc: each for npc, each in self.world.characters.items() if npc != MASTER}
        return self._named(cast, keys.PERSON)

    @cached_property
    def wounds(self) -> dict[str, Named]:
        """The oldest first."""
        kept, named = self.kept(keys.WOUND), self._named({}, keys.WOUND)
        return {id: named[id] for id in sorted(named, key=lambda id: kept[id]["turn"])}

    @cached_property
    def pack(self) -> dict[str, int]:
        return {item: count for item in self.items if (count := self.state.count(PLAYER, item))}

    def gear(self, item: str) -> Gear:
        if made := self.kept(keys.ITEM).get(item):
            return Gear(made["rarity"], made["boosts"], made["bonus"])
        return self.campaign.gear.get(item, Gear())

    def is_ordinary(self, item: str) -> bool:
        """Whether the game master may take it away or use it up."""
        return item not in self.world.items or item in self.campaign.gear

    def boost(self, what: str) -> int:
        """Items do not stack: the best counts."""
        worn = map(self.gear, self.pack)
        return max((gear.bonus for gear in worn if gear.boosts == what), default=0)

    @property
    def armour(self) -> int:
        return self.boost(ARMOUR)

    def bonus(self, skill: str) -> int:
        return (
            self.stat(skill) + self.boost(skill) - min(len(self.wounds), self.bounds.wound_penalty)
        )

    def roads(self, place: str) -> list[str]:
        back = [self._origin(place)] if place in self.kept(keys.PLACE) else []
        roads = (*back, *self.campaign.roads.get(place, ()), *self._found_from.get(place, ()))
        return [p for p in dict.fromkeys(roads) if p != place]

    @cached_property
    def _found_from(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for id in self.kept(keys.PLACE):
            found.setdefault(self._origin(id), []).append(id)
        return found

    def _origin(self, made: str) -> str:
        """Where it was found from, or the start if the author has since taken that place out."""
        origin: str = self.kept(keys.PLACE)[made]["from"]
        return origin if origin in self.places else str(self.world.opening[keys.AT])

    @cached_property
    def exits(self) -> list[str]:
        return list(filter(self.is_open, self.roads(self.at)))

    def is_open(self, place: str) -> bool:
        return holds(self.campaign.gates.get(place), self.state.get)

    def is_dead(self, person: str) -> bool:
        return bool(self.state.get(keys.DEAD + person))

    def is_here(self, person: str) -> bool:
        """An authored character who has no place goes along with the hero."""
        made = self.kept(keys.PERSON).get(person)
        at = made["at"] if made else self.world.characters[person].at
        return at in (self.at, None) and not self.is_dead(person)

    @cached_property
    def here(self) -> list[str]:
        return list(filter(self.is_here, self.people))

    @cached_property
    def seeds(self) -> dict[str, tuple[int, Text]]:
        """What has yet to surface: when it ripens, and what is then heard."""
        authored = {
            id: (due, seed.text)
            for id, seed in self.campaign.seeds.items()
            if (due := self.number(keys.SEED + id))
        }
        made = self.kept(keys.SEED).items()
        return authored | {
            id: (each["due"], Local({}, each["text"])) for id, each in made if id not in authored
        }

    def key(self, name: str) -> frozenset[str]:
        """The same for a name in any inflection, and with or without its article."""
        return _key(name, self.world.locales, self.campaign.articles)

    def is_id(self, name: str) -> bool:
        """An author's id counts as a name even where it is an article, as "a" is."""
        world = self.world
        return any(name in ids for ids in (world.places, world.items, world.stats))

    def same(self, name: str, among: Iterable[Named]) -> str | None:
        """Of several with one key, such as "dune" and "dunes", the one that is spelt the same."""
        key, spelt = self.key(name), words(name)
        alike = [each for each in among if key in self._keys(each)]
        exact = (each for each in alike if spelt in map(words, each.called))
        by_id = (each for each in alike if each.id == name)
        return next((each.id for each in chain(by_id, exact, alike)), None)

    def within(self, name: str, among: Iterable[Named]) -> str | None:
        """What the name is short for: "the market" is the fish market."""
        key = self.key(name)
        return next((e.id for e in among if any(key and key <= k for k in self._keys(e))), None)

    def around(self, name: str, among: Iterable[Named]) -> str | None:
        """What the name is a longer form of: "old Bram" is Bram."""
        key = self.key(name)
        return next((e.id for e in among if any(k and k <= key for k in self._keys(e))), None)

    def _keys(self, named: Named) -> list[frozenset[str]]:
        return [self.key(name) for name in (*named.called, named.id)]

    def _named(self, authored: Mapping[str, Thing | Character], prefix: str) -> dict[str, Named]:
        found = {
            id: Named(
                id, e.name, tuple(a for row in e.aliases.by_locale.values() for a in row), True
            )
            for id, e in authored.items()
        }
        made = self.kept(prefix).items()
        return found | {id: _made(id, e["name"]) for id, e in made if id not in found}


def written(**fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def id_of(name: str) -> str:
    return "_".join(words(name))


@lru_cache(maxsize=8192)
def _made(id: str, name: str) -> Named:
    return Named(id, Local({}, name))


@lru_cache(maxsize=8192)
def _read(value: object) -> Any:
    return json.loads(value) if isinstance(value, str) and value.startswith("{") else value


@lru_cache(maxsize=16_384)
def _key(name: str, locales: tuple[str, ...], articles: frozenset[str]) -> frozenset[str]:
    found = [word for word in words(name) if word not in articles]
    for locale in locales:
        found = [stem(word, locale) for word in found]
    return frozenset(found)
