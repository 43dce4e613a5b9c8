"""What the game itself writes to the blackboard and the player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from lazzi.errors import CommandError
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.state import Change, State
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import (
    GENDER,
    GOLD,
    PLAYER,
    Assign,
    Slot,
    Value,
    World,
    holding,
    price_key,
    spell,
)
from lazzi.world.schema import MAX_NUMBER

_PURSE = Slot(GOLD, "number", low=0, high=MAX_NUMBER)


def write(
    world: World,
    gold: int | None,
    items: Sequence[str] | None,
    variables: Mapping[str, Value],
    stats: Mapping[str, int],
    prices: Mapping[str, Mapping[str, int]],
    gender: str | None,
    state: State,
) -> tuple[Change, ...]:
    """Values, not differences, so that they mean the same under an edited world."""
    changes: list[Assign] = []
    tables = [
        ("variable", variables, {name: each.slot for name, each in world.variables.items()}),
        ("stat", stats, dict(world.stats)),
    ]
    for npc, asked in _table("prices", prices).items():
        sells = world.characters[_known("character", npc, world.characters)].sells
        tables.append(("item for sale", asked, {i: world.slots[price_key(npc, i)] for i in sells}))
    for kind, values, known in tables:
        for name, value in _table(f"{kind} values", values).items():
            slot = known[_known(kind, name, known)]
            slot = replace(slot, high=int(state.get(slot.cap))) if slot.cap else slot
            changes.append(Assign(slot.key, _allowed(name, slot, value)))
    if gold is not None:
        changes.append(Assign(holding(PLAYER, GOLD), _allowed(GOLD, _PURSE, gold)))
    if items is not None:
        if isinstance(items, str):
            raise CommandError(f'The items must be a list, as in ["{items[:200]}"].')
        if isinstance(items, Mapping) or not isinstance(items, Iterable):
            raise CommandError("The items must be a list of ids, with one for each unit.")
        known_items = Tale(world, state).items if world.campaign else world.items
        counts = Counter(_known("item", str(item), known_items) for item in items)
        touched = (item for item in known_items if counts[item] or state.count(PLAYER, item))
        changes += (Assign(holding(PLAYER, item), counts[item]) for item in touched)
    if gender is not None:
        changes.append(Assign(GENDER, _allowed("gender", world.slots[GENDER], gender)))
    check_owned(world, state, changes)
    return tuple(changes)


def check_owned(world: World, state: State, changes: Iterable[Assign]) -> None:
    if world.game_owns is None:
        return
    for key in (change.key for change in changes if change.value != state.get(change.key)):
        if key != GENDER and key not in world.game_owns:
            raise CommandError(
                f"The rules own {key.rpartition('.')[2]}, so the game cannot set it. "
                "Add it to `game_owns` in the world."
            )


def is_writable(world: World, key: str) -> bool:
    """Whether `write` has any way to name this key."""
    match key.split("."):
        case ["player", "has" | "var" | "stat", _] | [_, "price", _]:
            return True
    return key == GENDER or key in world.variables


def _table(what: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
    if not isinstance(values, Mapping):
        raise CommandError(f"The {what} must be given by name, as in a dict.")
    return values


def _known(kind: str, name: str, known: Mapping[str, object]) -> str:
    if name not in known:
        hint = did_you_mean(str(name)[:200], known, "Declare it in the world.")
        raise CommandError(f'There is no {kind} "{str(name)[:200]}". {hint}')
    return name


def _allowed(name: str, slot: Slot, value: Value) -> Value:
    if not slot.allows(value):
        # Or "3" for a number would be refused as 3.
        text = "the text " * (isinstance(value, str) and slot.kind == "number")
        raise CommandError(
            f"{name} cannot be {text}{spell(value)[:200]}. It can be {slot.describe()}."
        )
    return value
