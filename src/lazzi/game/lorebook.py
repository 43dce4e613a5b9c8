"""Find lore by its meaning, where there is too much of it for the words alone to be enough."""

import numpy as np

from lazzi.memory.index import Floats
from lazzi.memory.indexer import Indexer
from lazzi.narration.brief import Narrator
from lazzi.narration.notes import Note
from lazzi.rules.state import State

LARGE, ALIKE = 20, 0.4


class Lorebook:
    """Shared by all games. Until the notes have been embedded, it finds nothing."""

    def __init__(self, narrator: Narrator, indexer: Indexer) -> None:
        self._narrator, self._indexer = narrator, indexer
        self._vectors: dict[str, Floats] = {}
        self._matrices: dict[str, Floats | None] = {}

    def is_large(self, npc: str) -> bool:
        return len(self._narrator.notes(npc).all) > LARGE

    def prepare(self, npc: str) -> None:
        if self.is_large(npc) and npc not in self._matrices:
            self._matrices[npc] = None
            self._indexer.soon(lambda: self._embed(npc))

    def nearest(self, npc: str, text: str, state: State) -> list[Note]:
        """The one that is most alike, unless the prompt has it by its words."""
        self.prepare(npc)
        matrix, embedder = self._matrices.get(npc), self._indexer.embedder
        if matrix is None or embedder is None or not text.strip():
            return []
        notes, floor = self._narrator.notes(npc), embedder.floor
        alike = (np.vecdot(matrix, embedder.query(text)) - floor) / (1 - floor)
        found = (notes.all[at] for at in np.argsort(-alike) if alike[at] >= ALIKE)
        best = next((note for note in found if note.visible(state)), None)
        shown = (*notes.standing, *notes.current(state, state), *notes.recall(text, state))
        return [best] if best and best not in shown else []

    def _embed(self, npc: str) -> None:
        if embedder := self._indexer.load():
            texts = [note.text for note in self._narrator.notes(npc).all]
            for text in texts:
                if self._indexer.closed:
                    return
                if text not in self._vectors:
                    self._vectors[text] = embedder.passage(text)
            self._matrices[npc] = np.array([self._vectors[text] for text in texts])
