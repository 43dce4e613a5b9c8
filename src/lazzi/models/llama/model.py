"""A local model, as the game sees it: loaded on demand and restarted if it dies."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lazzi.errors import ModelError
from lazzi.models.base import Reply, Request
from lazzi.models.llama.process import WorkerProcess
from lazzi.models.llama.settings import Settings

CLOSED = "The model has been closed."


class LocalModel:
    local = True

    def __init__(
        self, source: Path | str, settings: Settings, draft: "LocalModel | None" = None
    ) -> None:
        """`source` is a GGUF file, a folder, or a hub id as a string. `draft` gives a file."""
        self._source, self._draft = source, draft
        self._settings = settings
        self._worker = WorkerProcess(self._restart)
        self._load_failed = False
        self._closed = False
        self._loading = threading.Lock()
        self._swapping = threading.Lock()

    @property
    def pid(self) -> int | None:
        """The worker's process id, for measuring its memory."""
        return self._worker.pid

    def load(self) -> None:
        self._load(self._current())

    def start(self, request: Request) -> Reply:
        return self._starting().start(request)

    def warm(self, request: Request) -> None:
        # Drafts arrive with every keystroke, and each would try the failed download again.
        if not self._load_failed:
            self._starting().warm(request)

    def foreseen(self, lane: str, typed: str) -> Mapping[str, float]:
        return self._worker.foreseen.get((lane, typed), {})

    def close(self) -> None:
        with self._swapping:
            self._closed = True
        self._worker.stop(CLOSED)

    def _current(self) -> WorkerProcess:
        with self._swapping:
            if self._worker.failure and not self._closed:
                self._worker = WorkerProcess(self._restart)
            return self._worker

    def _starting(self) -> WorkerProcess:
        worker = self._current()
        if worker.claim():
            threading.Thread(target=self._load_quietly, args=(worker,), daemon=True).start()
        return worker

    def _restart(self) -> None:
        self._starting()

    def _load_quietly(self, worker: WorkerProcess) -> None:
        # The replies waiting on this worker report the error.
        with suppress(ModelError):
            self._load(worker)

    def _load(self, worker: WorkerProcess) -> None:
        try:
            with self._loading:
                if worker.pid is None and not worker.failure:
                    draft = str(self._draft.file()) if self._draft else self._settings.draft_model
                    worker.launch(self.file(), replace(self._settings, draft_model=draft))
            worker.wait_until_ready()
        except ModelError as error:
            self._load_failed = True
            worker.stop(str(error))
            raise
        self._load_failed = False

    def at_hand(self) -> Path | None:
        """Its file or folder, unless that has yet to be downloaded."""
        from lazzi.models.hub import cached

        if isinstance(self._source, str):
            return cached(self._source)
        return self._source if self._source.is_dir() else self.file()

    def file(self) -> Path:
        """Downloaded and converted first, if need be."""
        from lazzi.models.hub import fetch, from_folder

        if isinstance(self._source, str):
            return fetch(self._source)
        if self._source.is_dir():
            return from_folder(self._source)
        if not self._source.is_file():
            raise ModelError(f"There is no model file at {self._source}. Check the path.")
        return self._source
