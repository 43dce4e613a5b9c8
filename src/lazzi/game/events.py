"""What a game is sent as JSON, by `play --json` and by the server."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, Literal, NotRequired

# Before Python 3.12, pydantic can describe only this one.
from typing_extensions import TypedDict

from lazzi.errors import LazziError
from lazzi.game.turn import Sentence, Source, Turn
from lazzi.game.vet import Vetted
from lazzi.game.view import Entry, Option, Player, describe
from lazzi.memory.entry import Memory
from lazzi.world.model import Value

Id = str | int


class VerdictEvent(TypedDict):
    type: Literal["verdict"]
    id: Id
    npc: str
    move: str
    outcome: str
    changes: list[dict[str, Any]]
    roll: NotRequired[dict[str, float]]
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


class StateEvent(TypedDict):
    type: Literal["state"]
    player: Player
    vars: dict[str, Value]
    characters: dict[str, str]
    ending: str | None
    journal: list[Entry]
    name: str
    gender: str


class VetAnswer(TypedDict):
    status: Literal["pass", "hold"]
    spoken: str
    reasons: list[dict[str, str]]


Streamed = VerdictEvent | SentenceEvent | SuggestEvent | DoneEvent | OkEvent | ErrorEvent
Event = Streamed | MovesEvent | StateEvent | MemoriesEvent


def verdict_event(turn: Turn, id: Id, *, bark: bool, trace: bool) -> VerdictEvent:
    verdict = turn.verdict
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
    if turn.barks:
        event["barks"] = [each.id for each in turn.barks]
    if trace:
        event["trace"] = verdict.explain().splitlines()
    return event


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


def closing_events(turn: Turn, id: Id) -> Iterator[SuggestEvent | DoneEvent]:
    if turn.suggest:
        yield {"type": "suggest", "id": id, "move": turn.suggest, "offered": turn.offered}
    yield {"type": "done", "id": id}


def vet_answer(vetted: Vetted) -> VetAnswer:
    reasons = [{"code": reason.code, "detail": reason.detail} for reason in vetted.reasons]
    return {"status": vetted.status, "spoken": vetted.spoken, "reasons": reasons}
