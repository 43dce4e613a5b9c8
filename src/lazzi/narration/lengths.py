"""How much a character says in a turn, and how much the model is given to read for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from lazzi.narration.speech import Speech
from lazzi.world.model import World


@dataclass(frozen=True, slots=True)
class Lengths:
    # A reply ends at this many sentences, or with the sentence that reaches this many words.
    sentences: int
    words: int
    tokens: int
    # Exchanges that are read again when the history is cut.
    carried: int
    # Words after which the model is steered to end its sentence; 0 leaves it be.
    terse: int = 0

    def enough(self, said: Sequence[str], speech: Speech) -> bool:
        return len(said) >= self.sentences or sum(map(speech.length, said)) >= self.words


SHORT = Lengths(sentences=3, words=16, tokens=70, carried=2, terse=6)
LONG = Lengths(sentences=6, words=45, tokens=160, carried=1)


def lengths_of(world: World) -> Lengths:
    return LONG if world.long_replies else SHORT
