"""Every refusal as a status and the same JSON as `play --json` gives."""

import json
import logging
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lazzi.errors import CommandError, ConflictError, LazziError, NotFoundError, SaveError
from lazzi.game.commands import explain
from lazzi.game.events import ErrorEvent

log = logging.getLogger("lazzi")
# The first that fits. Whatever else fails is the database or a model, and may pass.
STATUSES = ((NotFoundError, 404), (ConflictError, 409), (SaveError, 409), (CommandError, 400))
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
MEANINGS = {
    400: "The command cannot be carried out, and changed nothing.",
    401: "The token is missing, wrong, expired or revoked.",
    403: "Not for this token, Host or Origin.",
    404: "There is no such session, turn or line.",
    409: "The id or name is taken, or the save is damaged or no longer fits the world.",
    413: "The body is too large.",
    422: "A field is missing, unknown or of the wrong type.",
    429: "Too many requests for this player.",
    503: "Overloaded, or the database is away. Send it again with the same id.",
}
DESCRIBED: dict[int | str, dict[str, Any]] = {
    status: {
        "description": meaning,
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorEvent"}}},
    }
    for status, meaning in MEANINGS.items()
}


def refusal(status: int, message: str, headers: Any = None) -> Response:
    # As ASCII: a message may quote half of a surrogate pair.
    body = json.dumps(ErrorEvent(type="error", message=message))
    return Response(body, status, headers or HEADERS.get(status), "application/json")


def told(error: LazziError, player: bool) -> str:
    """Only a command's own fault is a player's to read: others name hosts and hidden state."""
    if isinstance(error, CommandError):
        return str(error)
    log.warning("%s", error)
    return (
        "The server cannot reach or use this save now. Its log says why." if player else str(error)
    )


def handle_faults(app: FastAPI) -> None:
    @app.exception_handler(LazziError)
    async def refused(request: Request, error: LazziError) -> Response:
        status = next((code for kind, code in STATUSES if isinstance(error, kind)), 503)
        return refusal(status, told(error, request.state.player is not None))

    @app.exception_handler(RequestValidationError)
    async def misshapen(request: Request, error: RequestValidationError) -> Response:
        body = request.scope["route"].body_field
        fields = getattr(body and body.field_info.annotation, "model_fields", ())
        faults = error.errors()[:3]
        if faults[0]["type"] == "json_invalid" or len(faults[0]["loc"]) < 2:
            return refusal(422, "The body must be one JSON object, sent as application/json.")
        return refusal(422, " ".join(explain({**e, "loc": e["loc"][1:]}, fields) for e in faults))

    @app.exception_handler(HTTPException)
    async def http(_: Request, error: HTTPException) -> Response:
        hint = {404: ". See /openapi.json.", 405: ". See /openapi.json.", 413: ". Send less."}
        return refusal(
            error.status_code, error.detail + hint.get(error.status_code, ""), error.headers
        )

    @app.exception_handler(ClientDisconnect)
    async def gone(_: Request, __: ClientDisconnect) -> Response:
        return refusal(400, "The body was cut short. Send it again.")
