"""`lazzi vet`: one answer for each row, in order."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from lazzi.cli.jsonl import rows
from lazzi.cli.output import emit, tame
from lazzi.errors import CommandError
from lazzi.game.vet import Vetter
from lazzi.world.model import TALK


class Case(BaseModel):
    # Test cases carry their labels along, so other fields are let be.
    model_config = ConfigDict(defer_build=True)
    npc: str
    line: str
    move: str = TALK
    player: str = ""
    events: Annotated[list[str], Field(max_length=1000)] = []
    locale: str | None = None
    state: dict[str, Any] = {}
    said: list[str] = []
    history: list[tuple[str, str]] = []
    seed: Annotated[int, Field(gt=-(2**64), lt=2**64)] = 0
    known: list[str] = []
    outcome: str | None = None
    intent: str = ""


def vet_rows(vetter: Vetter, as_json: bool) -> None:
    for row in rows():
        answer: dict[str, Any]
        try:
            vetted = vetter.vet(**row.parse(Case).model_dump())
            reasons = [{"code": reason.code, "detail": reason.detail} for reason in vetted.reasons]
            answer = {"status": vetted.status, "spoken": vetted.spoken, "reasons": reasons}
        except CommandError as error:
            # Held too, so that a caller who reads only `status` never speaks it.
            answer = {"type": "error", "message": str(error)}
            answer |= {"status": "hold", "spoken": "", "reasons": []}
        if as_json:
            emit(answer)
        else:
            why = [f"{r['code']}: {r['detail']}" for r in answer["reasons"]]
            text = answer.get("message") or " ".join(why) or answer["spoken"]
            print(tame(f"{row.number}: {answer.get('type', answer['status'])}: {text}"), flush=True)
