"""Which spoken move, if any, a player's words make. Importing this loads no model library."""

import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from lazzi.narration.speech import Speech
from lazzi.world.model import Move, World

if TYPE_CHECKING:
    from lazzi.narration.matcher import Candidate, Matcher


class Listener:
    def __init__(self, world: World, locale: str, speech: Speech) -> None:
        self._world, self._locale, self._speech = world, locale, speech
        cast = world.characters.values()
        self._listening = {c.id for c in cast if any(m.is_spoken for m in c.moves.values())}
        self.needed = bool(self._listening)
        self.matcher: Matcher | None = None
        self._loading = threading.Lock()
        # A turn asks what its last draft did.
        self._among = lru_cache(4096)(self._choose)

    def load(self) -> None:
        """Raises ModelError, and then nothing is heard."""
        from lazzi.narration.matcher import Matcher

        with self._loading:
            self.matcher = self.matcher or Matcher(self._world, self._locale, self._speech)

    def listens(self, npc: str) -> bool:
        return self.matcher is not None and npc in self._listening

    def hear(self, moves: Mapping[str, Sequence[Move]], text: str) -> tuple[str, Move] | None:
        """`moves` are the legal ones, by character. Of equals, the first character answers."""
        return self._among(
            tuple((npc, tuple(m.id for m in own)) for npc, own in moves.items()), text
        )

    def _choose(
        self, ids: Sequence[tuple[str, Sequence[str]]], text: str
    ) -> tuple[str, Move] | None:
        cast = self._world.characters
        moves = {npc: [cast[npc].moves[id] for id in own] for npc, own in ids}
        found = self.matcher.candidates(moves, text) if self.matcher else []
        winners: dict[int, Candidate] = {}
        for each in sorted((c for c in found if c.score > 0), key=lambda c: -c.score):
            winners.setdefault(each.part, each)
        # "You're a dear. Where were you?" is a question first, and kind second.
        best = max(
            winners.values(), key=lambda each: (not each.move.tone, each.score), default=None
        )
        return (best.npc, best.move) if best else None
