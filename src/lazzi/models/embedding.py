"""Texts as unit vectors, from the default encoder or a hub model named by the user."""

import hashlib
import threading
from collections.abc import Callable

import numpy as np
from cachetools import TTLCache
from numpy.typing import NDArray

from lazzi.models.encoder import GRAPH_VERSION, REPOSITORY, Encoder

Vector = NDArray[np.float32]
DEFAULT_EMBEDDER = REPOSITORY
QUERIES_KEPT, QUERY_SECONDS = 256, 300
# How alike a model finds sentences that have nothing in common differs: 0.05 or 0.75.
UNRELATED = (
    "The ferry leaves at dawn.",
    "My aunt is afraid of geese.",
    "Who baked this bread?",
    "Taxes went up again last winter.",
)


class Embedder:
    """Safe to share between threads. Making one loads it, and raises ModelError."""

    def __init__(self, name: str = DEFAULT_EMBEDDER) -> None:
        self._read: Callable[[str], Vector]
        self._prefixes = ("", "")
        if name == DEFAULT_EMBEDDER:
            encoder, version = Encoder(), ""
            self._read = lambda text: np.concatenate([w.vectors for w in encoder.read(text)]).mean(
                0
            )
        else:
            from lazzi.models.hub_encoder import HubEncoder

            other = HubEncoder(name)
            self._read, self._prefixes, version = other.read, other.prefixes, other.version
        # Vectors made under another key are never compared with this one's.
        self.key = hashlib.sha256(f"{name} {version} {GRAPH_VERSION}".encode()).hexdigest()[:16]
        self._queries: TTLCache[str, Vector] = TTLCache(QUERIES_KEPT, QUERY_SECONDS)
        self._lock = threading.Lock()
        asked = np.array([self._embed(self._prefixes[0] + text) for text in UNRELATED])
        alike = asked @ np.array([self.passage(text) for text in UNRELATED]).T
        self.floor = float(alike[~np.eye(len(alike), dtype=bool)].mean())
        self.width: int = asked.shape[1]

    def passage(self, text: str) -> Vector:
        return self._embed(self._prefixes[1] + text)

    def query(self, text: str) -> Vector:
        with self._lock:
            vector = self._queries.get(text)
        if vector is None:
            vector = self._embed(self._prefixes[0] + text)
            with self._lock:
                self._queries[text] = vector
        return vector

    def _embed(self, text: str) -> Vector:
        vector = self._read(text)
        return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9), np.float32)
