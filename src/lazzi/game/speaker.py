"""Get a reply from the model, one checked sentence at a time, and never past the deadline."""

import logging
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from lazzi.errors import ModelError
from lazzi.game.checker import Checker
from lazzi.game.stage import Setting, Stage
from lazzi.game.turn import Mouth, Sentence
from lazzi.models import Model, Priority, Reply
from lazzi.narration.brief import Narrator
from lazzi.narration.lengths import SHORT
from lazzi.narration.sentences import Cutter, action_in, plain, unwrap
from lazzi.narration.wording import alike
from lazzi.validation import Scene

# Text that runs this long without a sentence's end is babble.
LONGEST_SENTENCE = 500
MOST_ACTIONS = 2
# Seconds in which a sentence that was written during the typing will have come.
DRAFT_WAIT = 0.05


class Silence:
    """The time left before an authored line must be spoken."""

    def __init__(self, seconds: float, first: float | None = None) -> None:
        self._seconds = seconds
        self._end = time.monotonic() + (first or seconds)

    def broken(self) -> None:
        self._end = time.monotonic() + self._seconds

    def left(self) -> float:
        left = self._end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return left


class _Ahead:
    """A reply's segments, of which the validator may ask to see the next."""

    def __init__(self, stream: Iterator[str]) -> None:
        self._stream = stream
        self.peeked = ""

    def __iter__(self) -> Iterator[str]:
        while segment := self.peeked or next(self._stream, ""):
            self.peeked = ""
            yield segment

    def peek(self) -> str:
        self.peeked = self.peeked or next(self._stream, "")
        return "" if action_in(self.peeked) else plain(self.peeked)


class Speaker:
    def __init__(self, stage: Stage, model: Model, checker: Checker, deadline: float) -> None:
        self._stage, self.model, self.checker, self._deadline = stage, model, checker, deadline
        self._last_problem = ""
        # Whether the last thing the model did was miss a deadline.
        self.stalled = False

    def speak(
        self,
        mouth: Mouth,
        setting: Setting,
        move: str,
        priority: Priority,
        silence: Silence,
        drafted: bool,
    ) -> bool:
        """Whether the reply came to its own end. If not, an authored line must finish it.

        If it was `drafted` without an opener, one is spoken only where that draft is not ready.
        """

        def ends(attempt: int, silence: Silence) -> bool:
            silence.left()
            begun = [segment.written for segment in mouth.segments]
            request = self._stage.request(setting, begun, priority, attempt)
            mouth.turn.workings.asked(request)
            reply = self.model.start(replace(request, turn=mouth.turn.id))
            mouth.on_cancel(reply.cancel)
            return self._relay(reply, mouth, setting, move, silence) or mouth.turn.cancelled

        ended, tried = False, 0
        try:
            if drafted:
                with _unless_begun(mouth):
                    ended, tried = ends(0, Silence(self._deadline, DRAFT_WAIT)), 1
            if not ended and (mouth.segments or self._opens(mouth, setting, move)):
                silence.broken()
            if ended or any(ends(attempt, silence) for attempt in range(tried, 2)):
                self._last_problem = ""
                return True
        except TimeoutError:
            self.stalled = True
            self.report(f"The model said nothing for {self._deadline:g} s.")
        except ModelError as error:
            self.report(str(error))
        return False

    def _opens(self, mouth: Mouth, setting: Setting, move: str) -> bool:
        emotion = self._stage.narrator.wordings.emotion(setting.scene.verdict)
        for opener in setting.openers:
            if not self._held(opener, mouth, setting.scene, move):
                mouth.say([Sentence(plain(opener), "rehearsed", emotion=emotion)])
                return True
        return False

    def _relay(
        self, reply: Reply, mouth: Mouth, setting: Setting, move: str, silence: Silence
    ) -> bool:
        narrator = self._stage.narrator
        verdict, wordings = setting.scene.verdict, narrator.wordings
        after, actions = setting.scene.state.after(verdict.changes), 0
        stream = read_sentences(reply, narrator, verdict.npc, silence, self.model.local)
        with closing(stream):
            segments = _Ahead(stream)
            # Those that passed on the strength of the next, and are spoken only if it passes too.
            waiting: list[Sentence] = []
            for segment in segments:
                actions += bool(action_in(segment))
                sentence = Sentence.of(segment, "model", wordings.emotion(verdict))
                if actions > MOST_ACTIONS:
                    break
                repeats = alike(sentence, [*mouth.segments, *waiting])
                if repeats and not waiting:
                    continue
                if repeats or (not mouth.said and alike(sentence, setting.stale)):
                    return False
                said = tuple(map(str, [*mouth.said, *waiting]))
                acts = sentence.kind == "action"
                scene = replace(setting.scene, said=said, action=acts, following=segments.peek)
                if len(sentence) > LONGEST_SENTENCE or self._held(
                    str(sentence), mouth, scene, move
                ):
                    # A long reply that has said as much as a short one can end here.
                    return SHORT.enough(mouth.said, narrator.speech)
                waiting.append(sentence)
                if segments.peeked:
                    continue
                mouth.say(waiting)
                waiting = []
                silence.broken()
                self.stalled = False
                # A fact that must be said may take the reply to its full length.
                unfinished = verdict.wording.tells and len(mouth.said) < narrator.lengths.sentences
                if narrator.lengths.enough(mouth.said, narrator.speech) and (
                    not unfinished or wordings.complete(verdict, after, mouth.said)
                ):
                    break
        return bool(mouth.said)

    def _held(self, sentence: str, mouth: Mouth, scene: Scene, move: str) -> bool:
        reasons = self.checker.check(sentence, scene, move, self._stage.save.seed)
        return mouth.turn.workings.holds(sentence, reasons)

    def report(self, problem: str) -> None:
        """Once, not on every turn for as long as a server is down."""
        if problem != self._last_problem:
            logging.getLogger("lazzi").warning("%s An authored line is spoken.", problem)
        self._last_problem = problem


@contextmanager
def _unless_begun(mouth: Mouth) -> Iterator[None]:
    """A draft that is late or broken is no failure while an opener can still take its place."""
    try:
        yield
    except (TimeoutError, ModelError):
        if mouth.segments:
            raise


def read_sentences(
    reply: Reply, narrator: Narrator, npc: str, silence: Silence, eager: bool = False
) -> Generator[str, None, None]:
    """Closing this stops the model."""
    cutter = Cutter(narrator.speech.abbreviations, eager)
    name = narrator.world.characters[npc].name.get(narrator.locale)

    def whole() -> Iterator[str]:
        while (piece := reply.read(silence.left())) is not None:
            yield from cutter.feed(piece)
            if len(cutter.pending) > LONGEST_SENTENCE:
                raise ModelError("The model ran on without ending a sentence.")
        yield from cutter.finish(reply.truncated)

    try:
        yield from filter(None, (unwrap(sentence, name) for sentence in whole()))
    finally:
        reply.cancel()
