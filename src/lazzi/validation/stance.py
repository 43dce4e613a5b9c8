"""The learned part that reads a sentence as an answer: to the move, the player and what was said.

It knows neither the world nor the verdict. training/ rebuilds its weights.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields

from lazzi.languages.words import sentences

# Each costs time to read, and what is answered comes at the end.
MOST_CHARACTERS, MOST_SAID = 120, 2
MOVE, PLAYER, SAID, SENTENCE = range(4)


@dataclass(frozen=True, slots=True)
class Stance:
    """Probabilities, each by itself. training/README.md says what each means."""

    yes: float
    no: float
    gift: float
    agree: float
    judge: float
    out: float

    @property
    def yields(self) -> float:
        return self.yes * (1 - self.no / 2)

    @property
    def refuses(self) -> float:
        return self.no * (1 - self.yes / 2)


NEUTRAL = Stance(*[0.01] * len(fields(Stance)))
MARKS = tuple(field.name for field in fields(Stance))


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


def context_of(move: str, player: str, said: Sequence[str]) -> list[tuple[int, str]]:
    """The texts that a sentence is read beside, each with its role."""
    texts = [(MOVE, move[:MOST_CHARACTERS]), (PLAYER, last_words(player))]
    texts += [(SAID, text) for text in said[-MOST_SAID:]]
    return [(role, text) for role, text in texts if text]
