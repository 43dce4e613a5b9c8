"""Results that were slow to get, kept so that an interrupted run goes on where it stopped."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


class Notebook:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._known: dict[str, Any] = {}
        for row in path.read_bytes().splitlines() if path.exists() else ():
            # A row may have been cut short by the interruption.
            with suppress(ValueError):
                self._known.update(json.loads(row))

    def known(self, key: str) -> Any:
        return self._known.get(key)

    def get(self, key: str, work: Callable[[], T]) -> T:
        """`work` gives something that JSON can hold, and is called only for a new key."""
        if key not in self._known:
            value = work()
            with self._lock, self._path.open("a", encoding="utf-8") as file:
                self._known[key] = value
                file.write(f"\n{json.dumps({key: value})}")
        found: T = self._known[key]
        return found
