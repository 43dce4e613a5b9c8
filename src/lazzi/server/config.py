"""How a server is set up, and its fixed limits."""

from dataclasses import dataclass, field

from lazzi.models import Model

LOOPBACK = ("localhost", "127.0.0.1", "::1")
MOST_HEAD, MOST_BODY = 64_000, 1_000_000
# Replies at once, unless told: a local model writes four in a batch.
LOCAL_REPLIES, REMOTE_REPLIES = 8, 64
# Seconds before a session that nobody plays is dropped from memory.
IDLE_SESSION = 900


def most_replies(model: Model | None) -> int:
    return LOCAL_REPLIES if model and model.local else REMOTE_REPLIES


@dataclass(frozen=True, slots=True)
class Config:
    token: str = field(repr=False)
    world: str = "hollowmere"
    locale: str | None = None
    host: str = "127.0.0.1"
    port: int = 8347
    # Names in the Host header besides loopback's, and other sites whose pages may call.
    hosts: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    # Requests a second for one player's token, over ten seconds.
    rate: int = 30
    most_waiting: int = 4000
    most_sessions: int = 5000
    token_hours: float = 24
    reload: bool = False
    # The model as it was named at the start, and what a later choice of one is held to.
    model: str = field(default="none", repr=False)
    model_name: str | None = None
    threads: int | None = None
    most_replies: int | None = None
    # It can be traded once for `token`, so that the token is on no browser's command line.
    entry: str = field(default="", repr=False)
    log_requests: bool = True
    log_text: bool = False
