"""What the game and the worker say to each other: one JSON object a line."""

import json
from collections.abc import Iterator
from typing import IO, Any

from lazzi.models.base import Message, Priority, Request

Packet = dict[str, Any]


def send(pipe: IO[bytes], packet: Packet) -> None:
    pipe.write(json.dumps(packet).encode("ascii") + b"\n")
    pipe.flush()


def receive(pipe: IO[bytes]) -> Iterator[Packet]:
    for line in pipe:
        # A process killed in mid-write leaves half a line.
        if line.endswith(b"\n"):
            yield json.loads(line)


def request_from(fields: Packet) -> Request:
    messages = tuple(Message(**message) for message in fields["messages"])
    return Request(**fields | {"messages": messages, "priority": Priority(fields["priority"])})
