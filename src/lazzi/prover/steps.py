"""The scenario step by which a game writes one state key."""

from typing import Any

from lazzi.rules.state import State
from lazzi.world.model import GOLD, PLAYER, World


def set_step(world: World, state: State, key: str) -> dict[str, Any]:
    """It gives `key` the value that it has in `state`."""
    value = state.get(key)
    match key.split("."):
        case [_, "has", thing] if thing == GOLD:
            written: dict[str, Any] = {"gold": value}
        case [_, "has", _]:
            written = {"items": {i: n for i in world.items if (n := state.count(PLAYER, i))}}
        case [_, "stat", name]:
            written = {"stats": {name: value}}
        case [npc, "price", item]:
            written = {"prices": {npc: {item: value}}}
        case [_, "gender"]:
            written = {"gender": value}
        case [*_, name]:
            written = {"vars": {name: value}}
    return {"set": written}
