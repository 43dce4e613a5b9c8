"""One life of the worker process, and the replies that depend on it."""

import itertools
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from queue import SimpleQueue
from typing import IO

from lazzi.errors import ModelError
from lazzi.models import child
from lazzi.models.base import Request, Usage
from lazzi.models.llama.settings import Settings
from lazzi.models.stream import Stream

MOST_DRAFTS = 16
TUNING = {
    # By default a thread that waits for another spins for milliseconds, hundreds of times a
    # token. With a game on the same cores, it spins on the very core that the other one needs.
    "GOMP_SPINCOUNT": "1000",
    # Each token reads all the weights, which is quicker through huge pages.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"
    # Left to itself, malloc soon keeps the tens of megabytes of every prompt that was once parked.
    ":glibc.malloc.mmap_threshold=4194304:glibc.malloc.trim_threshold=8388608",
}


class WorkerProcess:
    """Takes requests even before it is launched, so that no caller ever waits on a pipe."""

    def __init__(self, on_crash: Callable[[], None]) -> None:
        self.failure: str | None = None
        # By lane and text, for the latest drafts.
        self.foreseen: dict[tuple[str, str], dict[str, float]] = {}
        self._on_crash = on_crash
        self._process: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[child.Packet | None] = SimpleQueue()
        self._replies: dict[int, Stream] = {}
        self._numbers = itertools.count()
        self._settled = threading.Event()
        self._claimed = threading.Lock()
        self._lock = threading.Lock()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def claim(self) -> bool:
        """True for the one caller who should launch it."""
        return self.pid is None and self._claimed.acquire(blocking=False)

    def launch(self, path: Path, settings: Settings) -> None:
        with self._lock:
            if self.failure:
                return
            self._process = process = child.spawn("lazzi.models.llama.worker", TUNING)
        first = {"path": str(path), "settings": asdict(settings)}
        threading.Thread(target=self._talk, args=(process.stdin, first), daemon=True).start()
        threading.Thread(target=self._listen, args=(process,), daemon=True).start()

    def wait_until_ready(self) -> None:
        # Short waits, because Windows does not deliver Ctrl-C during an endless one.
        while not self._settled.wait(0.2):
            pass
        if self.failure:
            raise ModelError(self.failure)

    def start(self, request: Request) -> Stream:
        number = next(self._numbers)
        reply = Stream(on_cancel=lambda: self._cancel(number))
        with self._lock:
            if self.failure:
                reply.end(self.failure)
            else:
                self._replies[number] = reply
                self._outbox.put({"start": asdict(request) | {"typed": ""}, "id": number})
        return reply

    def warm(self, request: Request) -> None:
        if not self.failure:
            self._outbox.put({"warm": asdict(request)})

    def stop(self, reason: str) -> None:
        with self._lock:
            self.failure = self.failure or reason
            replies, self._replies = self._replies, {}
        for reply in replies.values():
            reply.end(self.failure)
        self._outbox.put(None)
        self._settled.set()
        if self._process:
            self._process.kill()
            self._process.wait()

    def _cancel(self, number: int) -> None:
        with self._lock:
            self._replies.pop(number, None)
        self._outbox.put({"cancel": number})

    def _talk(self, pipe: IO[bytes], first: child.Packet) -> None:
        # A broken pipe means the worker died, which `_listen` reports.
        with suppress(OSError), pipe:
            for packet in itertools.chain([first], iter(self._outbox.get, None)):
                child.send(pipe, packet)

    def _listen(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        with process.stdout as pipe:
            for packet in child.receive(pipe):
                if "id" in packet:
                    self._deliver(packet)
                elif "foreseen" in packet:
                    new = (packet["lane"], packet["typed"]), packet["foreseen"]
                    self.foreseen = dict([*self.foreseen.items(), new][-MOST_DRAFTS:])
                elif "error" in packet:
                    self.stop(packet["error"])
                else:
                    self._settled.set()
        code = process.wait()
        # One that dies while loading would only die again, so it waits for the next request.
        crashed = self._settled.is_set() and not self.failure
        when = "unexpectedly" if crashed else "while loading; the file may be damaged or too big"
        self.stop(f"The model worker stopped {when} (exit code {code}).")
        if crashed:
            self._on_crash()

    def _deliver(self, packet: child.Packet) -> None:
        with self._lock:
            take = self._replies.pop if packet.get("end") else self._replies.get
            reply = take(packet["id"], None)
        if reply is None:
            return
        if "usage" in packet:
            reply.usage = Usage(*packet["usage"])
        reply.truncated = packet.get("truncated", False)
        reply.write(packet.get("text", ""))
        if packet.get("end"):
            reply.end(packet.get("error"))
