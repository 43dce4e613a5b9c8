"""Who may speak of what."""

from lazzi.rules.evaluate import holds
from lazzi.rules.state import State
from lazzi.world.model import Lore


def is_sealed(entry: Lore, state: State) -> bool:
    return entry.sealed and (entry.until is None or not holds(entry.until, state.get))


def knows(entry: Lore, npc: str) -> bool:
    return not entry.known_by or npc in entry.known_by
