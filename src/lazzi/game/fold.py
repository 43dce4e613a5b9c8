"""What a log comes to: the state, the turns and what can be undone, record by record."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lazzi.errors import SaveError
from lazzi.game.played import Played
from lazzi.game.records import FORMAT, read_changes, read_verdict
from lazzi.game.turn import Sentence
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.state import Change, State
from lazzi.store.log import Record
from lazzi.world.model import KNOWS, NAME, Assign, World


class Beyond(LookupError):
    """A record refers to something older than the snapshot that the fold began from."""


@dataclass(slots=True)
class Step:
    """What one undo takes back: a command, with the visits and barks that followed it."""

    before: State
    turns: list[Played] = field(default_factory=list)
    # Whether it changed a shared world.
    seen: bool = False


def barred_undo(world: World, state: State, step: Step) -> str:
    """Why a campaign does not let the step be taken back; empty if it does."""
    if world.campaign is None:
        return ""
    if Tale(world, state).ended:
        return "The hero is dead, and in this campaign that is final."
    if not world.campaign.undo_rolls and any(played.verdict.roll for played in step.turns):
        return "A die was rolled, and in this campaign that cannot be undone."
    return ""


class Fold:
    # What a snapshot keeps just as it is.
    PLAIN = ("seed", "shared", "version", "edited", "depth", "talked", "learnt", "remembers")

    def __init__(self, world: World, records: Iterable[Record] = ()) -> None:
        self.world, self.state = world, State.start(world)
        self.seed = 0
        self.shared: str | None = None
        # The world's version in the last record, and whether any was not this one.
        self.version, self.edited = world.version, False
        # If not, it began from a snapshot, and `turns`, `talks` and `steps` hold only the latest.
        self.whole = True
        self.turns: dict[str, Played] = {}
        self.talks: dict[str, list[Played]] = {}
        self.talked: dict[str, int] = {}
        self.steps: list[Step] = []
        self.depth = 0
        # For each character's bark: the time, and the number of steps, when it was spoken.
        self.barked: dict[tuple[str, str], list[tuple[float, int]]] = {}
        self.learnt: dict[str, None] = {}
        # Whether the game has ever called `remember`.
        self.remembers = False
        for record in records:
            self.apply(record)

    def apply(self, record: Record) -> None:
        body = record.body
        self.version = body.get("world", self.version)
        self.edited |= self.version != self.world.version
        match kind := body["kind"]:
            case "start" if body["format"] == FORMAT:
                self.seed, self.shared = body["seed"], body.get("shared")
            case "turn" | "say" | "heard" | "bark" | "event" | "set" | "visit" | "edit":
                if kind not in ("bark", "visit"):
                    self.steps.append(Step(self.state))
                    self.depth += 1
                if "revision" in body and self.steps:
                    self.steps[-1].seen = True
                if "id" in body:
                    self._played(record)
                named = [Assign(NAME, record.text or 0)] * ("named" in body)
                self._change([*read_changes(body), *named])
            case "aside":
                self._turn(body["id"]).aside = json.loads(record.text or "{}")
                self._change(read_changes(body))
            case "sync":
                self._change(read_changes(body))
            case "remember":
                self.steps.append(Step(self.state))
                self.depth, self.remembers = self.depth + 1, True
            case "receipt" | "pin" | "forget":
                pass
            case "retell":
                first = self._turn(body["of"])
                fresh: dict[str, Any] = {"segments": [], "barks": [], "takes": [], "done": False}
                take = replace(first, id=body["id"], sent=(kind, first.id), of=first, **fresh)
                first.takes.append(take)
                self.turns[take.id] = take
            case "undo":
                self._take_back()
            case "order":
                self._turn(body["id"]).order = record.text
            case "sentence" | "action":
                if record.text:
                    tags = {key: body[key] for key in ("source", "emotion", "line") if key in body}
                    segment = Sentence(record.text, **tags)
                    segment.kind = "action" if kind == "action" else "speech"
                    self._turn(body["id"]).segments.append(segment)
            case "done":
                self._turn(body["id"]).done = True
            case _:
                raise SaveError("A newer lazzi wrote this save. Upgrade to open it.")

    def _change(self, changes: Sequence[Change]) -> None:
        for key in (change.key for change in changes if isinstance(change, Assign)):
            if key.startswith(KNOWS) and not self.state.get(key):
                self.learnt.pop(key, None)
                self.learnt[key] = None
        self.state = self.state.after(changes)

    def _turn(self, id: str) -> Played:
        if id not in self.turns:
            raise Beyond(id)
        return self.turns[id]

    def remember(self, record: Record, before: State, place: int) -> Played:
        """Know the turn that this record begins, and apply nothing."""
        body, npc = record.body, record.body["npc"]
        played = self.turns[body["id"]] = Played(
            id=body["id"],
            verdict=read_verdict(body),
            text=record.text if "text" in body else record.text or "",
            before=before,
            version=body["world"],
            locale=body["locale"],
            suggest=body["suggest"],
            offered=body["offered"],
            sent=(body["kind"], *body.get("sent", (npc, body["move"]))),
            present=tuple(body.get("present", ())),
            place=place,
            tale=body.get("tale", {}),
        )
        if answered := self.turns.get(body.get("after") or ""):
            answered.barks.append(played)
        return played

    def _played(self, record: Record) -> None:
        body, npc = record.body, record.body["npc"]
        played = self.remember(record, self.state, self.talked.get(npc, 0))
        for listener in (npc, *played.present):
            self.talks.setdefault(listener, []).append(played)
            self.talked[listener] = self.talked.get(listener, 0) + 1
        if self.steps:
            self.steps[-1].turns.append(played)
        if body["kind"] == "bark":
            self.barked.setdefault((npc, body["move"]), []).append((body["at"], self.depth))

    def _take_back(self) -> None:
        if not self.steps:
            raise Beyond
        step, self.depth = self.steps.pop(), self.depth - 1
        # What other sessions have done meanwhile stays done.
        self.state = replace(step.before, world=self.state.world) if self.shared else step.before
        for played in reversed(step.turns):
            npc = played.verdict.npc
            for each in (played, *played.takes):
                each.undone = True
            for listener in (npc, *played.present):
                del self.talks[listener][-1:]
                self.talked[listener] -= 1
            if played.sent[0] == "bark":
                del self.barked[npc, played.verdict.move][-1:]
