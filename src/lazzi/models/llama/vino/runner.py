"""Run the graph on a batch, and draw tokens from what it gives."""

import threading
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import openvino as ov
from numpy.typing import NDArray

from lazzi.models.llama.context import MIN_P, SEQUENCES, TOP_K, Chooser, Row
from lazzi.models.llama.vino.cells import Cells
from lazzi.models.llama.vino.graph import build, build_head
from lazzi.models.llama.vino.weights import BLOCK, VERSION, Weights

# Tokens whose rough logits are within this of the best get exact ones, and at most so many.
# MIN_P drops whatever lies three below the best, and a rough logit errs by about one.
NEAR, SHORTLIST = 8, 256
# A row of no sequence.
PADDING = (0, 0, SEQUENCES, False)
Array = NDArray[Any]


class VinoContext:
    layout = f"openvino {VERSION}"
    # A step of four tokens costs little more than a step of one.
    guesses = 3
    # More is no faster, and each takes a megabyte.
    batch = 40

    def __init__(self, weights: Weights, threads: int) -> None:
        self._weights, self._shape = weights, weights.shape
        self._cells = cells = Cells(weights.shape)
        self.copy, self.cut = cells.copy, cells.cut
        self.state, self.restore = cells.state, cells.restore
        size = weights.shape.head_size
        self._turns = weights.shape.rope_base ** (-(np.arange(size) // 2 * 2) / size)
        self._signs = np.arange(size) % 2 * 2 - 1
        self._bound: Array | None = None
        # The sizes of the last batch that was finished, and of those abandoned since.
        self._sizes: list[int] = []
        self._interrupted = self._may_abandon = False
        self._starting = threading.Lock()
        options = {
            "INFERENCE_NUM_THREADS": threads,
            "INFERENCE_PRECISION_HINT": "f32",
            # As in llama.cpp, each block of weights meets a block of eight-bit numbers.
            "DYNAMIC_QUANTIZATION_GROUP_SIZE": BLOCK,
            # The game decides which cores are its own.
            "ENABLE_CPU_PINNING": False,
            "ENABLE_HYPER_THREADING": True,
            # Fused attention is no faster here, and keeps buffers for every layer.
            "SNIPPETS_MODE": "DISABLE",
            # The code for each shape of batch is kept, and by default for hundreds of them.
            "CPU_RUNTIME_CACHE_CAPACITY": 24,
        }
        with weights.passing():
            core = ov.Core()
            self._body, self._head = (
                core.compile_model(each(weights), "CPU", options).create_infer_request()
                for each in (build, build_head)
            )
            self.decode([(0, 0, 0, True)])
            self.cut(0, 0)
            self._tokens = len(self._rough(0))

    def resize(self, cells: int) -> None:
        """It grows by itself."""

    def decode(self, rows: Iterable[Row]) -> bool:
        batch = list(rows)
        count = len(batch)
        self._cells.make_room(count)
        # OpenVINO reshapes a step before running it, but notes the shape only afterwards. So when
        # a batch is abandoned, no later one may go back to an earlier shape until one is finished.
        while len(batch) in self._sizes[:-1] and len(batch) != self._sizes[-1]:
            batch.append(PADDING)
        tokens, positions, sequences, _ = np.array(batch).T
        inputs = self._inputs(tokens, positions, sequences)
        with self._starting:
            if self._interrupted:
                return False
            for index, array in enumerate(inputs):
                self._body.set_input_tensor(index, ov.Tensor(array.astype(np.float32)))
            self._may_abandon = self._bound is self._cells.table
            if not self._may_abandon:
                self._bound = self._cells.table
                for index, part in enumerate([self._cells.scales, *self._bound], len(inputs)):
                    self._body.set_input_tensor(index, ov.Tensor(part, shared_memory=True))
            self._sizes.append(len(batch))
            self._body.start_async()
        try:
            self._body.wait()
        except RuntimeError:
            if self._interrupted:
                return False
            raise
        del self._sizes[:-1]
        new, self._last = (each.data for each in self._body.output_tensors)
        new = new.reshape(*self._cells.table.shape[:2], *new.shape[1:])
        self._cells.add(new[:, :, :count], positions[:count], sequences[:count])
        return True

    def interrupt(self, wanted: bool) -> None:
        with self._starting:
            self._interrupted = wanted
            if wanted and self._may_abandon:
                self._body.cancel()

    def likeliest(self, row: int, count: int) -> dict[int, float]:
        tokens = _best(self._rough(row), count)
        return dict(zip(tokens.tolist(), self._exact(row, tokens).tolist(), strict=True))

    def chooser(
        self, biases: Mapping[int, float], top_p: float, temperature: float, seed: int
    ) -> Chooser:
        """The same steps as llama.cpp's, which can only be used on its own logits."""
        added, dice = np.zeros(self._tokens, np.float32), np.random.default_rng(seed)
        added[list(biases)] = list(biases.values())

        def choose(row: int) -> int:
            rough = self._rough(row) + added
            near = np.flatnonzero(rough >= rough.max() - NEAR)
            tokens = near[_best(rough[near], SHORTLIST)]
            logits = (self._exact(row, tokens) + added[tokens]).astype(np.float64)
            order = np.argsort(-logits)[:TOP_K]
            odds = np.exp(logits[order] - logits.max())
            kept = (odds.cumsum() - odds < top_p * odds.sum()) & (odds >= MIN_P)
            odds = odds[: max(1, kept.sum())] ** (1 / max(temperature, 1e-6))
            return int(tokens[order[dice.choice(len(odds), p=odds / odds.sum())]])

        return choose

    def _rough(self, row: int) -> Array:
        return self._head.infer([self._last[row : row + 1]], share_outputs=True)[0][0]  # type: ignore[no-any-return]

    def _exact(self, row: int, tokens: Array) -> Array:
        vectors = self._weights.rows(self._weights.output, tokens.tolist())
        return np.einsum("ti,i->t", vectors, self._last[row])  # type: ignore[no-any-return]

    def _inputs(self, tokens: Array, positions: Array, sequences: Array) -> list[Array]:
        shape, angles = self._shape, positions[:, None] * self._turns
        earlier = (sequences == sequences[:, None]) & (positions <= positions[:, None])
        seen = np.concatenate([self._cells.seen_by(sequences), earlier], 1)
        return [
            self._weights.rows("token_embd", tokens.tolist()) * shape.embedding_scale,
            np.cos(angles),
            np.sin(angles) * self._signs,
            np.tile(np.where(seen, 0, -np.inf), (shape.heads // shape.kv_heads, 1)),
        ]


def _best(logits: Array, count: int) -> Array:
    return np.argpartition(logits, -min(count, len(logits)))[-count:]
