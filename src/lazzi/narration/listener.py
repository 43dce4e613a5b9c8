"""Which spoken move, if any, a player's words make."""

from collections.abc import Mapping, Sequence

from lazzi.narration.speech import Speech
from lazzi.world.model import Move, World


class Listener:
    needed = False

    def __init__(self, world: World, locale: str, speech: Speech) -> None: ...
    def load(self) -> None: ...
    def listens(self, npc: str) -> bool:
        return False

    def hear(self, moves: Mapping[str, Sequence[Move]], text: str) -> tuple[str, Move] | None:
        return None
