"""The vectors of a chronicle's memories: made once, stored, and searched."""

import threading
from collections.abc import Callable

import numpy as np

from lazzi.memory.chronicle import Chronicle, Likeness
from lazzi.memory.index import Floats, Places, best
from lazzi.models.embedding import Embedder
from lazzi.store.vectors import Vectors

# Up to this many, comparing with every one is faster than asking PostgreSQL's graph.
EXACT_UP_TO = 4000
# Vectors stored in one transaction, which on SQLite a turn may have to wait for.
BATCH = 32


class Meanings:
    """One thread may `fill` while others search."""

    def __init__(self, chronicle: Chronicle, embedder: Embedder, stored: Vectors) -> None:
        self._chronicle, self._embedder, self._stored = chronicle, embedder, stored
        # The first `count` memories have a vector. Once there is a graph, only it holds them.
        self.count = 0
        self._matrix: Floats | None = np.zeros((0, embedder.width), np.float32)
        self._places: dict[int, list[int]] = {}
        self._filling = threading.Lock()

    def fill(self, size: int, stopped: Callable[[], bool]) -> None:
        """Give the first `size` memories a vector."""
        with self._filling:
            digests, stored = self._chronicle.digests, self._stored
            if self._matrix is not None and size > EXACT_UP_TO and stored.can_graph():
                self._matrix = None
            known = set() if self.count else stored.digests()
            while self.count < size and not stopped():
                end, new = self.count, dict[int, Floats]()
                while end < min(size, self.count + 100 * BATCH) and len(new) < BATCH:
                    digest = digests[end]
                    if not (digest in known or digest in self._places or digest in new):
                        new[digest] = self._embedder.passage(self._chronicle.gists[end])
                    self._places.setdefault(digest, []).append(end)
                    end += 1
                    if stopped():
                        break
                try:
                    self._keep(new, end)
                except BaseException:
                    self._places = {
                        digest: kept
                        for digest, places in self._places.items()
                        if (kept := [place for place in places if place < self.count])
                    }
                    raise
            if self._matrix is None and not stopped():
                stored.graph()

    @property
    def graphed(self) -> bool:
        return self._matrix is None

    def likeness(self, text: str) -> Likeness:
        query, floor = self._embedder.query(text), self._embedder.floor
        count, matrix = self.count, self._matrix
        if matrix is not None:
            # Not `@`, whose threads would wait for the cores that the language model has.
            return _Exact(
                np.asarray((np.vecdot(matrix[:count], query) - floor) / (1 - floor), np.float32)
            )
        return _Graph(self, query, floor)

    def _keep(self, new: dict[int, Floats], end: int) -> None:
        self._stored.add(new)
        if (matrix := self._matrix) is not None:
            if end > len(matrix):
                grown = np.zeros((max(end, len(matrix) * 3 // 2), matrix.shape[1]), np.float32)
                grown[: self.count] = matrix[: self.count]
                matrix = grown
            matrix[self.count : end] = self.vectors(np.arange(self.count, end))
            self._matrix = matrix
        self.count = end

    def vectors(self, places: Places) -> Floats:
        return self._stored.read([self._chronicle.digests[place] for place in places.tolist()])

    def neighbours(self, query: Floats, count: int) -> list[int]:
        found = self._stored.nearest(query, count)
        return [place for digest in found for place in self._places.get(digest, ())]


class _Exact:
    def __init__(self, alike: Floats) -> None:
        self._alike = alike

    def nearest(self, among: Places, count: int) -> Places:
        return best(self.of(among), count)

    def of(self, places: Places) -> Floats:
        # Those that have no vector yet are found by their words.
        return np.append(self._alike, np.float32(0))[np.minimum(places, len(self._alike))]


class _Graph:
    def __init__(self, meanings: Meanings, query: Floats, floor: float) -> None:
        self._meanings, self._query, self._floor = meanings, query, floor

    def nearest(self, among: Places, count: int) -> Places:
        """As many as exact search gives, however few of all memories `among` is."""
        meanings = self._meanings
        asked = count * max(1, round(meanings.count / len(among)))
        while asked < min(len(among), EXACT_UP_TO):
            places = np.array(meanings.neighbours(self._query, asked), np.intp)
            at = np.minimum(np.searchsorted(among, places), len(among) - 1)
            if len(at := at[among[at] == places]) >= count:
                return at[:count]  # type: ignore[no-any-return]
            asked *= 3
        return best(self.of(among), count)

    def of(self, places: Places) -> Floats:
        alike = np.vecdot(self._meanings.vectors(places), self._query)
        return np.where(alike == 0, 0, (alike - self._floor) / (1 - self._floor))
