"""An OpenAI-compatible chat and speech server on loopback, which says what a test tells it to.

with MockServer("No. The key stays with me.") as server:
    model = open_model(server.url)
    ...
    assert "thornwake" not in str(server.chats)
"""

import io
import json
import re
import select
import threading
import wave
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

Json = dict[str, Any]
DONE = b"data: [DONE]\n\n"


@dataclass(frozen=True)
class Events:
    """A streamed answer: a dict is one event, bytes go out as they are, a number is a pause."""

    items: Iterable[Json | bytes | float]


@dataclass(frozen=True)
class Plain:
    """An answer that is not streamed, such as an error."""

    body: Json | bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


# A string is streamed word by word. A function is given the request's body.
Answer = str | Events | Plain | Callable[[Json], "Answer"]


def delta(content: Any = None, finish: str | None = None, **others: Any) -> Json:
    return {"choices": [{"delta": {"content": content, **others}, "finish_reason": finish}]}


def words(text: str, pause: float = 0.0, finish: str = "stop") -> Events:
    """`text` as a well-behaved server streams it, with `pause` seconds before each word."""
    pieces = re.findall(r"\s*\S+|\s+", text)
    usage = {"prompt_tokens": 10, "completion_tokens": len(pieces)}
    body = [item for piece in pieces for item in (pause, delta(piece))]
    return Events([*body, delta(finish=finish), {"choices": [], "usage": usage}, DONE])


def sound_of(text: str) -> bytes:
    """A WAV whose samples spell `text`, so that a test can tell what was spoken."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, 24000, 0, "NONE", ""))
        writer.writeframes(text.encode("utf-16-le"))
    return file.getvalue()


def text_of(wav: bytes) -> str:
    with wave.open(io.BytesIO(wav)) as reader:
        return reader.readframes(reader.getnframes()).decode("utf-16-le")


class MockServer:
    """Gives `answers` in order and repeats the last. It is dead once the `with` block ends."""

    def __init__(
        self, *answers: Answer, models: dict[str, str] | None = None, key: str | None = None
    ) -> None:
        self.answers = deque(answers or ["Well met."])
        self.speech: Answer = lambda body: Plain(sound_of(body["input"]))
        # Each model's name and its `owned_by`.
        self.models = {"mock": "tests"} if models is None else models
        self.key = key
        # The bodies of the requests so far, and every Authorization header.
        self.chats: list[Json] = []
        self.spoken: list[Json] = []
        self.authorizations: list[str | None] = []
        # Set when a client leaves in mid-stream.
        self.hung_up = threading.Event()
        self.stopped = threading.Event()
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), type("H", (_Handler,), {"mock": self}))
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self) -> Self:
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.stopped.set()
        self._http.shutdown()
        self._http.server_close()

    def answer(self, path: str, body: Json, authorization: str | None) -> Answer:
        with self._lock:
            self.authorizations.append(authorization)
            if self.key and authorization != f"Bearer {self.key}":
                return Plain({"error": {"message": f"Incorrect API key: {authorization}"}}, 401)
            if path == "/v1/models":
                return Plain({"data": [{"id": n, "owned_by": o} for n, o in self.models.items()]})
            if path == "/v1/chat/completions":
                self.chats.append(body)
                return self.answers.popleft() if len(self.answers) > 1 else self.answers[0]
            if path == "/v1/audio/speech":
                self.spoken.append(body)
                return self.speech
            return Plain({"error": "Not found"}, 404)


class _Handler(BaseHTTPRequestHandler):
    mock: MockServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        try:
            super().handle()
        except OSError:
            self.mock.hung_up.set()

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if self.mock.stopped.is_set():
            raise ConnectionAbortedError
        answer = self.mock.answer(self.path.split("?")[0], body, self.headers["Authorization"])
        while callable(answer):
            answer = answer(body)
        if isinstance(answer, Plain):
            self._send(answer)
        else:
            self._stream(words(answer) if isinstance(answer, str) else answer)

    do_GET = do_HEAD = do_POST

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are recorded on the server, not printed."""

    def _send(self, answer: Plain) -> None:
        data = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self._begin(answer.status, {"Content-Length": str(len(data)), **answer.headers})
        if self.command != "HEAD":
            self.wfile.write(data)

    def _stream(self, answer: Events) -> None:
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for item in answer.items:
            if self.mock.stopped.is_set():
                raise ConnectionAbortedError
            if isinstance(item, int | float):
                # A client sends nothing in mid-reply, so a readable socket is a closed one.
                if select.select([self.connection], [], [], item)[0]:
                    raise ConnectionAbortedError
                continue
            data = item if isinstance(item, bytes) else f"data: {json.dumps(item)}\n\n".encode()
            self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
        self.wfile.write(b"0\r\n\r\n")

    def _begin(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
