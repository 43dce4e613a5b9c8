"""How a server is set up, and its fixed limits."""

from dataclasses import dataclass, field

LOOPBACK = ("localhost", "127.0.0.1", "::1")
MOST_HEAD, MOST_BODY = 64_000, 1_000_000
# Replies at once, unless told: a local model writes four in a batch.
LOCAL_REPLIES, REMOTE_REPLIES = 8, 64
# Seconds before a session that nobody plays is dropped from memory.
IDLE_SESSION = 900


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
    log_requests: bool = True
    log_text: bool = False
