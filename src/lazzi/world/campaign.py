"""A campaign: what a game master may do in a world, and where its state is kept."""

from collections.abc import Mapping
from dataclasses import dataclass

from lazzi.world.model import GOLD, PLAYER, Expression, Lines, Text, World, holding
from lazzi.world.schema import BONUS, Bounds, TextLimit

# The character who narrates. Their moves are the campaign's authored actions.
MASTER = "master"
ARMOUR = "armour"
RARITIES = tuple(BONUS)

AT, STYLE, CALLING = "player.at", "player.tale.style", "player.tale.calling"
TALE = "player.tale."
CLOCK, TURNS, ROLLS = f"{TALE}clock", f"{TALE}turns", f"{TALE}rolls"
# How many turns the scene has lasted, and where it began.
SCENE, SCENE_AT = f"{TALE}scene", f"{TALE}scene_at"
# Each is followed by an id. What play has added is kept as JSON.
SPENT, ITEM, PLACE, PERSON = (f"{TALE}{kind}." for kind in ("spent", "item", "place", "person"))
WOUND, SEED, DEAD = (f"{TALE}{kind}." for kind in ("wound", "seed", "dead"))


def stat_key(name: str) -> str:
    return f"player.stat.{name}"


def max_key(name: str) -> str:
    return f"player.max.{name}"


def improvised(world: World) -> list[str]:
    """The authored state keys that a game master can change."""
    if world.campaign is None:
        return []
    stats = (key for slot in world.stats.values() for key in (slot.key, slot.cap) if key)
    return [AT, *stats, *(holding(PLAYER, thing) for thing in (GOLD, *world.campaign.gear))]


@dataclass(frozen=True, slots=True)
class Gear:
    rarity: str = RARITIES[0]
    # A skill or armour; empty if the item adds to neither.
    boosts: str = ""
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class Style:
    name: Text
    block: Text
    reminder: Text
    sentences: int


@dataclass(frozen=True, slots=True)
class Calling:
    name: Text
    about: Text
    skills: Mapping[str, int]
    items: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Seed:
    text: Text
    hours: int


@dataclass(frozen=True, slots=True)
class Campaign:
    health: str
    # Stats with a maximum, which are spent and restored; and those that add to a roll.
    pools: tuple[str, ...]
    skills: tuple[str, ...]
    stat_names: Mapping[str, Text]
    # Each spelling of a stat, of gold and of "max", folded, in every language that lazzi has.
    labels: Mapping[str, str]
    articles: frozenset[str]
    numerals: frozenset[str]
    roads: Mapping[str, tuple[str, ...]]
    gates: Mapping[str, Expression]
    terrain: Mapping[str, str]
    gear: Mapping[str, Gear]
    mortal: frozenset[str]
    callings: Mapping[str, Calling]
    styles: Mapping[str, Style]
    seeds: Mapping[str, Seed]
    names: Lines
    permadeath: bool
    undo_rolls: bool
    text_limit: TextLimit
    bounds: Bounds
