"""The embedding model, and the one thread that indexes for all games, off the turn's path."""

import atexit
import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from lazzi.errors import LazziError, ModelError
from lazzi.models.embedding import DEFAULT_EMBEDDER, Embedder

# Seconds.
CLOSING = 10
log = logging.getLogger("lazzi")


class Indexer:
    def __init__(self, name: str | None = None) -> None:
        """Nothing is loaded until there is something to index. With "none", nothing ever is."""
        name = (name or DEFAULT_EMBEDDER).strip()
        self._name = None if name.lower() == "none" else name
        self.embedder: Embedder | None = None
        self.closed = False
        self._loading, self._lock = threading.Lock(), threading.Lock()
        self._waiting: dict[Callable[[], None], None] = {}
        self._running = False
        self._thread: threading.Thread | None = None

    def load(self) -> Embedder | None:
        with self._loading:
            if self._name and not self.embedder:
                try:
                    self.embedder = Embedder(self._name)
                except ModelError as error:
                    self._name = None
                    log.warning("%s Memories are found by their words alone.", error)
        return self.embedder

    def soon(self, work: Callable[[], None]) -> None:
        """Work that is waiting already is done once."""
        with self._lock:
            self._waiting[work] = None
            if not (self._running or self.closed):
                self._running = True
                # For a program that exits without closing its game.
                atexit.register(self.close)
                self._thread = threading.Thread(target=self._run, name="lazzi memory", daemon=True)
                self._thread.start()

    def close(self) -> None:
        """It waits a little: a thread that is left inside the encoder can crash the exit."""
        # Under the lock, or a thread that is only just being started could not be joined.
        with self._lock:
            self.closed = True
        if self._thread:
            self._thread.join(CLOSING)

    def _run(self) -> None:
        while True:
            with self._lock:
                self._running = bool(self._waiting) and not self.closed
                if not self._running:
                    atexit.unregister(self.close)
                    return
                del self._waiting[work := next(iter(self._waiting))]
            try:
                # Whoever next needs the index meets the same error, and can report it.
                with suppress(LazziError):
                    work()
            except Exception as error:
                log.warning("Indexing failed: %s", error, exc_info=log.isEnabledFor(logging.DEBUG))
