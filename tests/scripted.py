"""A stand-in model for tests of the plumbing. It says what it is told to and keeps every prompt."""

import json
import re
import threading
from collections.abc import Callable

from lazzi.models import Priority, Request
from lazzi.models.stream import Stream

# Write what comes before this, then nothing more until cancelled.
STALL = "<stall>"
Script = str | Callable[[Request], str]


class Scripted:
    """Gives `replies` in order and repeats the last. Idle requests go to `idle`, if given."""

    def __init__(self, *replies: Script, idle: Script | None = None) -> None:
        self.local = idle is not None
        self.replies, self.idle = list(replies), idle
        self.requests: list[Request] = []
        self.warmed: list[Request] = []
        self.cancelled = threading.Event()

    @property
    def prompts(self) -> list[str]:
        return [prompt_of(request) for request in (*self.requests, *self.warmed)]

    @property
    def turns(self) -> list[Request]:
        return [request for request in self.requests if request.priority is not Priority.IDLE]

    def load(self) -> None:
        pass

    def start(self, request: Request) -> Stream:
        self.requests.append(request)
        script = self.idle if request.priority is Priority.IDLE else None
        script = script or (self.replies.pop(0) if len(self.replies) > 1 else self.replies[0])
        text, stall, _ = (script(request) if callable(script) else script).partition(STALL)
        stream = Stream(self.cancelled.set)
        for piece in re.findall(r"\s*\S+|\s+", text):
            stream.write(piece)
        if not stall:
            stream.end()
        return stream

    def warm(self, request: Request) -> None:
        self.warmed.append(request)

    def close(self) -> None:
        pass


def prompt_of(request: Request) -> str:
    return "\n".join([*(message.content for message in request.messages), request.begun])


def proposing(*changes: dict, says: str = "The wind drops.", check=None, **more: object) -> str:
    """A game master's reply. `check` is a skill and a difficulty."""
    reply = {
        "check": check and {"skill": check[0], "difficulty": check[1]},
        "changes": changes,
        "failure_changes": more.pop("failure_changes", []),
        "narration": says,
    }
    return json.dumps(reply | more, ensure_ascii=False)
