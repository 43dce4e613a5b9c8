"""A model whose every request goes through the ledger."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from lazzi.errors import LazziError, ModelError, StoreError
from lazzi.ledger.book import Ledger, Purpose, Status
from lazzi.models import Model, Reply, Request, Usage
from lazzi.models.stream import Stream

# Bytes to a token: as few as any language has, for reserving; and as usual, for an estimate.
FEWEST_BYTES, USUAL_BYTES = 2, 4
MESSAGE_TOKENS = 8
# Seconds to wait for the usage of a reply that is no longer wanted. It comes last.
DRAIN = 20


class Metered:
    """One for each game. Closing it leaves the model open."""

    def __init__(self, model: Model, ledger: Ledger, save: str, name: str) -> None:
        self._model, self._ledger, self._purpose = model, ledger, Purpose(save, "", name)
        self._rate = ledger.prices.rate(name) if ledger.priced else None
        self._settling: list[threading.Thread] = []

    @property
    def local(self) -> bool:
        return self._model.local

    def load(self) -> None:
        self._model.load()

    def warm(self, request: Request) -> None:
        self._model.warm(request)

    def start(self, request: Request) -> Reply:
        purpose, charge = replace(self._purpose, turn=request.turn), None
        # So that it equals the request that a draft has begun.
        request = replace(request, turn="")
        if self.local and not purpose.turn:
            return self._model.start(request)
        if self._rate:
            most = Usage(_size(request, FEWEST_BYTES), 0, request.max_tokens)
            try:
                charge = self._ledger.reserve(purpose, *self._price(most))
            except LazziError as error:
                refused = Stream(lambda: None)
                refused.end(str(error))
                return refused

        def settle(status: Status, usage: Usage) -> None:
            cost, tokens = self._price(usage)
            try:
                if charge is None:
                    self._ledger.note(purpose, status, usage)
                else:
                    self._ledger.settle(
                        charge, status, cost, tokens * (status != "refunded"), usage
                    )
            except StoreError as error:  # The charge lapses, and the player gets it back.
                logging.getLogger("lazzi").warning("A request was not settled. %s", error)

        drains = charge is not None and not self.local
        return _Reply(self._model.start(request), request, settle, self._aside, drains)

    def close(self) -> None:
        for thread in self._settling:
            thread.join(DRAIN + 5)

    def _price(self, usage: Usage) -> tuple[Decimal, int]:
        cost, selling = (
            self._rate.cost(usage) if self._rate else Decimal(0),
            self._ledger.prices.tokens,
        )
        return cost, selling.tokens(cost) if selling else 0

    def _aside(self, work: Callable[[], None]) -> None:
        thread = threading.Thread(target=work, name="lazzi ledger", daemon=True)
        thread.start()
        self._settling = [*filter(threading.Thread.is_alive, self._settling), thread]


class _Reply:
    def __init__(
        self,
        inner: Reply,
        request: Request,
        settle: Callable[[Status, Usage], None],
        aside: Callable[[Callable[[], None]], None],
        drains: bool,
    ) -> None:
        self._inner, self._request, self._settle = inner, request, settle
        self._aside, self._drains = aside, drains
        self._bytes, self._cancelled = 0, False
        # Whether it failed, and whether the provider will bill it all the same.
        self._failed, self._billed = False, True
        self._reading = False
        self._once = threading.Lock()

    @property
    def usage(self) -> Usage:
        return self._inner.usage

    @property
    def truncated(self) -> bool:
        return self._inner.truncated

    def read(self, timeout: float) -> str | None:
        """A reply is settled when it is cancelled, as every reader does once it has had enough."""
        if self._cancelled:
            return None
        self._reading = True
        try:
            return self._read(timeout)
        except TimeoutError:
            self._failed = True
            raise
        except ModelError:
            self._failed, self._billed = True, bool(self._bytes)
            raise
        finally:
            self._reading = False

    def refund(self) -> None:
        self._failed = True

    def cancel(self) -> None:
        self._cancelled = True
        if not self._once.acquire(blocking=False):
            return
        # Only hanging up wakes a reader who is waiting.
        if self._failed or self._reading or not (self._drains and self._bytes):
            self._drains = False
            self._inner.cancel()
        # Not here: the caller may be inside a transaction, or the player waiting.
        self._aside(self._finish)

    def _read(self, timeout: float) -> str | None:
        piece = self._inner.read(timeout)
        self._bytes += len((piece or "").encode(errors="replace"))
        return piece

    def _finish(self) -> None:
        end = time.monotonic() + DRAIN
        try:
            while self._drains and time.monotonic() < end and self._read(end - time.monotonic()):
                pass
        except (ModelError, TimeoutError):
            pass  # The player had what they needed.
        self._inner.cancel()
        usage = self.usage
        status: Status = "settled"
        if usage == Usage() and self._billed:
            written = -(-self._bytes // USUAL_BYTES)
            usage, status = Usage(_size(self._request, USUAL_BYTES), 0, written), "estimated"
        if self._failed or not self._bytes:
            status = "refunded"
        self._settle(status, usage)


def refund(reply: Reply) -> None:
    """Before cancelling a reply that was of no use: the player is not to pay for it."""
    if isinstance(reply, _Reply):
        reply.refund()


def _size(request: Request, bytes_a_token: int) -> int:
    texts = [*(message.content for message in request.messages), request.begun, request.schema]
    size = sum(len(text.encode(errors="replace")) for text in texts)
    return size // bytes_a_token + MESSAGE_TOKENS * (len(request.messages) + 1)
