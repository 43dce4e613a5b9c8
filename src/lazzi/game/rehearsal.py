"""Write openers before they are needed: in idle time, or all at once for `lazzi bake`."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace

from lazzi.errors import LazziError
from lazzi.game.speaker import Silence, Speaker, read_sentences
from lazzi.game.stage import Stage
from lazzi.game.voice import Voice
from lazzi.models import Priority, Reply, Request
from lazzi.narration import prompt
from lazzi.narration.keys import seed_of
from lazzi.narration.openers import Cue
from lazzi.narration.wording import alike
from lazzi.validation import Scene
from lazzi.world.model import TALK, Outcome, Wording

LONGEST_OPENER = 14
MOST_KEPT = 16
# A model that fails this often at one cue is not asked again until the next start.
MOST_FAILURES = 8
# Unheard openers to have ready for a move; small talk makes do with one.
READY = 3
# Seconds without a turn or a keystroke before idle work begins.
QUIET = 0.4
PATIENCE = 120
_OPPOSITE = {Outcome.ACCEPT: Outcome.REFUSE, Outcome.REFUSE: Outcome.ACCEPT}


class Rehearsal:
    def __init__(self, stage: Stage, speaker: Speaker) -> None:
        self._stage, self._speaker = stage, speaker
        self._failures: Counter[tuple[str, str]] = Counter()
        self._reply: Reply | None = None
        self._interrupted = False

    def cues(self, npc: str, seeds: Iterable[int]) -> list[Cue]:
        stage = self._stage
        return list({c.key: c for c in stage.cues.reachable(npc, stage.save.state, seeds)}.values())

    def lacks(self, cue: Cue, ready: int) -> bool:
        stage = self._stage
        return (
            stage.shelf is not None
            and self._failures[cue.verdict.npc, cue.key] < MOST_FAILURES
            and len(stage.shelf.openers(cue)) < MOST_KEPT
            and len(stage.fresh(cue)) < ready
        )

    def write(self, cue: Cue) -> None:
        """One try. Raises ModelError or TimeoutError."""
        shelf, narrator, npc = self._stage.shelf, self._stage.narrator, cue.verdict.npc
        assert shelf, "only cues that lack openers are written"
        kept, failures = shelf.openers(cue), self._failures[npc, cue.key]
        request = Request(
            prompt.messages(cue.brief),
            lane=npc,
            max_tokens=32,
            # Each failure is most likely a line it has written before.
            temperature=0.7 + 0.05 * failures,
            seed=seed_of(cue.key, len(kept), failures),
            banned_characters=prompt.NOT_SPEECH,
            priority=Priority.IDLE,
        )
        self._interrupted = False
        self._reply = reply = self._speaker.model.start(request)
        with closing(read_sentences(reply, narrator, npc, Silence(PATIENCE))) as stream:
            opener = next(stream, "")
        if self._interrupted:
            return
        if opener and not alike(opener, kept) and self._fits(cue, opener):
            shelf.add(cue, opener)
        else:
            self._failures[npc, cue.key] += 1

    def interrupt(self) -> None:
        self._interrupted = True
        if self._reply:
            self._reply.cancel()

    def _fits(self, cue: Cue, opener: str) -> bool:
        check, verdict = self._speaker.checker.validator.check, cue.verdict
        scene = Scene(self._stage.save.state, verdict, cue.brief.text)
        if self._stage.narrator.speech.length(opener) > LONGEST_OPENER or check(opener, scene):
            return False
        if verdict.outcome not in _OPPOSITE:
            return True
        # It carries the verdict if it could not be said under the opposite one.
        other = replace(verdict, outcome=_OPPOSITE[verdict.outcome], changes=(), wording=Wording())
        return bool(check(opener, replace(scene, verdict=other)))


class Idle:
    """A thread that rehearses while nothing else is going on."""

    def __init__(
        self, stage: Stage, rehearsal: Rehearsal, voice: Voice | None, busy: Callable[[], bool]
    ) -> None:
        self._stage, self._rehearsal, self._voice, self._busy = stage, rehearsal, voice, busy
        self._cast: tuple[str, ...] = ()
        self._paused = self._closed = self._finished = False
        self._last = time.monotonic()
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="lazzi idle", daemon=True)
        self._thread.start()

    def stir(self, cast: tuple[str, ...]) -> None:
        """Something happened: give way, and look for work again once it is quiet."""
        with self._changed:
            self._cast, self._last, self._finished = cast, time.monotonic(), False
            self._changed.notify_all()
        self._rehearsal.interrupt()

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self.stir(self._cast)

    def settle(self, timeout: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._finished, timeout)

    def close(self) -> None:
        self._closed = True
        self.stir(())
        self._thread.join(1)

    def _run(self) -> None:
        while not self._closed:
            with self._changed:
                began = self._last
                if self._paused or self._finished:
                    self._changed.wait()
                    continue
                if self._busy() or time.monotonic() - began < QUIET:
                    self._changed.wait(QUIET / 4)
                    continue
            try:
                worked = self._work(began)
            except (LazziError, TimeoutError) as error:
                logging.getLogger("lazzi").info("Rehearsal stops until the next turn: %s", error)
                worked = False
            with self._changed:
                self._finished = not worked and began == self._last
                self._changed.notify_all()

    def _work(self, began: float) -> bool:
        """The one most useful thing: every move gets an opener before any gets a second."""
        stage, rehearsal = self._stage, self._rehearsal
        cues = [cue for npc in self._cast for cue in rehearsal.cues(npc, [stage.save.seed])]
        moves = [cue for cue in cues if cue.verdict.move != TALK]
        for ready, some in ((1, moves), (1, cues), *((n, moves) for n in range(2, READY + 1))):
            for cue in some:
                if began != self._last:
                    return True
                if rehearsal.lacks(cue, ready):
                    rehearsal.write(cue)
                    return True
                if self._voice and self._voice.prepare(cue.verdict.npc, stage.fresh(cue)[:1]):
                    return True
        return False
