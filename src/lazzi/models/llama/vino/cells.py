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
        # By layer and kind, head, cell and dimension: in eight bits, and what those stand for.
        self.table = np.zeros((2 * shape.layers, shape.kv_heads, STEP, shape.head_size), np.int8)
        self.scales = np.zeros((*self.table.shape[:3], 1), np.float32)
        # A bit for each sequence.
        self._owners = np.zeros(STEP, np.int_)
        self._positions = np.zeros(STEP, np.int_)

    def make_room(self, count: int) -> None:
        """`table` and `scales` may then be other arrays."""
        used = np.flatnonzero(self._owners)
        if not 0 <= len(self._owners) - len(used) - count <= 3 * STEP:
            kept = np.pad(used, (0, count + STEP - (len(used) + count) % STEP))
            self.table, self.scales = self.table.take(kept, 2), self.scales.take(kept, 2)
            self._owners, self._positions = self._owners[kept], self._positions[kept]
            self._owners[len(used) :] = 0

    def seen_by(self, sequences: Numbers) -> NDArray[np.bool_]:
        return (self._owners & 1 << sequences[:, None]) > 0

    def add(self, new: NDArray[Any], positions: Numbers, sequences: Numbers) -> None:
        scales = np.maximum(np.abs(new).max(3, keepdims=True), 1e-8) / 127
        self._put(np.rint(new / scales), scales, positions, sequences)

    def copy(self, source: int, target: int, length: int) -> None:
        self._owners[self._of(source)[:length]] |= 1 << target

    def cut(self, sequence: int, length: int) -> None:
        self._owners[self._positions >= length] &= ~(1 << sequence)

    def state(self, sequence: int) -> bytes:
        own = self._of(sequence)
        return b"".join(each.take(own, 2).data for each in (self.scales, self.table))

    def restore(self, sequence: int, state: bytes) -> int:
        layers, heads, _, size = self.table.shape
        count, rest = divmod(len(state), layers * heads * (size + self.scales.itemsize))
        if rest:
            return 0
        self.make_room(count)
        scales = np.ndarray((layers, heads, count, 1), np.float32, state)
        values = np.ndarray((layers, heads, count, size), np.int8, state, scales.nbytes)
        self._put(values, scales, np.arange(count), sequence)
        return count

    def _put(
        self, values: NDArray[Any], scales: NDArray[Any], positions: Numbers, owners: Numbers | int
    ) -> None:
        free = np.flatnonzero(self._owners == 0)[: len(positions)]
        self.table[:, :, free], self.scales[:, :, free] = values, scales
        self._owners[free], self._positions[free] = 1 << owners, positions

    def _of(self, sequence: int) -> Numbers:
        own = np.flatnonzero(self._owners & 1 << sequence)
        return own[self._positions[own].argsort()]
