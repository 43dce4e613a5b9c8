"""What a game is sent as JSON, by `play --json` and by the server."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal, NotRequired

# Before Python 3.12, pydantic can describe only this one.
from typing_extensions import TypedDict

from lazzi.errors import LazziError
from lazzi.game.campaign.beat import Check
from lazzi.game.turn import Sentence, Source, Turn
from lazzi.game.vet import Vetted
from lazzi.game.view import Option, View, describe
from lazzi.memory.entry import Memory
from lazzi.rules.campaign.deeds import Deed
from lazzi.rules.campaign.dice import Die

Id = str | int


class CheckEvent(TypedDict):
    """In a campaign it comes before a verdict that has a roll."""

    type: Literal["check"]
    id: Id
    check: Check


class SceneEvent(TypedDict):
    """In a campaign it may follow the narration."""

    type: Literal["scene"]
    id: Id
    actions: list[str]
    scene: dict[str, str]


class VerdictEvent(TypedDict):
    type: Literal["verdict"]
    id: Id
    npc: str
    move: str
    outcome: str
    changes: list[dict[str, Any]]
    roll: NotRequired[dict[str, float]]
    proof: NotRequired[Die]
    deeds: NotRequired[list[Deed]]
    bark: NotRequired[bool]
    barks: NotRequired[list[str]]
    trace: NotRequired[list[str]]


class SentenceEvent(TypedDict):
    type: Literal["sentence", "action"]
    id: Id
    text: str
    source: Source
    emotion: str
    line: NotRequired[str]


class SuggestEvent(TypedDict):
    type: Literal["suggest"]
    id: Id
    move: str
    offered: bool


class DoneEvent(TypedDict):
    type: Literal["done"]
    id: Id


class OkEvent(TypedDict):
    type: Literal["ok"]
    changes: NotRequired[list[dict[str, Any]]]
    barks: NotRequired[list[str]]


class ErrorEvent(TypedDict):
    type: Literal["error"]
    id: NotRequired[Id]
    message: str


class MovesEvent(TypedDict):
    type: Literal["moves"]
    moves: list[Option]


class MemoriesEvent(TypedDict):
    type: Literal["memories"]
    memories: list[Memory]


@dataclass(frozen=True, slots=True, kw_only=True)
class StateEvent(View):
    """`campaign` is left out where there is none."""

    type: Literal["state"]


class VetAnswer(TypedDict):
    status: Literal["pass", "hold"]
    spoken: str
    reasons: list[dict[str, str]]


OfTurn = CheckEvent | VerdictEvent | SentenceEvent | SceneEvent | SuggestEvent | DoneEvent
Streamed = OfTurn | OkEvent | ErrorEvent
Event = Streamed | MovesEvent | MemoriesEvent


def opening_events(turn: Turn, id: Id, *, bark: bool, trace: bool) -> Iterator[OfTurn]:
    verdict, beat = turn.verdict, turn.beat
    if beat and beat.check:
        yield {"type": "check", "id": id, "check": _plain(beat.check)}
    event: VerdictEvent = {
        "type": "verdict",
        "id": id,
        "outcome": verdict.outcome,
        "changes": describe(verdict.changes),
        "npc": verdict.npc,
        "move": verdict.move,
    }
    if bark:
        event["bark"] = True
    if verdict.roll:
        event["roll"] = asdict(verdict.roll)
    if beat and beat.die:
        event["proof"] = _plain(beat.die)
    if beat and not beat.played.of:
        event["deeds"] = [_plain(deed) for deed in beat.deeds]
    if turn.barks:
        event["barks"] = [each.id for each in turn.barks]
    if trace:
        event["trace"] = explain(turn).splitlines()
    yield event


def explain(turn: Turn) -> str:
    """For an author: which rule fired, and what was refused or trimmed."""
    return "\n".join([turn.verdict.explain(), *map(str, turn.beat.notes if turn.beat else ())])


def _plain(record: Any) -> Any:
    return asdict(record)


def sentence_event(segment: Sentence, id: Id) -> SentenceEvent:
    event: SentenceEvent = {
        "type": "action" if segment.kind == "action" else "sentence",
        "id": id,
        "text": str(segment),
        "source": segment.source,
        "emotion": segment.emotion,
    }
    if segment.line:
        event["line"] = segment.line
    return event


def cut_short(error: LazziError | str, id: Id) -> ErrorEvent:
    message = f"The verdict stands, but no more can be said. {error}"
    return {"type": "error", "id": id, "message": message}


def closing_events(turn: Turn, id: Id) -> Iterator[OfTurn]:
    if turn.beat and (turn.beat.actions or turn.beat.scene):
        yield {"type": "scene", "id": id, "actions": turn.beat.actions, "scene": turn.beat.scene}
    if turn.suggest:
        yield {"type": "suggest", "id": id, "move": turn.suggest, "offered": turn.offered}
    yield {"type": "done", "id": id}


def vet_answer(vetted: Vetted) -> VetAnswer:
    reasons = [{"code": reason.code, "detail": reason.detail} for reason in vetted.reasons]
    return {"status": vetted.status, "spoken": vetted.spoken, "reasons": reasons}
