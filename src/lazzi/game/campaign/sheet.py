"""A campaign's state as a player may see it."""

from dataclasses import dataclass

from lazzi.narration.campaign.prompt import Prompter, time_of_day
from lazzi.rules.campaign.dice import Die
from lazzi.rules.campaign.edits import is_unmade
from lazzi.rules.campaign.tale import Tale
from lazzi.world.campaign import ARMOUR, CALLING, CLOCK, RARITIES, ROLLS, STYLE, TURNS
from lazzi.world.campaigns import phrases


@dataclass(frozen=True, slots=True)
class Carried:
    id: str
    name: str
    count: int
    rarity: str
    boosts: str
    bonus: int
    # An authored item cannot be edited.
    authored: bool


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    name: str
    roads: list[str]
    # Empty unless the author gave one. The game master's `scene` then has it.
    terrain: str


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    traits: str
    here: bool
    dead: bool
    # An authored character takes turns of their own, under this id.
    authored: bool


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    name: str
    about: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    at: str
    exits: list[str]
    map: list[Place]
    pack: list[Carried]
    wounds: list[str]
    people: list[Person]
    # What each skill adds to a roll, with items and wounds counted.
    bonuses: dict[str, int]
    armour: int
    stat_names: dict[str, str]
    day: int
    time: str
    turns: int
    dead: bool
    calling: str | None
    style: str
    # The SHA-256 of the value behind the next die.
    next_roll: str
    text_limit: int
    # Whether a hero can still be made, and with how many points.
    unmade: bool
    points: int
    callings: list[Choice]
    styles: list[Choice]
    ceilings: dict[str, int]


def sheet_of(tale: Tale, prompter: Prompter, seed: int, text_limit: int) -> Sheet:
    campaign, locale = tale.campaign, prompter.narrator.locale
    calling = str(tale.state.get(CALLING))
    stat_names = {stat: name.get(locale) for stat, name in campaign.stat_names.items()}
    return Sheet(
        at=tale.at,
        exits=tale.exits,
        map=[
            Place(id, e.name.get(locale), tale.roads(id), campaign.terrain.get(id, ""))
            for id, e in tale.places.items()
        ],
        pack=[
            Carried(id, item.name.get(locale), count, g.rarity, g.boosts, g.bonus, item.authored)
            for id, count in tale.pack.items()
            for item, g in [(tale.items[id], tale.gear(id))]
        ],
        wounds=[wound.name.default for wound in tale.wounds.values()],
        people=[
            Person(
                id,
                each.name.get(locale),
                prompter.traits(tale, id, seed),
                tale.is_here(id),
                tale.is_dead(id),
                each.authored,
            )
            for id, each in tale.people.items()
        ],
        bonuses={skill: tale.bonus(skill) for skill in campaign.skills},
        armour=tale.armour,
        stat_names=stat_names | {ARMOUR: phrases(locale)["stats"][ARMOUR]},
        day=tale.number(CLOCK) // (24 * 60) + 1,
        time=time_of_day(tale),
        turns=tale.number(TURNS),
        dead=tale.ended,
        calling=calling if calling in campaign.callings else None,
        style=str(tale.state.get(STYLE)),
        next_roll=Die.of(seed, tale.number(ROLLS)).commitment,
        text_limit=text_limit,
        unmade=is_unmade(tale),
        points=tale.bounds.points,
        callings=[
            Choice(id, each.name.get(locale), each.about.get(locale))
            for id, each in campaign.callings.items()
        ],
        styles=[Choice(id, each.name.get(locale)) for id, each in campaign.styles.items()],
        ceilings={rarity: tale.bounds.ceiling(rarity) for rarity in RARITIES},
    )
