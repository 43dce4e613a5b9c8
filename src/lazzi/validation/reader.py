"""The learned part: what a sentence does, whatever the world. training/ rebuilds its weights."""

import json
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from lazzi.models.encoder import Encoder, Window
from lazzi.validation.heads import Heads, Vector
from lazzi.validation.stance import MARKS, TRUTHS, Exchange
from lazzi.validation.text import Span

WEIGHTS = Path(__file__).parent / "weights"
# How far the letter-sequence model's opinion counts beside the encoder's.
GRAM_SHARE, STANCE_GRAM_SHARE = 0.55, 0.35


def voice(label: str) -> str:
    """One of "player", "action", "state", or "" for speech. Only acts of one voice compete."""
    return label.rpartition(" ")[0]


@dataclass(frozen=True, slots=True)
class Reading:
    acts: Mapping[str, float]  # Probabilities. training/README.md lists the acts.
    names: tuple[Span, ...]
    sure_names: tuple[Span, ...]
    things: tuple[Span, ...]  # Objects that could change hands.
    meaning: Vector  # Of unit length.

    def chance(self, *acts: str) -> float:
        return sum(self.acts[act] for act in acts)

    def likeness(self, other: "Reading") -> float:
        return float(self.meaning @ other.meaning)


class Reader:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._heads, branch = Heads(folder / "heads.safetensors"), folder / "stance.safetensors"
        self._stances = Heads(branch)
        self._labels: list[str] = json.loads(self._heads.about["labels"])
        voices = np.array([voice(label) for label in self._labels])
        self._rivals = [voices == each for each in set(voices)]
        self._encoder = Encoder(folder / "adapter.safetensors", branch)
        # For text that comes round again: facts, lore and the player's words.
        self.recall = lru_cache(maxsize=4096)(self.read)
        self._claims = lru_cache(maxsize=1024)(self._claim)
        # These are large, and wanted again only within a turn.
        self._windows = lru_cache(maxsize=64)(self._encoder.read)
        self._related = lru_cache(maxsize=64)(self._relate)
        self.stance = lru_cache(maxsize=256)(self._stance)
        self.stance(Exchange(("Ready.",)))  # The first run of a graph is slow.

    def read(self, text: str) -> Reading:
        windows = self._windows(text)
        vectors = np.concatenate([window.vectors for window in windows])
        meaning = self._heads.apply("meaning", vectors.mean(0))
        return Reading(
            self._chances(self._heads.mixed("acts", text, _pooled(vectors), GRAM_SHARE)),
            self._tagged(windows, 0, above=-0.5),
            self._tagged(windows, 0, above=2.5),
            self._tagged(windows, 1, above=0.5),
            meaning / np.linalg.norm(meaning),
        )

    def _stance(self, exchange: Exchange) -> Mapping[str, float]:
        """The chance of each mark, by itself, for the reply as a whole."""
        text = " ".join(text for _, text in exchange.parts()[1])
        logits = self._stances.mixed("marks", text, self._related(exchange), STANCE_GRAM_SHARE)
        return _each_alone(MARKS, logits.reshape(2, -1)[int(exchange.move is not None)])

    def truth(self, exchange: Exchange, fact: str) -> Mapping[str, float]:
        """The chance that the reply is `false`, and that it is `true`, where the fact holds."""
        said, so = self._claims(exchange), self._claims(Exchange((fact,)))
        pair = np.concatenate([said * so, np.abs(said - so), said])
        compared = np.maximum(self._stances.apply("compared", pair), 0)
        return _each_alone(TRUTHS, self._stances.apply("truths", compared))

    def _claim(self, exchange: Exchange) -> Vector:
        halves = self._related(exchange).reshape(2, -1)
        even = (halves - halves.mean(1, keepdims=True)) / halves.std(1, keepdims=True)
        return self._stances.apply("claim", even.ravel())

    def _relate(self, exchange: Exchange) -> Vector:
        """The reply, read together with all that it answers."""
        roles, (context, own) = self._stances.arrays["roles"], exchange.parts()
        *before, (role, last) = context + own
        early = [self._windows(text)[-1].early + roles[at] for at, text in before]
        early += [window.early + roles[role] for window in self._windows(last)]
        start = sum(map(len, early[: len(context)]))
        return _pooled(self._encoder.relate(np.concatenate(early))[start:])

    def glance(self, text: str) -> Mapping[str, float]:
        """The acts by the letter sequences alone, in a fiftieth of the time."""
        return self._chances(self._heads.by_heart(text))

    def _chances(self, logits: Vector) -> dict[str, float]:
        scores = np.exp(logits, dtype=np.float64)
        for group in self._rivals:
            scores[group] /= scores[group].sum()
        return dict(zip(self._labels, scores.tolist(), strict=True))

    def _tagged(self, windows: list[Window], tag: int, above: float) -> tuple[Span, ...]:
        marked = {
            span
            for window in windows
            for span, score in zip(
                window.spans, self._heads.apply("tags", window.vectors)[:, tag], strict=True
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


def _pooled(vectors: Vector) -> Vector:
    return np.concatenate([vectors.mean(0), vectors.max(0)])


def _each_alone(names: tuple[str, ...], logits: Vector) -> dict[str, float]:
    return dict(zip(names, (1 / (1 + np.exp(-logits))).tolist(), strict=True))


_shared: Reader | None = None
_loading = threading.Lock()


def shared_reader() -> Reader:
    global _shared
    with _loading:
        _shared = _shared or Reader()
        return _shared
