"""One streamed completion, from the request to its last event."""

import json
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import httpx
from httpx_sse import EventSource

from lazzi.errors import ModelError
from lazzi.models.base import Request, Usage
from lazzi.models.reasoning import ReasoningFilter
from lazzi.models.remote.connection import Connection, complaint, describe
from lazzi.models.remote.dialect import Dialect, Json
from lazzi.models.remote.echo import EchoFilter
from lazzi.models.stream import Stream

RETRIES = 2
RETRIED_STATUSES = (429, 502, 503, 504)
# A player will not wait longer than this for a line.
LONGEST_PAUSE = 3.0
# Far more than any token holds, so a longer reply means that the server ignores the limit.
MOST_CHARACTERS_A_TOKEN = 32
DONE: Json = {"choices": [{"finish_reason": "stop"}]}


@dataclass(slots=True)
class Server:
    connection: Connection
    dialect: Dialect
    # Guessed from the name, or learned from a reply that closed a block which it never opened.
    starts_in_reasoning: bool = False


class Call:
    def __init__(self, request: Request, connect: Callable[[], Server]) -> None:
        self.reply = Stream(on_cancel=self._hang_up)
        self._request = request
        self._connect = connect
        self._cancelled = threading.Event()
        self._socket: socket.socket | None = None

    def run(self) -> None:
        try:
            self._run(self._connect())
        except ModelError as error:
            self.reply.end(str(error))
        finally:
            # Does nothing to a reply that has ended; any other must not be left hanging.
            self.reply.end("The request to the model server failed.")

    def _run(self, server: Server) -> None:
        connection, retries = server.connection, 0
        while not self._cancelled.is_set():
            body = server.dialect.body(self._request)
            try:
                with connection.client.stream(
                    "POST",
                    "chat/completions",
                    # ASCII escapes carry even a lone surrogate from a bad terminal.
                    content=json.dumps(body),
                    headers={"Content-Type": "application/json"},
                ) as response:
                    if response.is_success:
                        return self._stream(server, response)
                    response.read()
            except (httpx.HTTPError, RuntimeError) as error:  # The second if closed meanwhile.
                raise connection.unreachable(error) from None
            except (ValueError, TypeError, AttributeError, LookupError):
                raise connection.error("sent something that is not a chat completion.") from None
            if response.status_code in (400, 422) and server.dialect.adapt(
                body, complaint(response)
            ):
                continue
            pause = _pause(response, retries)
            if pause is None:
                raise connection.refusal(response)
            retries += 1
            self._cancelled.wait(pause)
        return None

    def _stream(self, server: Server, response: httpx.Response) -> None:
        reply, connection = self.reply, server.connection
        reasoning = ReasoningFilter(server.starts_in_reasoning)
        echo = EchoFilter(self._request.begun, server.dialect.continues)
        finish, spoke = None, False
        room = self._request.max_tokens * MOST_CHARACTERS_A_TOKEN
        for chunk in self._chunks(response):
            if chunk.get("error") or chunk.get("object") == "error":
                raise connection.error(f"reported an error: {describe(chunk)}")
            reply.usage = _usage(chunk) or reply.usage
            for choice in chunk.get("choices") or ():
                # `reasoning` and `reasoning_content` sit beside `content`, and are never read.
                content = (choice.get("delta") or choice.get("message") or {}).get("content")
                text = reasoning.feed(_text(content))
                if reasoning.leaked:
                    server.starts_in_reasoning = True
                    raise connection.error("mixes reasoning into its replies. Turn it off there.")
                spoke |= bool(text.strip())
                reply.write(echo.feed(text[: max(room, 0)]))
                room -= len(text)
                finish = finish or choice.get("finish_reason")
            if room < 0:
                finish = "length"
                break
        if finish in (None, "error", "content_filter"):
            raise connection.error(f"broke off its reply ({finish or 'the stream ended early'}).")
        reply.truncated = finish == "length"
        if reply.truncated and not spoke:
            raise connection.error("spent its whole token limit on reasoning. Turn it off there.")
        reply.write(echo.feed(reasoning.finish(reply.truncated)) + echo.finish())
        reply.end()

    def _chunks(self, response: httpx.Response) -> Iterator[Json]:
        self._socket = response.extensions["network_stream"].get_extra_info("socket")
        try:
            if self._cancelled.is_set():
                return
            if "text/event-stream" not in response.headers.get("content-type", ""):
                yield json.loads(response.read())
                return
            # Reading on to the very end lets the next turn reuse the connection.
            for event in EventSource(response).iter_sse():
                if self._cancelled.is_set():
                    return
                if event.data.strip() == "[DONE]":
                    self._socket = None
                    yield DONE
                elif event.data.strip():
                    yield event.json()
        finally:
            self._socket = None

    def _hang_up(self) -> None:
        self._cancelled.set()
        # Closing would not wake a blocked read, and the server would write, and bill, on.
        if open_socket := self._socket:
            with suppress(OSError):
                open_socket.shutdown(socket.SHUT_RDWR)


def _text(content: str | list[Json] | None) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""


def _usage(chunk: Json) -> Usage | None:
    """OpenAI's fields, which most servers copy; DeepSeek's; and llama.cpp's `timings`."""
    usage, timings = chunk.get("usage") or {}, chunk.get("timings") or {}
    details = usage.get("prompt_tokens_details") or {}
    cached = _count(
        details.get("cached_tokens"), usage.get("prompt_cache_hit_tokens"), timings.get("cache_n")
    )
    fresh = _count(usage.get("prompt_cache_miss_tokens"), timings.get("prompt_n"))
    prompt = _count(usage.get("prompt_tokens"), cached + fresh)
    # Reasoning is billed, and is part of this count.
    reply = _count(usage.get("completion_tokens"), timings.get("predicted_n"))
    return Usage(prompt, min(cached, prompt), reply) if prompt or reply else None


def _count(*reported: object) -> int:
    """The first that can be a number of tokens. Players are charged by it."""
    return next((int(n) for n in reported if isinstance(n, int | float) and 0 < n < 10**8), 0)


def _pause(response: httpx.Response, retries: int) -> float | None:
    """How long to wait before asking again, or None if that would not help."""
    hopeless = response.status_code not in RETRIED_STATUSES or "insufficient_quota" in response.text
    if hopeless or retries >= RETRIES:
        return None
    headers = response.headers
    try:
        if "retry-after-ms" in headers:
            pause = float(headers["retry-after-ms"]) / 1000
        else:
            pause = float(headers.get("retry-after", 0.25 * 2**retries))
    except ValueError:
        return None
    return pause if pause <= LONGEST_PAUSE else None
