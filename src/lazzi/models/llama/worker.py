"""The worker's entry point. It lives exactly as long as the pipe from the game stays open."""

import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NoReturn

from lazzi.errors import ModelError
from lazzi.models import child
from lazzi.models.base import Message, Priority, Request
from lazzi.models.llama.settings import Settings


def main() -> NoReturn:
    requests, answers = child.attach()
    writing = threading.Lock()

    def send(packet: child.Packet) -> None:
        with writing:
            child.send(answers, packet)

    inbox: SimpleQueue[child.Packet] = SimpleQueue()
    _in_background(lambda: _read(requests, inbox))
    try:
        _serve(iter(inbox.get, None), send)
    except ModelError as error:
        send({"error": str(error)})
    except ImportError as error:
        send({"error": f"llama.cpp could not be loaded: {error}. Reinstall, or use a server."})
    except Exception as error:
        send({"error": f"The model worker failed: {error!r}"})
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


def _read(pipe: IO[bytes], inbox: SimpleQueue[child.Packet]) -> None:
    for packet in child.receive(pipe):
        inbox.put(packet)


def _serve(packets: Iterator[child.Packet], send: Callable[[child.Packet], None]) -> None:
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
                scheduler.submit(_request(packet["warm"]), None)
            else:
                scheduler.submit(_request(packet["start"]), packet["id"])

    _in_background(take_requests)
    scheduler.run()


def _request(fields: child.Packet) -> Request:
    messages = tuple(Message(**message) for message in fields["messages"])
    fields |= {"messages": messages, "priority": Priority(fields["priority"])}
    fields["stale"] = tuple(fields["stale"])
    return Request(**fields)


if __name__ == "__main__":
    main()
