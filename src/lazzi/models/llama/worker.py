"""The worker's entry point. It lives exactly as long as the pipe from the game stays open."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import NoReturn

from lazzi.errors import ModelError
from lazzi.models.llama import wire
from lazzi.models.llama.settings import Settings


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Native code may print, so the real stdout is kept for packets alone.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    writing = threading.Lock()

    def send(packet: wire.Packet) -> None:
        with writing:
            wire.send(pipe, packet)

    inbox: SimpleQueue[wire.Packet] = SimpleQueue()
    _in_background(lambda: _read(inbox))
    try:
        _serve(iter(inbox.get, None), send)
    except ModelError as error:
        send({"error": str(error)})
    except ImportError as error:
        send({"error": f"llama.cpp could not be loaded: {error}. Reinstall, or use a server."})
    finally:
        os._exit(1)


def _in_background(work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        finally:
            # At once, even in mid-decode: there is nobody left to answer.
            os._exit(0)

    threading.Thread(target=run, daemon=True).start()


def _read(inbox: SimpleQueue[wire.Packet]) -> None:
    for packet in wire.receive(sys.stdin.buffer):
        inbox.put(packet)


def _serve(packets: Iterator[wire.Packet], send: Callable[[wire.Packet], None]) -> None:
    from lazzi.models.llama.engine import Engine
    from lazzi.models.llama.scheduler import Scheduler

    first = next(packets)
    settings = Settings(**first["settings"])
    scheduler = Scheduler(Engine(Path(first["path"]), settings), settings, send)
    send({"ready": True})

    def take_requests() -> None:
        for packet in packets:
            if "cancel" in packet:
                scheduler.cancel(packet["cancel"])
            elif "warm" in packet:
                scheduler.submit(wire.request_from(packet["warm"]), None)
            else:
                scheduler.submit(wire.request_from(packet["start"]), packet["id"])

    _in_background(take_requests)
    scheduler.run()


if __name__ == "__main__":
    main()
