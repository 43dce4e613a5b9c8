"""The learned part that reads a reply as an answer: to the move and the player.

It knows neither the world nor the verdict. training/ rebuilds its weights.
"""

import math
from dataclasses import dataclass

from lazzi.languages.words import sentences

# Each costs time to read, and what is answered comes at the end.
MOST_CHARACTERS, MOST_SENTENCES = 120, 4
ROLES = MOVE, PLAYER, SAID, LAST = range(4)
# training/README.md says what each means.
MARKS = ("yes", "no", "gift", "agree", "judge", "out")
TRUTHS = ("false", "true")


@dataclass(frozen=True, slots=True)
class Exchange:
    reply: tuple[str, ...]
    player: str = ""
    move: str | None = None  # Its label, or None on plain talk.

    def parts(self) -> tuple[list[tuple[int, str]], list[tuple[int, str]]]:
        """The texts that the reply is read beside, and its own, each with its role."""
        context = {MOVE: (self.move or "")[:MOST_CHARACTERS], PLAYER: last_words(self.player)}
        *said, last = self.reply[-MOST_SENTENCES:]
        own = [*((SAID, text) for text in said), (LAST, last)]
        return [(role, text) for role, text in context.items() if text], own


def pooled(alone: float, in_context: float, share: float = 0.33) -> float:
    """Two opinions of one thing, as one. They err on different lines. `share` is the second's."""
    odds = math.prod(
        ((p + 1e-4) / (1 - min(p, 1) + 1e-4)) ** weight
        for p, weight in ((alone, 1 - share), (in_context, share))
    )
    return float(odds / (1 + odds))


def last_words(player: str) -> str:
    """What a reply answers."""
    return " ".join(sentences(player)[-2:])[-MOST_CHARACTERS:]
