"""The one interface that every language model back end offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, Protocol, runtime_checkable


@dataclass(frozen=True, slots=True)
class Message:
    """Content is always plain text: a back end never reads control tokens out of it."""

    role: Literal["system", "user", "assistant"]
    content: str


class Priority(IntEnum):
    """Lower goes first. Idle work yields to everything else at once."""

    FOCUS = 0
    AMBIENT = 1
    IDLE = 2


@dataclass(frozen=True, slots=True)
class Request:
    messages: tuple[Message, ...]
    # Requests in one lane share most of their prompt, so a back end keeps it warm.
    lane: str = ""
    # The reply's first words, already spoken. The stream holds only what follows them.
    begun: str = ""
    max_tokens: int = 80
    temperature: float = 0.7
    top_p: float = 1
    seed: int = 0
    # Tokens holding any of these characters are never sampled, where the back end allows.
    banned_characters: str = ""
    # The reply may not end before this many tokens, where the back end allows.
    min_tokens: int = 0
    # After this many words a sentence is ended as soon as it can be, where the back end allows.
    terse_after: int = 0
    priority: Priority = Priority.FOCUS
    # `warm` goes on to write this many tokens unseen; starting an equal request takes them over.
    write_ahead: int = 0
    # `warm` stops where this text ends in the prompt, and notes which words may come next.
    typed: str = ""
    # A JSON Schema, as text, that the reply is held to where the back end allows.
    schema: str = ""
    # Earlier replies that the prompt only quotes, and that this one is not to copy.
    stale: tuple[str, ...] = ()
    # The id of the turn that it is for. Only the ledger reads it.
    turn: str = ""


@dataclass(frozen=True, slots=True)
class Usage:
    prompt_tokens: int = 0
    cached_tokens: int = 0
    reply_tokens: int = 0


class Reply(Protocol):
    """A reply as it is written. Reasoning text is never part of it."""

    @property
    def usage(self) -> Usage: ...

    @property
    def truncated(self) -> bool:
        """Whether it ended at the token limit, in mid-thought."""

    def read(self, timeout: float) -> str | None:
        """What has come since the last, or None at the end. Raises TimeoutError or ModelError."""

    def cancel(self) -> None:
        """Stop writing. Safe from any thread; a waiting `read` returns None."""


@runtime_checkable
class Foreseeing(Protocol):
    """A model that takes `Request.typed`."""

    def foreseen(self, lane: str, typed: str) -> Mapping[str, float]:
        """The likeliest next words and their chances. Empty until that text has been read."""


class Model(Protocol):
    @property
    def local(self) -> bool:
        """Whether work costs only this machine's time, so that idle work is free."""

    def load(self) -> None:
        """Block until the model can answer. Raises ModelError."""

    def start(self, request: Request) -> Reply:
        """Begin a reply and return at once. Failures surface in `Reply.read`."""

    def warm(self, request: Request) -> None:
        """Read this prompt ahead of time, if that helps. Returns at once and never raises."""

    def close(self) -> None: ...
