"""How a turn's words came about, for an author who asks why. It is never stored."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache

from lazzi.models import Request
from lazzi.validation import Reason

MOST_KEPT = 300


@dataclass(slots=True)
class Workings:
    began: float = field(default_factory=time.perf_counter)
    requests: list[Request] = field(default_factory=list)
    held: list[tuple[str, Sequence[Reason]]] = field(default_factory=list)
    # What happened, and how many seconds in.
    times: list[tuple[str, float]] = field(default_factory=list)

    def mark(self, what: str) -> None:
        self.times.append((what, time.perf_counter() - self.began))

    def asked(self, request: Request) -> None:
        self.requests.append(request)
        self.mark("request")

    def holds(self, sentence: str, reasons: Sequence[Reason]) -> bool:
        if reasons:
            self.held.append((sentence, reasons))
            self.mark("held")
        return bool(reasons)


class Notebook:
    """The workings of the latest turns, of all the saves that a server plays."""

    def __init__(self) -> None:
        self._kept = LRUCache[tuple[str, str], Workings](MOST_KEPT)
        self._lock = threading.Lock()

    def keep(self, save: str, turn: str, workings: Workings) -> None:
        """A turn that is sent again keeps its first."""
        with self._lock:
            self._kept.setdefault((save, turn), workings)

    def of(self, save: str, turn: str) -> Workings | None:
        with self._lock:
            return self._kept.get((save, turn))

    def forget(self, save: str) -> None:
        with self._lock:
            for key in [key for key in self._kept if key[0] == save]:
                del self._kept[key]
