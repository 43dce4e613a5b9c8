"""A game in progress: its state and its turns, changed only once the log has them."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from lazzi.errors import CommandError, StoreError
from lazzi.game.fit import check_fit, misfits
from lazzi.game.turn import Sentence
from lazzi.narration.brief import Brief
from lazzi.rules.state import Change, State
from lazzi.rules.verdict import Rolled, Verdict
from lazzi.store.log import Log, Record
from lazzi.world.model import Assign, Outcome, Transfer, World

FORMAT = 1


@dataclass(slots=True, eq=False)
class Played:
    id: str
    verdict: Verdict
    text: str | None
    before: State
    version: str
    locale: str
    suggest: str | None
    offered: bool
    sentences: list[Sentence] = field(default_factory=list)
    done: bool = False
    undone: bool = False
    # What the model was told. Kept so that later prompts extend this one; never stored.
    told: Brief | None = None


class Save:
    def __init__(self, log: Log, world: World, seed: int | None) -> None:
        """A save that exists keeps its own seed, so that reloading never rolls again."""
        self.name, self._log, self._world = log.name, log, world
        self.state = State.start(world)
        self.seed = secrets.randbits(63) if seed is None else seed
        self.turns: dict[str, Played] = {}
        self.talks: dict[str, list[Played]] = {}
        self.undoable: list[tuple[State, Played | None]] = []
        self._version, self._edited = world.version, False
        records = log.read()
        for record in records:
            self._apply(record)
        self._kept = bool(records) and self._version == world.version
        if not records:
            self._commit({"kind": "start", "format": FORMAT, "seed": self.seed})
        elif not self._kept:
            check_fit(self.name, world, self.state, log.world_source(self._version))

    def turn(self, id: str, verdict: Verdict, worded: Verdict, text: str, locale: str) -> Played:
        body = {
            "kind": "turn",
            "id": id,
            "npc": verdict.npc,
            "move": verdict.move,
            "outcome": verdict.outcome,
            "rule": verdict.rule,
            "roll": verdict.roll and asdict(verdict.roll),
            "changes": _written(verdict.changes),
            "locale": locale,
            "suggest": None if worded is verdict else worded.move,
            "offered": worded.outcome is Outcome.OFFER,
        }
        self._commit(body, text)
        self.turns[id].verdict = verdict
        return self.turns[id]

    def event(self, name: str, changes: tuple[Change, ...]) -> None:
        self._commit({"kind": "event", "name": name, "changes": _written(changes)})

    def set(self, changes: tuple[Change, ...]) -> None:
        self._commit({"kind": "set", "changes": _written(changes)})

    def undo(self) -> None:
        if not self.undoable:
            raise CommandError("There is nothing to undo.")
        if self._edited and (faults := misfits(self._world, self.undoable[-1][0])):
            raise CommandError(
                f"The world has been edited since, and that state no longer fits: {faults}."
            )
        self._commit({"kind": "undo"})

    def say(self, played: Played, sentences: Sequence[Sentence], done: bool) -> None:
        records = [
            Record({"kind": "sentence", "id": played.id, "source": each.source}, str(each))
            for each in sentences
        ]
        records += [Record({"kind": "done", "id": played.id})] * done
        self._log.append(records)
        for record in records:
            self._apply(record)

    def _commit(self, body: dict[str, Any], text: str = "") -> None:
        world = self._world
        record = Record(body | {"world": world.version}, text)
        self._log.append([record], None if self._kept else (world.version, world.source))
        self._kept = True
        self._apply(record)

    def _apply(self, record: Record) -> None:
        body = record.body
        self._version = body.get("world", self._version)
        self._edited |= self._version != self._world.version
        match body["kind"]:
            case "start" if body["format"] == FORMAT:
                self.seed = body["seed"]
            case "turn" | "event" | "set":
                changes = tuple(
                    Assign(**c) if "key" in c else Transfer(**c) for c in body["changes"]
                )
                played = self._played(record, changes) if body["kind"] == "turn" else None
                self.undoable.append((self.state, played))
                self.state = self.state.after(changes)
            case "undo":
                self.state, played = self.undoable.pop()
                if played:
                    played.undone = True
                    self.talks[played.verdict.npc].pop()
            case "sentence":
                if record.text:
                    self.turns[body["id"]].sentences.append(Sentence(record.text, body["source"]))
            case "done":
                self.turns[body["id"]].done = True
            case _:
                raise StoreError(f'A newer lazzi wrote the save "{self.name}". Upgrade to open it.')

    def _played(self, record: Record, changes: tuple[Change, ...]) -> Played:
        body = record.body
        roll = Rolled(**body["roll"]) if body["roll"] else None
        outcome = Outcome(body["outcome"])
        played = self.turns[body["id"]] = Played(
            id=body["id"],
            verdict=Verdict(body["npc"], body["move"], outcome, changes, body["rule"], roll),
            text=record.text if "text" in body else record.text or "",
            before=self.state,
            version=body["world"],
            locale=body["locale"],
            suggest=body["suggest"],
            offered=body["offered"],
        )
        self.talks.setdefault(body["npc"], []).append(played)
        return played


def _written(changes: tuple[Change, ...]) -> list[dict[str, Any]]:
    return [asdict(change) for change in changes]
