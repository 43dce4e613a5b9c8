"""The learned part: what a sentence does, whatever the world. training/ rebuilds its weights."""

import json
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from lazzi.errors import ModelError
from lazzi.models.encoder import Encoder, Window
from lazzi.validation.grams import grams
from lazzi.validation.text import Span

WEIGHTS = Path(__file__).parent / "weights"
Vector = NDArray[np.float32]
# How far the letter-sequence model's opinion counts beside the encoder's.
GRAM_SHARE = 0.55


def voice(label: str) -> str:
    """One of "player", "action", "state", or "" for speech. Only acts of one voice compete."""
    return label.rpartition(" ")[0]


@dataclass(frozen=True, slots=True)
class Reading:
    acts: Mapping[str, float]  # Probabilities. training/README.md lists the acts.
    names: tuple[Span, ...]
    things: tuple[Span, ...]  # Objects that could change hands.
    meaning: Vector  # Of unit length.

    def chance(self, *acts: str) -> float:
        return sum(self.acts[act] for act in acts)

    def likeness(self, other: "Reading") -> float:
        return float(self.meaning @ other.meaning)


class Reader:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        try:
            with safe_open(folder / "heads.safetensors", "np") as file:
                self._labels: list[str] = json.loads(file.metadata()["labels"])
                heads = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except (OSError, SafetensorError) as error:
            raise ModelError(
                f"The validator's weights cannot be read: {error}. Install lazzi again."
            ) from error
        self._grams = heads.pop("grams.weight")
        self._heads = {name: array.astype(np.float32) for name, array in heads.items()}
        voices = np.array([voice(label) for label in self._labels])
        self._rivals = [voices == each for each in set(voices)]
        self._encoder = Encoder(folder / "adapter.safetensors")
        # For text that comes round again: facts, lore and the player's words.
        self.recall = lru_cache(maxsize=4096)(self.read)
        self.read("Ready.")  # The first run of a graph is slow.

    def read(self, text: str) -> Reading:
        windows = self._encoder.read(text)
        vectors = np.concatenate([window.vectors for window in windows])
        middle = vectors.mean(0)
        by_sense = self._head("acts", np.concatenate([middle, vectors.max(0)]))
        meaning = self._head("meaning", middle)
        return Reading(
            self._chances((1 - GRAM_SHARE) * by_sense + GRAM_SHARE * self._by_heart(text)),
            self._tagged(windows, 0, above=-0.5),
            self._tagged(windows, 1, above=0.5),
            meaning / np.linalg.norm(meaning),
        )

    def glance(self, text: str) -> Mapping[str, float]:
        """The acts by the letter sequences alone, in a fiftieth of the time."""
        return self._chances(self._by_heart(text))

    def _by_heart(self, text: str) -> Vector:
        found = grams(text)
        total = self._grams[found].sum(0) * self._heads["grams.scale"] / len(found) ** 0.5
        return np.asarray(total, np.float32)

    def _chances(self, logits: Vector) -> dict[str, float]:
        scores = np.exp(logits, dtype=np.float64)
        for group in self._rivals:
            scores[group] /= scores[group].sum()
        return dict(zip(self._labels, scores.tolist(), strict=True))

    def _head(self, name: str, vectors: Vector) -> Vector:
        # Not `@`: that wakes the BLAS threads, which then spin on the language model's cores.
        product = np.einsum("...i,oi->...o", vectors, self._heads[f"{name}.weight"])
        return np.asarray(product + self._heads[f"{name}.bias"], np.float32)

    def _tagged(self, windows: list[Window], tag: int, above: float) -> tuple[Span, ...]:
        marked = {
            span
            for window in windows
            for span, score in zip(
                window.spans, self._head("tags", window.vectors)[:, tag], strict=True
            )
            if score > above and span[1] > span[0]
        }
        spans: list[Span] = []
        for start, end in sorted(marked):
            if spans and start <= spans[-1][1]:
                spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
            else:
                spans.append((start, end))
        return tuple(spans)


_shared: Reader | None = None
_loading = threading.Lock()


def shared_reader() -> Reader:
    global _shared
    with _loading:
        _shared = _shared or Reader()
        return _shared
