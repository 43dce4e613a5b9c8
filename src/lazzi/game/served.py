"""A save on a server: other processes write it too, and other sessions may share its world."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from rpds import HashTrieMap

from lazzi.errors import SaveError
from lazzi.game.fit import misfits
from lazzi.game.fold import Beyond, Fold, Step
from lazzi.game.played import Played
from lazzi.game.records import read_changes, written
from lazzi.game.save import Save
from lazzi.game.snapshot import KEPT, restore, snapshot
from lazzi.rules.state import State
from lazzi.store.batch import Batch, BatchedLog
from lazzi.store.batcher import Batcher, Later
from lazzi.store.log import Log, Record
from lazzi.world.model import Assign, World

T = TypeVar("T")
# The fewest records between snapshots: about a dozen turns.
SNAPSHOT_EVERY = 40
# More records than this are read aside, so that other sessions do not wait.
LONG_READ = 1000
# Held in memory beyond twice those in a snapshot, before it is loaded to be rid of the rest.
SPARE_TURNS = 80
# No turn's id can begin with a control character.
RECEIPT = "\x01"


class ServedSave(Save):
    """Use it only in a job of the batcher, after `join` and `catch_up`."""

    _log: BatchedLog
    served = True

    def __init__(self, batcher: Batcher, batch: Batch, name: str, world: World) -> None:
        super().__init__(BatchedLog(batch, name), world)
        self._batcher, self._database, self.join = batcher, batch.database, self._log.join
        self._stale, self._snapped = True, 0
        self._read_aside: tuple[Fold, Log] | None = None
        # The shared world's revision that `state` shows.
        self._revision = -1

    def catch_up(self) -> None:
        """Take in what other processes and sessions have done."""
        log = self._log
        self._batcher.after(self._settled)
        try:
            if (
                self._stale
                or (log.behind and not self._read_on())
                or (
                    self._snap_if_due()
                    and len(self.fold.turns) > 2 * self._snapshot_turns + SPARE_TURNS
                )
            ):
                self._load()
            self._see_shared()
        except SaveError:
            self._stale = True
            raise

    def find(self, id: str) -> Played | None:
        if id not in self.fold.turns and not self.fold.whole and self._log.find([id]):
            self._widen()
        return super().find(id)

    def undoable(self) -> Step:
        if self.fold.depth and not self.fold.steps:
            self._widen()
        return super().undoable()

    def then(self, callback: Callable[[bool], None]) -> None:
        if self._batcher.inside:
            self._batcher.after(callback)
        else:
            callback(True)

    def receipt(self, id: str) -> Record | None:
        """What was noted under this id for a command that is no turn."""
        return next(iter(self._log.find([RECEIPT + id])), None)

    def note(self, id: str, text: str | None, **receipt: object) -> None:
        """`text` stands outside the chain, so that it can be erased."""
        self._log.append([Record({"kind": "receipt", "id": RECEIPT + id, **receipt}, text)])

    def alone(self, work: Callable[[], T]) -> T:
        if self._batcher.inside:
            return work()

        def job(batch: Batch) -> T:
            if not self.join(batch):
                raise SaveError(f'The save "{self.name}" was erased or replaced meanwhile.')
            self.catch_up()
            return work()

        return self._batcher.submit(self.name, None, job).result()

    def _commit(self, first: Record, *more: Record) -> None:
        shared, state, logged = self._log.shared, self.state, self.fold.state
        if shared is None:
            super()._commit(first, *more)
            return
        # So that this log replays by itself, it is told what other sessions have changed.
        if state.world != logged.world:
            keys = sorted({*state.world, *logged.world})
            changes = [
                Assign(key, state.get(key)) for key in keys if state.get(key) != logged.get(key)
            ]
            sync = {"kind": "sync", "revision": shared.revision, "changes": written(changes)}
            super()._commit(Record(sync))
        after = state.after(read_changes(first.body)) if "changes" in first.body else state
        if after.world == state.world:
            super()._commit(first, *more)
            return
        super()._commit(Record(first.body | {"revision": shared.revision + 1}, first.text), *more)
        shared.change(dict(after.world.items()))
        self._revision = shared.revision

    def _write(self, records: Sequence[Record]) -> None:
        # If a record is staged but cannot be applied, memory no longer matches the log.
        self._stale = True
        super()._write(records)
        self._stale = False

    def _settled(self, committed: bool) -> None:
        self._stale |= not committed

    def _see_shared(self) -> None:
        shared = self._log.shared
        if shared and shared.revision != self._revision:
            state = replace(self.fold.state, world=HashTrieMap(shared.state))
            if faults := misfits(self.world, State(state.opening, state.world, HashTrieMap())):
                raise SaveError(
                    f'The shared world "{self.fold.shared}" no longer fits this world: {faults}. '
                    "Put those back in the world."
                )
            self.state, self._revision = state, shared.revision

    def _read_on(self) -> bool:
        """False if that is not enough: the log was rewound, or reaches back too far."""
        if not 0 <= self._log.behind <= LONG_READ:
            return False
        self._stale = True
        try:
            records = self._log.read_on() if self._log.behind else []
            for record in records:
                self.fold.apply(record)
        except (Beyond, SaveError):
            return False
        self._take(self.fold)
        self._stale, self._revision = False, -1
        return True

    def _load(self) -> None:
        log, self._stale = self._log, True
        if log.head.length > SNAPSHOT_EVERY and not self._read_aside:
            fold = restore(self.world, log.resume(), log.find)
            if fold:
                self.fold, self._snapped = fold, log.count
                if self._read_on():
                    self._snap_if_due()
                    return
        self._load_whole()

    def _widen(self) -> None:
        self._load_whole()
        self._see_shared()

    def _load_whole(self) -> None:
        log, (aside, self._read_aside) = self._log, (self._read_aside, None)
        if aside:
            self.fold, self._stale = aside[0], True
            log.go_on_from(aside[1].count, aside[1].hash)
        if not (aside and self._read_on()):
            if log.head.length > LONG_READ and not aside:
                raise Later(self._read_whole)
            self._stale = True
            self._take(Fold(self.world, log.read()))
            self._stale, self._revision = False, -1
        self._snapped = 0
        self._snap_if_due()

    def _read_whole(self) -> None:
        if self._read_aside is None:
            log = Log(self._database, self.name)
            self._read_aside = Fold(self.world, log.read()), log

    @property
    def _snapshot_turns(self) -> int:
        """About the most turns that a snapshot holds."""
        return KEPT * len(self.fold.talks)

    def _snap_if_due(self) -> bool:
        # With a large cast a snapshot is large. It is taken as much less often.
        every = max(SNAPSHOT_EVERY, min(self._snapshot_turns, LONG_READ // 2))
        if due := self._log.count - self._snapped >= every:
            self._log.keep(snapshot(self.fold))
            self._snapped = self._log.count
        return due
