"""The routes of portraits. Only `paint` can cost anything."""

from asyncio import to_thread
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from lazzi.game.commands import Strict
from lazzi.game.portraits import Portrait, Portraits, Status
from lazzi.game.sitters import sitter_of
from lazzi.models.images import MEDIA_TYPES
from lazzi.server.house import House
from lazzi.world.model import PLAYER

STATUS_HEADER = "Lazzi-Portrait"
_IMAGE: Any = {200: {"content": {kind: {} for kind in MEDIA_TYPES}}}


class Paint(Strict):
    who: str = PLAYER


@dataclass(frozen=True, slots=True)
class Painting:
    status: Status


def painting(house: House) -> APIRouter:
    router = APIRouter(prefix="/sessions/{session}", tags=["player"])

    async def of(request: Request, session: str, who: str, paint: bool) -> Portrait:
        theatre, sitter = await house.play(
            session,
            request.state.player,
            lambda game, save: (game.troupe.theatre, sitter_of(game.narrator, save, who)),
        )
        portraits = Portraits(theatre, session)
        return await to_thread(portraits.paint if paint else portraits.get, sitter)

    @router.get("/portrait", response_class=Response, responses=_IMAGE)
    async def portrait(request: Request, session: str, who: str = PLAYER) -> Response:
        """The picture, or an emblem. The header Lazzi-Portrait is painted, painting or emblem."""
        found = await of(request, session, who, False)
        return Response(found.image, 200, {STATUS_HEADER: found.status}, found.media_type)

    @router.post("/paint")
    async def paint(request: Request, session: str, body: Paint) -> Painting:
        """Have a portrait painted, at the table's price, unless it has been. Returns at once."""
        return Painting((await of(request, session, body.who, True)).status)

    return router
