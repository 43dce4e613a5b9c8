"""How much a character says in a turn, and how much the model is given to read for it."""

from dataclasses import dataclass

from lazzi.world.model import World


@dataclass(frozen=True, slots=True)
class Lengths:
    # A reply ends at this many sentences, or with the sentence that reaches this many words.
    sentences: int
    words: int
    tokens: int
    # Exchanges that are read again when the history is cut.
    carried: int


SHORT = Lengths(sentences=3, words=16, tokens=70, carried=2)
LONG = Lengths(sentences=6, words=45, tokens=160, carried=1)


def lengths_of(world: World) -> Lengths:
    return LONG if world.long_replies else SHORT
