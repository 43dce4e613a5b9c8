"""The token sequences that the model has read: in its working memory, or parked beside it.

Every token costs time for every cell of working memory, even another lane's. So it holds little
more than the sequences in use, and the rest wait as plain bytes, under a budget.
"""

import itertools
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field

from lazzi.models.llama.context import SEQUENCES
from lazzi.models.llama.engine import Engine

# Parking takes a moment too, so this many cells that nobody is using may stay.
UNUSED_CELLS = 96
# llama.cpp attends up to the last cell in use, so a gap this wide is worth closing.
WIDEST_GAP = 256
# Waking a sequence takes about as long as reading this many tokens.
WAKING_COST = 4


def shared_length(one: list[int], other: list[int]) -> int:
    length = min(len(one), len(other))
    return next((index for index in range(length) if one[index] != other[index]), length)


@dataclass(eq=False, slots=True)
class Sequence:
    tokens: list[int] = field(default_factory=list)
    # The context's name for it, or None while it is parked.
    number: int | None = None
    # About where each token lies in working memory. Sequences share the cells of a prefix.
    cells: list[int] = field(default_factory=list)
    # A copy of its memory, for as long as that is up to date.
    state: bytes = b""
    # The lane it is kept warm for, once no job is using it, and how much of it that lane needs.
    kept_for: Hashable = None
    needed: int = 0
    # Whether all that it needs is on disk too, so that it is not worth parking.
    stored: bool = False

    @property
    def awake(self) -> int:
        assert self.number is not None, "a parked sequence is woken before it is used"
        return self.number


Busy = Collection[Sequence]


class Pool:
    def __init__(self, engine: Engine, most_bytes: int) -> None:
        self._engine = engine
        self._most_bytes = most_bytes
        # Least recently used first.
        self._held: list[Sequence] = []

    def holds(self, sequence: Sequence | None) -> bool:
        return sequence in self._held

    def kept(self, lane: Hashable) -> Sequence | None:
        return next((held for held in self._held if held.kept_for == lane), None)

    def known(self, tokens: list[int]) -> int:
        """How much of the start of `tokens` some sequence holds."""
        return max((self._usable(sequence, tokens) for sequence in self._held), default=0)

    def branch(self, tokens: list[int], busy: Busy) -> Sequence:
        """A new sequence, holding about as much of the start of `tokens` as any other does."""

        def worth(source: Sequence) -> int:
            return self._usable(source, tokens) - WAKING_COST * (source.number is None)

        source = max(self._held, key=worth, default=None)
        if source is None or worth(source) <= 0 or not self.wake(source, busy):
            sequence = Sequence(number=self._free_number(busy))
        else:
            length, number = self._usable(source, tokens), self._free_number([*busy, source])
            self._engine.context.copy(source.awake, number, length)
            sequence = Sequence(source.tokens[:length], number, source.cells[:length])
        self._held.append(sequence)
        return sequence

    def extend(self, sequence: Sequence, tokens: list[int]) -> None:
        """Record what the model has just read, and forget anything it read beyond that."""
        sequence.tokens += tokens
        sequence.cells += self._free_cells(len(tokens))
        sequence.state = b""
        self._engine.context.cut(sequence.awake, len(sequence.tokens))

    def keep(self, sequence: Sequence, lane: Hashable, needed: int) -> Sequence:
        """Make this the lane's warm prompt, unless the one it has already covers it."""
        old = self.kept(lane)
        if old and old.tokens[: len(sequence.tokens)] == sequence.tokens:
            old, sequence = sequence, old
        else:
            sequence.kept_for, sequence.needed = lane, needed
        if old:
            self.drop(old)
        self._held.remove(sequence)
        self._held.append(sequence)
        return sequence

    def drop(self, sequence: Sequence) -> None:
        self._release(sequence)
        self._held.remove(sequence)
        sequence.tokens, sequence.state = [], b""

    def wake(self, sequence: Sequence, busy: Busy) -> bool:
        """Bring it into working memory. If the context refuses its bytes, it is dropped."""
        if sequence.number is None:
            self._park_others([*busy, sequence])
            self._reserve(len(sequence.tokens))
            self._restore(sequence)
        return self.holds(sequence)

    def make_room(self, cells: int, busy: Busy) -> None:
        """Get ready for `busy` to read this many more tokens, as fast as they can."""
        used = _cells(busy)
        if len(_cells(self._held)) - len(used) > UNUSED_CELLS:
            self._park_others(busy)
        if len(busy) == 1 and max(used, default=0) - len(used) > WIDEST_GAP:
            self._park_others(busy)
            self._repack(self._engine.cells)
        self._reserve(cells)

    def save(self, tokens: list[int]) -> bytes | None:
        """The memory of exactly these tokens, if some sequence starts with them."""
        prefix = self.branch(tokens, ())
        state = self._state(prefix) if prefix.tokens == tokens else None
        self.drop(prefix)
        return state

    def load(self, tokens: list[int], state: bytes, busy: Busy) -> Sequence | None:
        """The sequence that `save` gave, or None if the context refuses it."""
        sequence = Sequence(list(tokens), state=state)
        self._held.append(sequence)
        return sequence if self.wake(sequence, busy) else None

    def _usable(self, sequence: Sequence, tokens: list[int]) -> int:
        length = shared_length(sequence.tokens, tokens)
        return length if self._engine.rewinds or length == len(sequence.tokens) else 0

    def _awake(self) -> list[Sequence]:
        return [sequence for sequence in self._held if sequence.number is not None]

    def _free_number(self, busy: Busy) -> int:
        if len(self._awake()) == SEQUENCES:
            self._park_others(busy)
        return min(set(range(SEQUENCES)) - {held.number for held in self._held})

    def _free_cells(self, count: int) -> list[int]:
        taken = _cells(self._held)
        return list(itertools.islice((n for n in itertools.count() if n not in taken), count))

    def _reserve(self, cells: int) -> None:
        if len(_cells(self._held)) + cells > self._engine.cells:
            # Repacked sequences no longer share cells.
            self._repack(sum(len(sequence.tokens) for sequence in self._awake()) + cells)

    def _repack(self, cells: int) -> None:
        awake = self._awake()
        for sequence in awake:
            self._park(sequence)
        self._engine.grow(cells)
        for sequence in awake:
            self._restore(sequence)

    def _park_others(self, busy: Busy) -> None:
        for sequence in self._awake():
            if sequence not in busy:
                if sequence.kept_for and (sequence.stored or self._covered(sequence)):
                    self.drop(sequence)
                else:
                    self._park(sequence)
        parked = [held for held in self._held if held.number is None and held not in busy]
        # A paused job loses its sequence last; it reads its prompt again when it resumes.
        parked.sort(key=lambda sequence: sequence.kept_for is None)
        while sum(len(sequence.state) for sequence in parked) > self._most_bytes:
            self.drop(parked.pop(0))

    def _covered(self, sequence: Sequence) -> bool:
        needed = sequence.tokens[: sequence.needed]
        others = (held for held in self._held if held.kept_for and held is not sequence)
        return any(self._usable(other, needed) == len(needed) for other in others)

    def _park(self, sequence: Sequence) -> None:
        sequence.state = self._state(sequence)
        self._release(sequence)

    def _state(self, sequence: Sequence) -> bytes:
        return sequence.state or self._engine.context.state(sequence.awake)

    def _release(self, sequence: Sequence) -> None:
        if sequence.number is not None:
            self._engine.context.cut(sequence.number, 0)
        sequence.number, sequence.cells = None, []

    def _restore(self, sequence: Sequence) -> None:
        context = self._engine.context
        sequence.number = self._free_number(self._held)
        sequence.cells = self._free_cells(len(sequence.tokens))
        length = len(sequence.tokens)
        if length and context.restore(sequence.number, sequence.state) != length:
            self.drop(sequence)


def _cells(sequences: Iterable[Sequence]) -> set[int]:
    return set().union(*(sequence.cells for sequence in sequences))
