"""The routes behind the page's studio. All need the game's token."""

from fastapi import APIRouter, Depends

from lazzi.server.house import House
from lazzi.server.manage import game_only
from lazzi.studio import attacks, files, insight


def studio(house: House) -> APIRouter:
    router = APIRouter(tags=["studio"], dependencies=[Depends(game_only)])
    for part in (attacks, files, insight):
        part.add_routes(router, house)
    return router
