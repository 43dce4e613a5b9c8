"""A turn as a game sees it: the verdict at once, and the words as they come."""

import threading
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, Self

from lazzi.errors import LazziError
from lazzi.game.workings import Workings
from lazzi.narration.sentences import action_in
from lazzi.rules.verdict import Verdict
from lazzi.world.model import Line

if TYPE_CHECKING:
    from lazzi.game.campaign.beat import Beat

Source = Literal["model", "rehearsed", "authored"]
Kind = Literal["speech", "action"]
Clip = Future[bytes | None]


class Sentence(str):
    """Checked text. An action, such as "shrugs", is shown but never voiced."""

    source: Source
    kind: Kind
    emotion: str
    # The id of the authored line that it is part of, if that is spoken whole.
    line: str

    def __new__(
        cls,
        text: str,
        source: Source = "authored",
        kind: Kind = "speech",
        emotion: str = "neutral",
        line: str = "",
    ) -> Self:
        sentence = super().__new__(cls, text)
        sentence.source, sentence.kind = source, kind
        sentence.emotion, sentence.line = emotion, line
        return sentence

    @classmethod
    def of(cls, segment: str, source: Source, emotion: str) -> Self:
        """From one of the cutter's segments, which may be an authored line with tags of its own."""
        action, tags = action_in(segment), segment if isinstance(segment, Line) else Line()
        kind: Kind = "action" if action else "speech"
        return cls(action or str(segment), source, kind, tags.emotion or emotion, tags.id)

    @property
    def written(self) -> str:
        return f"*{self}*" if self.kind == "action" else str(self)


def speech_in(segments: Iterable[Sentence]) -> tuple[Sentence, ...]:
    return tuple(segment for segment in segments if segment.kind == "speech")


class Turn:
    """`suggest` is the move that the text asked for; `offered` says that it could succeed."""

    def __init__(
        self, id: str, verdict: Verdict, suggest: str | None, offered: bool, joiner: str
    ) -> None:
        self.id, self.verdict, self.suggest, self.offered = id, verdict, suggest, offered
        self.cancelled = self.done = False
        # What others in the scene put in, each after the one before.
        self.barks: list[Turn] = []
        # In a campaign: the check, the die's proof and what happened.
        self.beat: Beat | None = None
        # Set on a turn whose verdict is yet to come.
        self.decided: Future[None] | None = None
        self.workings = Workings()
        self._joiner = joiner
        self._said: list[tuple[Sentence, Clip | None]] = []
        self._error: LazziError | None = None
        self._changed = threading.Condition()
        self._stop: Callable[[], None] | None = None
        self._listeners: list[Callable[[], None]] = []

    def ready(self) -> Self:
        """Wait for the verdict, which only a game master's turn can be without."""
        if self.decided:
            self.decided.result()
        return self

    def sentences(self) -> Iterator[Sentence]:
        """From the first, waiting for each. Raises StoreError if one could not be saved."""
        return (segment for segment in self.segments() if segment.kind == "speech")

    def segments(self) -> Iterator[Sentence]:
        """Like `sentences`, with the actions among them."""
        return (segment for segment, _ in self._spoken())

    def audio(self) -> Iterator[tuple[int, bytes]]:
        """Each sentence's number and its WAV, if the game was opened with a voice."""
        clips = (clip for segment, clip in self._spoken() if segment.kind == "speech")
        for index, clip in enumerate(clips):
            if clip and not self.cancelled and (wav := clip.result()) and not self.cancelled:
                yield index, wav

    def text(self) -> str:
        """The whole reply, once it is done."""
        return self._joiner.join(self.sentences())

    def __aiter__(self) -> AsyncIterator[Sentence]:
        return (segment async for segment in self.stream() if segment.kind == "speech")

    async def stream(self) -> AsyncIterator[Sentence]:
        """`segments` for asyncio."""
        import asyncio

        loop, changed, index = asyncio.get_running_loop(), asyncio.Event(), 0

        # No thread waits, so any number of readers leave the loop's pool free for verdicts.
        def wake() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(changed.set)

        self._listeners.append(wake)
        while not self.done or index < len(self._said):
            if index < len(self._said):
                yield self._said[index][0]
                index += 1
            else:
                await changed.wait()
                changed.clear()
        if self._error:
            raise self._error

    def cancel(self) -> None:
        """Stop the words. The verdict stands."""
        with self._changed:
            self.cancelled = True
            if self._stop:
                self._stop()
            self._notify()

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the words are at an end."""
        with self._changed:
            return self._changed.wait_for(lambda: self.done, timeout)

    def _notify(self) -> None:
        self._changed.notify_all()
        for listener in self._listeners:
            listener()

    def _spoken(self) -> Iterator[tuple[Sentence, Clip | None]]:
        index = 0
        while True:
            with self._changed:
                while index == len(self._said) and not self.done:
                    self._changed.wait()
                if index == len(self._said):
                    break
            yield self._said[index]
            index += 1
        if self._error:
            raise self._error


class Mouth:
    """The speaking side of a Turn. Every sentence is stored before the game can see it."""

    def __init__(
        self,
        turn: Turn,
        store: Callable[[Sequence[Sentence], bool], Sequence[Sentence] | None],
        voice: Callable[[str, Callable[[], bool]], Clip] | None,
    ) -> None:
        self.turn, self._store, self._voice = turn, store, voice

    @property
    def segments(self) -> tuple[Sentence, ...]:
        return tuple(segment for segment, _ in self.turn._said)

    @property
    def said(self) -> tuple[Sentence, ...]:
        return speech_in(self.segments)

    def on_cancel(self, stop: Callable[[], None]) -> None:
        with self.turn._changed:
            self.turn._stop = stop
            if self.turn.cancelled:
                stop()

    def say(self, sentences: Sequence[Sentence], *, done: bool = False) -> None:
        # Not under the turn's lock: storing may wait for a command that cancels this turn.
        sentences = () if self.turn.cancelled else sentences
        if not (sentences or done):
            return
        ended = self._store(sentences, done)
        for sentence in sentences:
            self.turn.workings.mark(sentence.source)
        self.show(sentences if ended is None else ended[len(self.segments) :])
        if ended is not None:
            self.turn.cancel()

    def show(self, sentences: Sequence[Sentence]) -> None:
        """Hand over sentences that are stored already."""
        turn, voice = self.turn, self._voice
        with turn._changed:
            turn._said += [
                (s, voice(s, lambda: turn.cancelled) if voice and s.kind == "speech" else None)
                for s in sentences
            ]
            turn._notify()

    def close(self, error: LazziError | None = None) -> None:
        with self.turn._changed:
            self.turn._error, self.turn.done, self.turn._stop = error, True, None
            self.turn._notify()
