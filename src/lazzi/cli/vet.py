"""`lazzi vet`: one answer for each row, in order."""

from typing import Any

from lazzi.cli.jsonl import rows
from lazzi.cli.output import emit, tame
from lazzi.errors import CommandError
from lazzi.game.commands import Case
from lazzi.game.events import vet_answer
from lazzi.game.vet import Vetter


def vet_rows(vetter: Vetter, as_json: bool) -> None:
    for row in rows():
        answer: dict[str, Any]
        try:
            answer = {**vet_answer(vetter.vet(**row.parse(Case).model_dump()))}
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
