"""Which of the memories that were found get the room that there is."""

import math
from collections.abc import Sequence

from lazzi.memory.chronicle import Found
from lazzi.memory.entry import Memory


def tokens_in(text: str) -> int:
    """A guess that needs no tokenizer. UTF-8 follows tokens across scripts better than letters."""
    return math.ceil(len(text.encode()) / 4)


def choose(
    found: Sequence[Found], count: int, tokens: float = math.inf, pinned: Sequence[Memory] = ()
) -> list[Memory]:
    """Pinned ones first, then the best.

    A third of the places is kept for local memories and a third for global ones, so that neither
    crowds the other out. Places that a side has nothing to the point for go to the other.
    """
    quota = math.ceil(count / 3) if count > 1 else 0
    kept = [
        each.memory
        for local in (True, False)
        for each in [f for f in found if f.local is local and f.to_the_point][:quota]
    ]
    order = list(dict.fromkeys([*pinned, *(each.memory for each in found)]))
    chosen: set[Memory] = set()
    for memory in dict.fromkeys([*pinned, *(each.memory for each in found[:1]), *kept, *order]):
        if len(chosen) < count + len(pinned) and tokens_in(memory.text) <= tokens:
            chosen.add(memory)
            tokens -= tokens_in(memory.text)
    return [memory for memory in order if memory in chosen]
