"""Work done while the player reads or walks about."""

import logging
import threading
import time
from collections.abc import Callable

from lazzi.errors import LazziError
from lazzi.game.rehearsal import Rehearsal
from lazzi.game.voice import Voice

# Unheard openers to have ready for a move; small talk makes do with one.
READY = 3
# Seconds without a turn or a keystroke before idle work begins.
QUIET = 0.4


class Idle:
    """A thread that rehearses while nothing else is going on."""

    def __init__(self, voice: Voice | None, busy: Callable[[], bool]) -> None:
        self._voice, self._busy = voice, busy
        # That of the game which stirred last.
        self._rehearsal: Rehearsal | None = None
        self._cast: tuple[str, ...] = ()
        self._paused = self._closed = self._finished = False
        self._last = time.monotonic()
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="lazzi idle", daemon=True)
        self._thread.start()

    def stir(self, cast: tuple[str, ...], rehearsal: Rehearsal | None) -> None:
        """Something happened: give way, and look for work again once it is quiet."""
        with self._changed:
            self._cast, self._last, self._finished = cast, time.monotonic(), False
            before, self._rehearsal = self._rehearsal, rehearsal
            self._changed.notify_all()
        if before:
            before.interrupt()

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self.stir(self._cast, self._rehearsal)

    def settle(self, timeout: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._finished, timeout)

    def close(self) -> None:
        self._closed = True
        self.stir((), None)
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
        if (rehearsal := self._rehearsal) is None:
            return False
        stage = rehearsal.stage
        cues = [cue for npc in self._cast for cue in rehearsal.cues(npc, [stage.save.seed])]
        moves = [cue for cue in cues if not cue.verdict.small_talk]
        usual, more = [c for c in cues if not c.rare], ((n, moves) for n in range(2, READY + 1))
        for ready, some in ((1, moves), (1, usual), *more, (1, cues)):
            for cue in some:
                if began != self._last:
                    return True
                if rehearsal.lacks(cue, ready):
                    rehearsal.write(cue)
                    return True
                if self._voice and self._voice.prepare(cue.verdict.npc, stage.fresh(cue)[:1]):
                    return True
        return False
