"""The keys and values of the tokens that have been read, and whose they are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lazzi.models.llama.vino.source import Shape

# Every row attends to every cell, used or not, so few are kept spare.
STEP = 64
Numbers = NDArray[np.int_]


class Cells:
    def __init__(self, shape: Shape) -> None:
        # By layer and kind, head, cell and dimension.
        self.table = np.zeros((2 * shape.layers, shape.kv_heads, STEP, shape.head_size), np.float16)
        # A bit for each sequence.
        self._owners = np.zeros(STEP, np.int_)
        self._positions = np.zeros(STEP, np.int_)

    def make_room(self, count: int) -> None:
        """`table` may then be another array."""
        used = np.flatnonzero(self._owners)
        if not 0 <= len(self._owners) - len(used) - count <= 3 * STEP:
            kept = np.pad(used, (0, count + STEP - (len(used) + count) % STEP))
            self.table = self.table.take(kept, 2)
            self._owners, self._positions = self._owners[kept], self._positions[kept]
            self._owners[len(used) :] = 0

    def seen_by(self, sequences: Numbers) -> NDArray[np.bool_]:
        return (self._owners & 1 << sequences[:, None]) > 0

    def add(self, new: NDArray[Any], positions: Numbers, sequences: Numbers | int) -> None:
        free = np.flatnonzero(self._owners == 0)[: len(positions)]
        self.table[:, :, free] = new
        self._owners[free], self._positions[free] = 1 << sequences, positions

    def copy(self, source: int, target: int, length: int) -> None:
        self._owners[self._of(source)[:length]] |= 1 << target

    def cut(self, sequence: int, length: int) -> None:
        self._owners[self._positions >= length] &= ~(1 << sequence)

    def state(self, sequence: int) -> bytes:
        return self.table.take(self._of(sequence), 2).tobytes()

    def restore(self, sequence: int, state: bytes) -> int:
        layers, heads, _, size = self.table.shape
        count, rest = divmod(len(state), layers * heads * size * self.table.itemsize)
        if rest:
            return 0
        self.make_room(count)
        new = np.frombuffer(state, np.float16).reshape(layers, heads, count, size)
        self.add(new, np.arange(count), sequence)
        return count

    def _of(self, sequence: int) -> Numbers:
        own = np.flatnonzero(self._owners & 1 << sequence)
        return own[self._positions[own].argsort()]
