"""A game in progress: its state and its turns, changed only once the log has them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lazzi.errors import CommandError, StoreError
from lazzi.game.fit import check_fit, misfits
from lazzi.game.played import RECENT, Past, Played
from lazzi.game.records import FORMAT, read_changes, read_verdict, written, written_verdict
from lazzi.game.turn import Sentence
from lazzi.rules.state import Change, State
from lazzi.rules.verdict import Verdict
from lazzi.store.log import Log, Record
from lazzi.world.model import KNOWS, NAME, Assign, Outcome, World


@dataclass(slots=True)
class Step:
    """What one undo takes back: a command, with the visits and barks that followed it."""

    before: State
    turns: list[Played] = field(default_factory=list)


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
    def __init__(self, log: Log, world: World, seed: int | None) -> None:
        """A save that exists keeps its own seed, so that reloading never rolls again."""
        self.name, self._log, self._world = log.name, log, world
        self.state = State.start(world)
        self.seed = secrets.randbits(63) if seed is None else seed
        self.turns: dict[str, Played] = {}
        self.talks: dict[str, list[Played]] = {}
        self.steps: list[Step] = []
        # For each character's bark: the time, and the number of steps, when it was last spoken.
        self.barked: dict[tuple[str, str], list[tuple[float, int]]] = {}
        self._learnt: dict[str, None] = {}
        self._version, self._edited = world.version, False
        records = log.read()
        for record in records:
            self._apply(record)
        self._kept = bool(records) and self._version == world.version
        if not records:
            self._commit(Record({"kind": "start", "format": FORMAT, "seed": self.seed}))
        elif not self._kept:
            check_fit(self.name, world, self.state, log.world_source(self._version))

    @property
    def last(self) -> Played | None:
        """The turn of the last step, if that step was one."""
        turns = self.steps[-1].turns if self.steps else []
        return turns[0] if turns and turns[0].sent[0] != "bark" else None

    @property
    def learnt(self) -> list[str]:
        """The ids of the lore in the journal, in the order of learning."""
        return [key.removeprefix(KNOWS) for key in tuple(self._learnt) if self.state.get(key)]

    def past(self, npc: str, count: int | None = None) -> Past:
        """All of this character's turns, or the first `count`."""
        turns = self.talks.get(npc, [])
        count = len(turns) if count is None else count
        return Past(count, tuple(turns[max(0, count - RECENT) : count]))

    def turn(self, telling: Telling, locale: str) -> Played:
        return self._play(telling, {"kind": "turn", "locale": locale})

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
        return self.turns[id]

    def event(self, name: str, changes: tuple[Change, ...]) -> None:
        self._commit(Record({"kind": "event", "name": name, "changes": written(changes)}))

    def visit(self, npc: str, changes: tuple[Change, ...]) -> None:
        self._commit(Record({"kind": "visit", "npc": npc, "changes": written(changes)}))

    def set(self, changes: tuple[Change, ...], name: str | None) -> None:
        named = {} if name is None else {"named": True}
        self._commit(Record({"kind": "set", "changes": written(changes), **named}, name))

    def undo(self) -> None:
        if not self.steps:
            raise CommandError("There is nothing to undo.")
        if self._edited and (faults := misfits(self._world, self.steps[-1].before)):
            raise CommandError(
                f"The world has been edited since, and that state no longer fits: {faults}."
            )
        self._commit(Record({"kind": "undo"}))

    def spoke(self, played: Played, segments: Sequence[Sentence], done: bool) -> None:
        records = _spoken(played.id, segments, done)
        self._log.append(records)
        for record in records:
            self._apply(record)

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
        self.turns[telling.id].verdict = verdict
        return self.turns[telling.id]

    def _commit(self, first: Record, *more: Record) -> None:
        world = self._world
        records = [Record(first.body | {"world": world.version}, first.text), *more]
        self._log.append(records, None if self._kept else (world.version, world.source))
        self._kept = True
        for record in records:
            self._apply(record)

    def _apply(self, record: Record) -> None:
        body = record.body
        self._version = body.get("world", self._version)
        self._edited |= self._version != self._world.version
        match kind := body["kind"]:
            case "start" if body["format"] == FORMAT:
                self.seed = body["seed"]
            case "turn" | "say" | "heard" | "bark" | "event" | "set" | "visit":
                if kind not in ("bark", "visit"):
                    self.steps.append(Step(self.state))
                if "id" in body:
                    self._played(record)
                named = [Assign(NAME, record.text or 0)] * ("named" in body)
                self._change([*read_changes(body), *named])
            case "retell":
                first = self.turns[body["of"]]
                fresh: dict[str, Any] = {"segments": [], "barks": [], "takes": [], "done": False}
                take = replace(first, id=body["id"], sent=(kind, first.id), of=first, **fresh)
                first.takes.append(take)
                self.turns[take.id] = take
            case "undo":
                self._take_back(self.steps.pop())
            case "order":
                self.turns[body["id"]].order = record.text
            case "sentence" | "action":
                if record.text:
                    tags = {key: body[key] for key in ("source", "emotion", "line") if key in body}
                    segment = Sentence(record.text, **tags)
                    segment.kind = "action" if kind == "action" else "speech"
                    self.turns[body["id"]].segments.append(segment)
            case "done":
                self.turns[body["id"]].done = True
            case _:
                raise StoreError(f'A newer lazzi wrote the save "{self.name}". Upgrade to open it.')

    def _change(self, changes: Sequence[Change]) -> None:
        for key in (change.key for change in changes if isinstance(change, Assign)):
            if key.startswith(KNOWS) and not self.state.get(key):
                self._learnt.pop(key, None)
                self._learnt[key] = None
        self.state = self.state.after(changes)

    def _played(self, record: Record) -> None:
        body, npc = record.body, record.body["npc"]
        played = self.turns[body["id"]] = Played(
            id=body["id"],
            verdict=read_verdict(body),
            text=record.text if "text" in body else record.text or "",
            before=self.state,
            version=body["world"],
            locale=body["locale"],
            suggest=body["suggest"],
            offered=body["offered"],
            sent=(body["kind"], *body.get("sent", (npc, body["move"]))),
            present=tuple(body.get("present", ())),
            place=len(self.talks.get(npc, ())),
        )
        for listener in (npc, *played.present):
            self.talks.setdefault(listener, []).append(played)
        if self.steps:
            self.steps[-1].turns.append(played)
        if body["kind"] == "bark":
            self.barked.setdefault((npc, body["move"]), []).append((body["at"], len(self.steps)))
            if body["after"]:
                self.turns[body["after"]].barks.append(played)

    def _take_back(self, step: Step) -> None:
        self.state = step.before
        for played in reversed(step.turns):
            npc = played.verdict.npc
            for each in (played, *played.takes):
                each.undone = True
            for listener in (npc, *played.present):
                self.talks[listener].pop()
            if played.sent[0] == "bark":
                self.barked[npc, played.verdict.move].pop()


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
