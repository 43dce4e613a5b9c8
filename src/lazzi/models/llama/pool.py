"""Which token sequences the model's memory holds, and which to drop when it is full."""

import itertools
from collections.abc import Collection, Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from lazzi.models.llama.engine import Engine


def shared_length(one: list[int], other: list[int]) -> int:
    length = min(len(one), len(other))
    return next((index for index in range(length) if one[index] != other[index]), length)


@dataclass(eq=False, slots=True)
class Sequence:
    number: int
    tokens: list[int] = field(default_factory=list)
    # A name for each token's memory cell, so that a shared prefix is counted once.
    cells: list[int] = field(default_factory=list)
    # The lane it is kept warm for, once no job is using it.
    kept_for: Hashable = None


class Pool:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._context = engine.context
        # Least recently used first.
        self._held: list[Sequence] = []
        self._cell_names = itertools.count()

    def holds(self, sequence: Sequence | None) -> bool:
        return sequence in self._held

    def best_match(self, tokens: list[int]) -> tuple[int, Sequence | None]:
        best: tuple[int, Sequence | None] = (0, None)
        for sequence in self._held:
            length = shared_length(sequence.tokens, tokens)
            if length > best[0] and (self._engine.rewinds or length == len(sequence.tokens)):
                best = (length, sequence)
        return best

    def branch(self, tokens: list[int], busy: Collection[Sequence]) -> Sequence:
        """A new sequence, holding as much of the start of `tokens` as any other does."""
        length, source = self.best_match(tokens)
        if len(self._held) == self._engine.sequences:
            self._evict([*busy, source] if source else busy)
        taken = {sequence.number for sequence in self._held}
        sequence = Sequence(next(n for n in itertools.count() if n not in taken))
        if source:
            self._context.memory_seq_cp(source.number, sequence.number, 0, length)
            sequence.tokens, sequence.cells = source.tokens[:length], source.cells[:length]
        self._held.append(sequence)
        return sequence

    def extend(self, sequence: Sequence, tokens: list[int]) -> None:
        """Record what the model has just read, and forget anything it read beyond that."""
        sequence.tokens += tokens
        sequence.cells += itertools.islice(self._cell_names, len(tokens))
        self._context.memory_seq_rm(sequence.number, len(sequence.tokens), -1)

    def keep(self, sequence: Sequence, lane: Hashable) -> None:
        """Make this the lane's warm prompt, unless the one it has already covers it."""
        old = next((held for held in self._held if held.kept_for == lane), None)
        if old and old.tokens[: len(sequence.tokens)] == sequence.tokens:
            old, sequence = sequence, old
        if old:
            self.drop(old)
        sequence.kept_for = lane
        self._held.remove(sequence)
        self._held.append(sequence)

    def drop(self, sequence: Sequence) -> None:
        self._context.memory_seq_rm(sequence.number, -1, -1)
        self._held.remove(sequence)
        sequence.tokens, sequence.cells = [], []

    def make_room(self, cells: int, busy: Collection[Sequence]) -> bool:
        while self._lacks(cells):
            if not self._evict(busy):
                return False
        return True

    def save(self, tokens: list[int]) -> bytes:
        """The memory of exactly these tokens, which some sequence must start with."""
        prefix = self.branch(tokens, ())
        state: bytes = self._context.get_state_seq_data(prefix.number)
        self.drop(prefix)
        return state

    def load(self, tokens: list[int], state: bytes, busy: Collection[Sequence]) -> Sequence | None:
        """The sequence that `save` gave, or None if it does not fit."""
        if not self.make_room(len(tokens), busy):
            return None
        sequence = self.branch([], busy)
        with suppress(ValueError):
            self._context.set_state_seq_data(state, sequence.number)
        if self._context.memory_seq_pos_max(sequence.number) != len(tokens) - 1:
            self.drop(sequence)
            return None
        self.extend(sequence, tokens)
        return sequence

    def _lacks(self, cells: int) -> bool:
        spare = self._engine.cells - cells
        if sum(len(sequence.cells) for sequence in self._held) <= spare:
            return False
        return len(set().union(*(sequence.cells for sequence in self._held))) > spare

    def _evict(self, busy: Collection[Sequence]) -> bool:
        # A paused job loses its sequence last; it reads its prompt again when it resumes.
        idle = [sequence for sequence in self._held if sequence not in busy]
        if idle:
            self.drop(min(idle, key=lambda sequence: sequence.kept_for is None))
        return bool(idle)
