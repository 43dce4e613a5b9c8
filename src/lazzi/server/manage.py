"""The routes that only the game's token reaches: sessions, saves, held lines, `vet`, metrics."""

import secrets
from asyncio import to_thread
from base64 import b64encode
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from lazzi.game.commands import Case, Seed, Strict
from lazzi.game.events import OkEvent, VetAnswer, vet_answer
from lazzi.game.inputs import check_name, check_text
from lazzi.game.saves import Saves
from lazzi.ledger.book import Ledger
from lazzi.server.house import House, check_session
from lazzi.server.observe import Metrics
from lazzi.server.player import forbidden
from lazzi.server.tokens import Tokens
from lazzi.store.archive import MOST_BYTES
from lazzi.store.reviews import Reviews, Status
from lazzi.store.tables import nonce

OK = OkEvent(type="ok")
Limit = Annotated[int, Query(ge=1, le=1000)]
_FILE = {"content": {"application/json": {"schema": {"type": "object"}}}}
BYTES = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


class Start(Strict):
    id: str | None = None
    seed: Seed | None = None
    locale: str | None = None
    shared: str | None = None
    # Whose balance pays. By default, a player of the session's own id.
    player: str | None = None


class Decision(Strict):
    status: Literal["approved", "rejected"]


@dataclass(frozen=True, slots=True)
class Started:
    """`token` is the player's, and `expires` in seconds since 1970."""

    id: str
    locale: str
    shared: str | None
    token: str
    expires: int


@dataclass(frozen=True, slots=True)
class Converted:
    """`files` are in base64, each under its path within the world's folder."""

    summary: str
    files: dict[str, str]
    left_out: list[str]


async def game_only(request: Request) -> None:
    if request.state.player is not None:
        raise forbidden("This")


def managing(house: House, tokens: Tokens, metrics: Metrics) -> APIRouter:
    router = APIRouter(tags=["game"], dependencies=[Depends(game_only)])
    saves, reviews = Saves(house.database, lambda: house.edition.world), Reviews(house.database)

    def started(row: Any) -> Started:
        locale = row.locale or house.edition.locale
        return Started(row.name, locale, row.shared, *tokens.issue(row.name, row.ticket))

    @router.post("/sessions")
    async def start(body: Start) -> Started:
        """Begin a session or resume it, and get a token for its player."""
        name = secrets.token_hex(12) if body.id is None else body.id
        player = None if body.player is None else check_name("player", body.player)
        row = await house.start(name, body.seed, body.locale, body.shared)
        if player:
            await to_thread(Ledger(house.database, None).assign, name, player)
        return started(row)

    @router.get("/sessions")
    def sessions(after: str = "", limit: Limit = 100) -> list[str]:
        """Their ids, in order."""
        return house.database.saves(check_text("id to go on after", after), limit)

    @router.post("/sessions/{session}/revoke")
    def revoke(session: str) -> Started:
        """End all of a session's tokens, and get a new one."""
        return started(house.archive.settle(check_session(session), ticket=nonce()))

    @router.get("/sessions/{session}/save", response_class=Response, responses={200: _FILE})
    def export_save(session: str) -> Response:
        """The whole save as one file."""
        return Response(saves.export(session), media_type="application/json")

    @router.put(
        "/sessions/{session}/save", max_body_size=MOST_BYTES, openapi_extra={"requestBody": _FILE}
    )
    async def import_save(request: Request, session: str, replace: bool = False) -> OkEvent:
        """Make this session from an exported file."""
        await to_thread(
            saves.restore, await request.body(), check_session(session), replace=replace
        )
        await house.forget(session)
        return OK

    @router.delete("/sessions/{session}")
    async def erase(session: str, words_only: bool = False) -> OkEvent:
        """Delete a save and its held lines; or only what was typed and said in it."""
        await to_thread(saves.erase, session, words_only=words_only)
        await house.forget(session)
        return OK

    @router.get("/reviews")
    def held_lines(
        status: Status = "pending",
        after: Annotated[int, Query(ge=0, lt=2**31)] = 0,
        limit: Limit = 100,
    ) -> list[dict[str, Any]]:
        return [each.described() for each in reviews.list(status, after, limit)]

    @router.post("/reviews/{id}")
    def review(id: int, decision: Decision) -> OkEvent:
        """Approve or reject a held line."""
        reviews.decide((id,), decision.status)
        return OK

    @router.post("/import", max_body_size=MOST_BYTES, openapi_extra={"requestBody": BYTES})
    async def import_card(
        request: Request, name: Annotated[str, Query(max_length=200)] = ""
    ) -> Converted:
        """Turn a character card or a lorebook into a world's files. The server keeps nothing."""
        from lazzi.authoring.importing.files import import_world

        done = await to_thread(import_world, await request.body(), name=name)
        files = {path: b64encode(data).decode() for path, data in done.files.items()}
        return Converted(done.summary, files, done.left_out)

    @router.post("/vet")
    def vet(case: Case) -> VetAnswer:
        """The validator alone."""
        return vet_answer(house.vetter().vet(**case.model_dump()))

    @router.get(
        "/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}}
    )
    def read_metrics() -> Response:
        """For Prometheus."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return router
