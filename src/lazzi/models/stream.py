"""The reply object that every back end fills from its own thread."""

import threading
from collections.abc import Callable

from lazzi.errors import ModelError
from lazzi.models.base import Usage


class Stream:
    def __init__(self, on_cancel: Callable[[], None]) -> None:
        self.usage = Usage()
        self.truncated = False
        self._on_cancel = on_cancel
        self._pieces: list[str] = []
        self._ended = False
        self._error: str | None = None
        self._changed = threading.Condition()

    def read(self, timeout: float) -> str | None:
        wait = min(timeout, threading.TIMEOUT_MAX)
        with self._changed:
            if not self._changed.wait_for(lambda: self._pieces or self._ended, wait):
                raise TimeoutError("The model wrote nothing in time.")
            if self._pieces:
                # All that has come, so that a reader who is behind catches up in one step.
                text, self._pieces = "".join(self._pieces), []
                return text
            if self._error is not None:
                raise ModelError(self._error)
            return None

    def cancel(self) -> None:
        with self._changed:
            running = not self._ended
            self._pieces.clear()
            self._ended, self._error = True, None
            self._changed.notify_all()
        if running:
            self._on_cancel()

    def write(self, piece: str) -> None:
        with self._changed:
            if piece and not self._ended:
                self._pieces.append(piece)
                self._changed.notify_all()

    def end(self, error: str | None = None) -> None:
        with self._changed:
            if not self._ended:
                self._ended, self._error = True, error
                self._changed.notify_all()
