"""What every request passes first: Host, Origin, token and rate. It is timed and logged here."""

import time
from contextlib import suppress
from functools import lru_cache
from hmac import compare_digest
from urllib.parse import urlsplit

import structlog
from fastapi import Response
from limits import RateLimitItemPerSecond
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from lazzi.server.config import LOOPBACK, MOST_BODY, MOST_HEAD, Config
from lazzi.server.faults import refusal
from lazzi.server.observe import Metrics
from lazzi.server.page import FILES, page_file
from lazzi.server.tokens import Tokens
from lazzi.store.archive import MOST_BYTES

# A load balancer asks for these by address, and with no token.
PUBLIC = ("/health", "/ready")
WINDOW = 10
SAFE_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
NO_TOKEN = "Send `Authorization: Bearer TOKEN`, with a token that is neither expired nor revoked."


class Http(HttpToolsProtocol):
    """uvicorn's fast parser, which by itself would gather headers without end."""

    # Bytes received towards the next request's headers, or None within a body.
    _head: int | None = 0

    def data_received(self, data: bytes) -> None:
        if self._head is not None:
            self._head += len(data)
        super().data_received(data)
        if (self._head or 0) > MOST_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The headers are over the limit of {MOST_HEAD:,} bytes.")

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head = 0
        super().on_message_complete()


class Guard:
    def __init__(self, app: ASGIApp, config: Config, tokens: Tokens, metrics: Metrics) -> None:
        self._app, self._config, self._tokens, self._metrics = app, config, tokens, metrics
        self._hosts = {*LOOPBACK, config.host, *config.hosts}
        self._entry = config.entry.encode()
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._limit = RateLimitItemPerSecond(config.rate * WINDOW, WINDOW)
        self._log = structlog.get_logger().bind()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, state = time.perf_counter(), scope.setdefault("state", {})
        state["player"], state["logged"] = None, {}

        async def timed(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] += SAFE_HEADERS
                self._note(scope, message["status"], time.perf_counter() - began)
            await send(message)

        if scope["path"] in FILES and scope["method"] in ("GET", "HEAD"):
            await page_file(scope["path"])(scope, receive, timed)
            return
        refused = None if scope["path"] in PUBLIC else await self._refused(scope)
        await (refused or self._app)(scope, receive, timed)

    async def _refused(self, scope: Scope) -> Response | None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1")
        if _name_in(host) not in self._hosts:
            return refusal(403, "This Host is not allowed. Name it with --allow-host.")
        origin = headers.get(b"origin", b"").decode("latin-1")
        if origin and origin not in (*self._config.origins, f"http://{host}", f"https://{host}"):
            return refusal(403, "This Origin is not allowed. Name it with --allow-origin.")
        scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
        if scheme.lower() != b"bearer":
            return refusal(401, NO_TOKEN)
        is_game = self._tokens.is_game(token.strip())
        if scope["path"] == "/enter" and self._entry and compare_digest(token, self._entry):
            is_game, self._entry = True, b""
        # FastAPI holds a body to these too, but does not say what they are.
        uploads = scope["method"] == "PUT" or scope["path"] == "/import"
        most = MOST_BYTES if is_game and uploads else MOST_BODY
        if int(headers.get(b"content-length", 0)) > most:
            return refusal(413, f"The body is over the limit of {most:,} bytes. Send less.")
        if is_game:
            return None
        player = scope["state"]["player"] = self._tokens.player(token.strip())
        if player is None:
            return refusal(401, NO_TOKEN)
        if not await self._limiter.hit(self._limit, player.session):
            reset = (await self._limiter.get_window_stats(self._limit, player.session)).reset_time
            wait = str(max(1, round(reset - time.time())))
            message = f"The limit is {self._limit.amount} requests in {WINDOW} s. Wait {wait} s."
            return refusal(429, message, {"Retry-After": wait})
        if not scope["path"].startswith(f"/sessions/{player.session}/"):
            return refusal(403, "A player's token reaches only its own session's play.")
        return None

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's name, never the path, which a caller chose.
        route = getattr(scope.get("route"), "name", "none")
        self._metrics.requests(route, status).observe(seconds)
        if self._config.log_requests and scope["path"] not in PUBLIC and scope["path"] not in FILES:
            self._log.info(
                "request",
                route=route,
                status=status,
                ms=round(seconds * 1000, 1),
                session=scope.get("path_params", {}).get("session"),
                **scope["state"]["logged"],
            )


@lru_cache(100)
def _name_in(host: str) -> str | None:
    with suppress(ValueError):
        return urlsplit(f"//{host}").hostname
    return None
