"""A game in progress: its state and its turns, changed only once the log has them."""

import json
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from lazzi.errors import CommandError, SaveError
from lazzi.game.fit import check_fit, misfits
from lazzi.game.fold import Fold, Step, barred_undo
from lazzi.game.played import RECENT, Past, Played
from lazzi.game.records import FORMAT, written, written_verdict
from lazzi.game.turn import Sentence
from lazzi.rules.state import Change
from lazzi.rules.verdict import Verdict
from lazzi.store.log import Log, Record
from lazzi.world.model import KNOWS, Outcome, World

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Telling:
    """A verdict and how it came about, ready to be logged."""

    id: str
    verdict: Verdict
    # The verdict to put into words, which under `talk` may be a preview.
    worded: Verdict
    text: str = ""
    sent: tuple[str, ...] = ()
    present: tuple[str, ...] = ()


class Save:
    """`open` it before use. One game at a time may write to it."""

    served = False

    def __init__(self, log: Log, world: World) -> None:
        self.name, self._log, self.world = log.name, log, world
        self.fold = Fold(world)
        self.state = self.fold.state
        # Whether the database holds this version of the world already.
        self._kept = False
        self._lock = threading.RLock()

    def open(self, seed: int | None, shared: str | None = None) -> Self:
        """Read the log, or begin it. A save keeps its seed, so that reloading never rolls again."""
        if records := self._log.read():
            self._take(Fold(self.world, records))
        else:
            seed = secrets.randbits(63) if seed is None else seed
            start = {"kind": "start", "format": FORMAT, "seed": seed}
            self._commit(Record(start | ({"shared": shared} if shared else {})))
        return self

    @property
    def seed(self) -> int:
        return self.fold.seed

    @property
    def length(self) -> int:
        """In records."""
        return self._log.count

    @property
    def last(self) -> Played | None:
        """The turn of the last step, if that step was one."""
        turns = self.fold.steps[-1].turns if self.fold.steps else []
        return turns[0] if turns and turns[0].sent[0] != "bark" else None

    @property
    def learnt(self) -> list[str]:
        """The ids of the lore in the journal, in the order of learning."""
        return [key.removeprefix(KNOWS) for key in tuple(self.fold.learnt) if self.state.get(key)]

    def find(self, id: str) -> Played | None:
        return self.fold.turns.get(id)

    def past(self, npc: str, count: int | None = None) -> Past:
        """All of this character's turns, or the first `count`."""
        turns, talked = self.fold.talks.get(npc, []), self.fold.talked.get(npc, 0)
        count = talked if count is None else count
        end = max(0, len(turns) - (talked - count))
        return Past(count, tuple(turns[max(0, end - RECENT) : end]))

    def then(self, callback: Callable[[bool], None]) -> None:
        """Call back once all that was written so far is committed, or has failed to be."""
        callback(True)

    def turn(self, telling: Telling, locale: str) -> Played:
        return self._play(telling, {"kind": "turn", "locale": locale})

    def proposed(
        self, id: str, verdict: Verdict, text: str, locale: str, tale: dict[str, Any]
    ) -> Played:
        telling = Telling(id, verdict, verdict, text)
        return self._play(telling, {"kind": "turn", "locale": locale, "tale": tale})

    def aside(self, id: str, aside: dict[str, Any], changes: tuple[Change, ...]) -> None:
        """End a turn with what followed its narration. The changes are the seeds it planted."""
        body = {"kind": "aside", "id": id, "changes": written(changes)}
        self._commit(Record(body, json.dumps(aside, ensure_ascii=False)), *_spoken(id, (), True))

    def edit(
        self, do: str, asked: dict[str, Any], changes: tuple[Change, ...], name: str | None
    ) -> None:
        body = {"kind": "edit", "do": do, "asked": asked, "changes": written(changes)}
        self._commit(Record(body | ({} if name is None else {"named": True}), name))

    def say(self, telling: Telling, locale: str, order: str) -> Played:
        # The game's words may name the player, so they too stand outside the chain.
        ordered = Record({"kind": "order", "id": telling.id}, order)
        return self._play(telling, {"kind": "say", "locale": locale}, ordered)

    def heard(self, telling: Telling, locale: str, line: Sequence[Sentence]) -> Played:
        words = _spoken(telling.id, line, True)
        return self._play(telling, {"kind": "heard", "locale": locale}, *words)

    def bark(self, telling: Telling, locale: str, now: float, after: Played | None) -> Played:
        body = {"kind": "bark", "locale": locale, "at": now, "after": after and after.id}
        return self._play(telling, body)

    def retell(self, id: str, played: Played) -> Played:
        self._commit(Record({"kind": "retell", "id": id, "of": played.id}))
        return self.fold.turns[id]

    def event(self, name: str, changes: tuple[Change, ...]) -> None:
        self._commit(Record({"kind": "event", "name": name, "changes": written(changes)}))

    def visit(self, npc: str, changes: tuple[Change, ...]) -> None:
        self._commit(Record({"kind": "visit", "npc": npc, "changes": written(changes)}))

    def set(self, changes: tuple[Change, ...], name: str | None) -> None:
        named = {} if name is None else {"named": True}
        self._commit(Record({"kind": "set", "changes": written(changes), **named}, name))

    def keep(self, record: Record) -> None:
        """A record that changes no state. Any thread may call it."""
        self.alone(lambda: self._commit(record))

    def undoable(self) -> Step:
        """What `undo` would take back."""
        if not self.fold.steps:
            raise CommandError("There is nothing to undo.")
        step = self.fold.steps[-1]
        if step.seen:
            raise CommandError("That changed the shared world, where others may have seen it.")
        if bar := barred_undo(self.world, self.state, step):
            raise CommandError(bar)
        if self.fold.edited and (faults := misfits(self.world, step.before)):
            raise CommandError(
                f"The world has been edited since, and that state no longer fits: {faults}."
            )
        return step

    def undo(self) -> None:
        self._commit(Record({"kind": "undo"}))

    def spoke(self, id: str, segments: Sequence[Sentence], done: bool) -> list[Sentence] | None:
        """Store a turn's next words. If it has been ended meanwhile, return all that it said."""

        def store() -> list[Sentence] | None:
            played = self.find(id)
            if played is None:
                raise SaveError(f'The turn "{id}" is no longer in the save.')
            if played.done or (played.undone and segments):
                return played.segments
            self._write(_spoken(id, segments, done))
            return None

        return self.alone(store)

    def alone(self, work: Callable[[], T]) -> T:
        with self._lock:
            return work()

    def _take(self, fold: Fold) -> None:
        """Go on from what the log says, if that fits this version of the world."""
        self._kept = fold.version == self.world.version
        if not self._kept:
            check_fit(self.name, self.world, fold.state, self._log.world_source(fold.version))
        self.fold, self.state = fold, fold.state

    def _play(self, telling: Telling, body: dict[str, Any], *more: Record) -> Played:
        verdict, worded = telling.verdict, telling.worded
        body = {"kind": "", "id": telling.id, **written_verdict(verdict), **body}
        body["suggest"] = None if worded is verdict else worded.move
        body["offered"] = worded.outcome is Outcome.OFFER
        if telling.sent and telling.sent != (verdict.npc, verdict.move):
            body["sent"] = telling.sent
        if telling.present:
            body["present"] = telling.present
        self._commit(Record(body, telling.text), *more)
        played = self.fold.turns[telling.id]
        played.verdict = verdict
        return played

    def _commit(self, first: Record, *more: Record) -> None:
        with self._lock:
            self._write([Record(first.body | {"world": self.world.version}, first.text), *more])
            self.state = self.fold.state

    def _write(self, records: Sequence[Record]) -> None:
        world = self.world
        self._log.append(records, None if self._kept else (world.version, world.source))
        self._kept = True
        for record in records:
            self.fold.apply(record)


def _spoken(id: str, segments: Sequence[Sentence], done: bool) -> list[Record]:
    records = [
        Record(
            {
                "kind": "action" if each.kind == "action" else "sentence",
                "id": id,
                "source": each.source,
                "emotion": each.emotion,
                **({"line": each.line} if each.line else {}),
            },
            str(each),
        )
        for each in segments
    ]
    return records + [Record({"kind": "done", "id": id})] * done
