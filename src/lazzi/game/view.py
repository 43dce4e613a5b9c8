"""State and changes under the names that an author wrote."""

from dataclasses import dataclass
from typing import Any

from lazzi.rules.evaluate import holds
from lazzi.rules.state import Change, State
from lazzi.world.model import GOLD, PLAYER, Transfer, Value, World, state_key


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
class View:
    player: Player
    vars: dict[str, Value]
    # Each character's place in their state machine.
    characters: dict[str, str]
    ending: str | None


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    label: str


def view(world: World, state: State, locale: str) -> View:
    items = [item for item in world.items for _ in range(state.count(PLAYER, item))]
    stats = {
        name: Stat(int(state.get(slot.key)), slot.high if slot.low == 0 else None)
        for name, slot in world.stats.items()
    }
    endings = (e.say.get(locale) for e in world.endings if holds(e.when, state.get))
    return View(
        Player(state.count(PLAYER, GOLD), items, stats),
        {name: state.get(variable.slot.key) for name, variable in world.variables.items()},
        {npc: str(state.get(state_key(npc))) for npc in world.characters},
        next(endings, None),
    )


def describe(changes: tuple[Change, ...]) -> list[dict[str, Any]]:
    """As JSON. The count of attempts that keys the dice is lazzi's own affair."""
    return [
        {"give": c.thing, "amount": c.amount, "from": c.source, "to": c.target}
        if isinstance(c, Transfer)
        else {"set": _name(c.key), "value": c.value}
        for c in changes
        if isinstance(c, Transfer) or not c.key.startswith("player.tries.")
    ]


def _name(key: str) -> str:
    match key.split("."):
        case ["player", "var", name]:
            return name
        case ["player", "stat", name]:
            return f"player.{name}"
        case ["player", "affinity", npc]:
            return f"{npc}.affinity"
    return key
