"""What a game is given to speak with. Whatever cannot load is reported and done without."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from lazzi.errors import LazziError
from lazzi.game.inputs import check_name
from lazzi.game.voice import Voice
from lazzi.ledger.prices import Prices
from lazzi.memory.indexer import Indexer
from lazzi.models import Model
from lazzi.models.images import Painter
from lazzi.models.speech import Speech
from lazzi.narration.brief import Narrator
from lazzi.validation import ContentHook, Validator

T = TypeVar("T")
# Where seats are few, one player must not take them all. A turn and its barks fit.
MOST_HELD = 6
# The longest silences. A game master writes a whole turn, and may have a long story to read first.
DEADLINE, MASTER_DEADLINE = 10.0, 60.0


class Seats:
    """Counts the replies that the model is writing, for all games together."""

    def __init__(self, most: int | None = None) -> None:
        self.most, self.taken, self.refused = most, 0, 0
        self._lock = threading.Lock()

    @property
    def full(self) -> bool:
        return self.most is not None and self.taken >= self.most

    def take(self, held: int) -> bool:
        """For a game that has `held` seats already."""
        with self._lock:
            free = self.most is None or (not self.full and held < MOST_HELD)
            self.taken, self.refused = self.taken + free, self.refused + (not free)
            return free

    def leave(self) -> None:
        with self._lock:
            self.taken -= 1


@dataclass(frozen=True, slots=True)
class Means:
    model: Model | None = None
    # Names the model in the cache of openers; with no name they are not kept on disk.
    name: str = ""
    speech: Speech | None = None
    deadline: float = DEADLINE
    # None: only if the model is local.
    rehearse: bool | None = None
    content_hook: ContentHook | None = None
    seats: Seats = field(default_factory=Seats)
    indexer: Indexer = field(default_factory=Indexer)
    prices: Prices | None = None
    # What the ledger and the price table call the model.
    billed_as: str = "default"
    painter: Painter | None = None
    master_deadline: float = MASTER_DEADLINE

    def close(self) -> None:
        self.indexer.close()
        if self.model:
            self.model.close()
        if self.speech:
            self.speech.close()
        if self.painter:
            self.painter.close()


def billed_name(given: str | Path | Model, name: str | None, prices: Prices | None) -> str:
    """Never a server's URL, which may hold a password. The table must have a price for it."""
    local = Path(given).name if isinstance(given, str | Path) and "://" not in str(given) else ""
    billed_as = check_name("model's name", name or local or "default")
    if prices and str(given).strip().lower() != "none":
        prices.rate(billed_as)
    return billed_as


@dataclass(slots=True)
class Loaded:
    # None if the model's words cannot be used.
    validator: Validator | None = None
    voice: Voice | None = None
    notices: list[str] = field(default_factory=list)

    def tried(self, load: Callable[[], object], otherwise: str) -> bool:
        try:
            load()
        except LazziError as error:
            self.notices.append(f"{error} {otherwise}")
            logging.getLogger("lazzi").warning("%s", self.notices[-1])
            return False
        return True


def load_means(means: Means, narrator: Narrator, cast: Sequence[str]) -> Loaded:
    """The model, the validator and the voice load side by side."""
    world, locale, loaded, voicing = narrator.world, narrator.locale, Loaded(), None
    if means.speech:
        voice = Voice(means.speech, world, locale, means.speech.local or bool(means.rehearse))
        voicing = meanwhile(lambda: voice.load(cast))
    listening = meanwhile(narrator.listener.load) if narrator.listener.needed else None
    if model := means.model:
        validator = Validator(world, locale, content_hook=means.content_hook)
        checking = meanwhile(validator.load)
        # A server that is down may come back.
        usable = loaded.tried(model.load, "Authored lines are spoken.") or not model.local
        if usable and loaded.tried(checking.result, "Authored lines are spoken."):
            loaded.validator = validator
        else:
            model.close()
    if listening:
        loaded.tried(listening.result, "Spoken moves must be picked from the menu.")
    if voicing and loaded.tried(voicing.result, "The game goes on without sound."):
        loaded.voice = voice
    return loaded


def meanwhile(work: Callable[[], T]) -> Future[T]:
    """Not an executor, whose threads would keep Ctrl-C waiting for a download to end."""
    future: Future[T] = Future()
    # So that one waiter who gives up cannot cancel it for the rest.
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
