"""State and changes under the names that an author wrote."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lazzi.game.campaign.sheet import Sheet
from lazzi.rules.evaluate import holds
from lazzi.rules.state import Change, State
from lazzi.world.campaign import TALE
from lazzi.world.model import (
    GENDER,
    GOLD,
    KNOWS,
    NAME,
    PLAYER,
    TALLIES,
    Assign,
    Emit,
    Slot,
    Transfer,
    Value,
    World,
    state_key,
)

_OWN = (*TALLIES, TALE)


@dataclass(frozen=True, slots=True)
class Stat:
    value: int
    max: int | None


@dataclass(frozen=True, slots=True)
class Player:
    gold: int
    items: list[str]  # One id per unit.
    stats: dict[str, Stat]


@dataclass(frozen=True, slots=True)
class Entry:
    """Something that the player has been told or has found out."""

    id: str
    text: str
    # Whose own words they are, if they take back a lie or a mistake.
    by: str | None


@dataclass(frozen=True, slots=True)
class View:
    player: Player
    vars: dict[str, Value]
    # Each character's place in their state machine.
    characters: dict[str, str]
    ending: str | None
    journal: list[Entry]
    name: str
    gender: str
    campaign: Sheet | None = None


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    label: str


def view(world: World, state: State, locale: str, learnt: Iterable[str] = ()) -> View:
    items = [item for item in world.items for _ in range(state.count(PLAYER, item))]
    stats = {
        name: Stat(int(state.get(slot.key)), _most(slot, state))
        for name, slot in world.stats.items()
    }
    endings = (e.say.get(locale) for e in world.endings if holds(e.when, state.get))
    return View(
        Player(state.count(PLAYER, GOLD), items, stats),
        {name: state.get(variable.slot.key) for name, variable in world.variables.items()},
        {npc: str(state.get(state_key(npc))) for npc in world.characters},
        next(endings, None),
        _journal(world, learnt, locale),
        str(state.get(NAME) or world.player_name.get(locale)),
        str(state.get(GENDER)),
    )


def _most(slot: Slot, state: State) -> int | None:
    return int(state.get(slot.cap)) if slot.cap else slot.high if slot.low == 0 else None


def _journal(world: World, learnt: Iterable[str], locale: str) -> list[Entry]:
    """In the order of learning, which the save keeps."""
    entries = (world.lore[name] for name in learnt)
    return [Entry(e.id, e.text.get(locale), min(e.known_by) if e.lie else None) for e in entries]


def describe(changes: tuple[Change, ...]) -> list[dict[str, Any]]:
    """As JSON. What lazzi counts for itself is left out."""
    shown = (c for c in changes if not (isinstance(c, Assign) and c.key.startswith(_OWN)))
    return [_describe(change) for change in shown]


def _describe(change: Change) -> dict[str, Any]:
    match change:
        case Transfer(thing, amount, source, target):
            return {"give": thing, "amount": amount, "from": source, "to": target}
        case Emit(name, arguments):
            return {"emit": name, "arguments": dict(arguments)}
        case Assign(key) if key.startswith(KNOWS):
            return {"learn": key.removeprefix(KNOWS)}
    return {"set": _name(change.key), "value": change.value}


def _name(key: str) -> str:
    match key.split("."):
        case ["player", "var", name]:
            return name
        case ["player", "stat", name]:
            return f"player.{name}"
        case ["player", "max", name]:
            return f"player.max_{name}"
        case ["player", "affinity", npc]:
            return f"{npc}.affinity"
    return key
