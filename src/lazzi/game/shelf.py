"""Rehearsed openers, kept in the cache folder under a hash of all that went into them."""

import logging
import os
import threading
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from lazzi.models.cache import cache_folder, readable, write_whole
from lazzi.narration.cue import Cue
from lazzi.narration.keys import digest

MOST_FILES = 5000
MOST_CUES = 400
_FILE = TypeAdapter(dict[str, list[str]])


class Shelf:
    """Whatever is read back is checked again before it is spoken, so the files need no trust."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._folder = cache_folder() / "openers"
        self._files: dict[str, dict[str, list[str]]] = {}
        self._lock = threading.RLock()

    def openers(self, cue: Cue) -> list[str]:
        with self._lock:
            return list(self._file(cue).get(cue.key, ()))

    def add(self, cue: Cue, opener: str) -> None:
        with self._lock:
            file = self._file(cue)
            file[cue.key] = [*file.pop(cue.key, ()), opener]
            if len(file) > MOST_CUES:
                del file[next(iter(file))]
            try:
                if self._model:
                    self._write(cache_folder() / self._name(cue), _FILE.dump_json(file))
            except OSError as error:
                logging.getLogger("lazzi").info("Openers are not kept on disk: %s", error)

    def _file(self, cue: Cue) -> dict[str, list[str]]:
        portrait = cue.brief.portrait
        if portrait not in self._files:
            self._files[portrait] = {}
            with suppress(OSError, ValidationError):
                self._files[portrait] = _FILE.validate_json(readable(self._name(cue)).read_bytes())
        return self._files[portrait]

    def _name(self, cue: Cue) -> str:
        return f"openers/{digest(self._model, cue.brief.portrait)[:32]}.json"

    def _write(self, path: Path, data: bytes) -> None:
        if not path.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            for old in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-MOST_FILES]:
                old.unlink()
        write_whole(path, data)
