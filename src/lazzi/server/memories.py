"""The routes of a session's memory. They run beside the batches, so no turn waits for them."""

from asyncio import to_thread
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request

from lazzi.game.commands import MEMORY_COMMANDS, Bare, Listing, consult
from lazzi.game.events import MemoriesEvent, OkEvent
from lazzi.game.memories import Memories
from lazzi.server.house import House
from lazzi.server.manage import Limit, game_only

SUMMARIES = {
    "remember": "Tell characters something to remember",
    "recall": "What a character recalls at these words, best first",
    "pin": "Keep a memory in every prompt, or stop",
    "forget": "Delete a memory",
}
Start = Annotated[int, Query(ge=0, lt=2**31)]


def remembering(house: House) -> APIRouter:
    router = APIRouter(prefix="/sessions/{session}")
    games: dict[str, Any] = {"tags": ["game"], "dependencies": [Depends(game_only)]}

    async def of(request: Request, session: str) -> Memories:
        return await house.play(session, request.state.player, lambda game, _: game.troupe.memories)

    async def carry_out(request: Request, session: str, command: Bare) -> Any:
        return await to_thread(consult, await of(request, session), command)

    def post(do: str) -> None:
        async def endpoint(request: Request, session: str, command: Any) -> Any:
            return await carry_out(request, session, command)

        endpoint.__annotations__["command"] = MEMORY_COMMANDS[do]
        model = MemoriesEvent if do == "recall" else OkEvent
        router.post(f"/{do}", name=do, summary=SUMMARIES[do], response_model=model, **games)(
            endpoint
        )

    for do in SUMMARIES:
        post(do)

    @router.get("/memories", response_model=MemoriesEvent, **games)
    async def memories(
        request: Request, session: str, npc: str | None = None, start: Start = 0, limit: Limit = 100
    ) -> Any:
        """One character's or all, oldest first."""
        return await carry_out(request, session, Listing(npc=npc, start=start, limit=limit))

    @router.get("/chronicle", tags=["player"])
    async def chronicle(
        request: Request,
        session: str,
        start: Start = 0,
        limit: Limit = 100,
        last: Annotated[int | None, Query(ge=1, le=1000)] = None,
    ) -> MemoriesEvent:
        """What the player took part in, oldest first. It has nothing that `remember` was given.

        With `last`: only that many of the newest facts and events, and for the game's token those
        from `remember` too.
        """
        own, is_game = await of(request, session), request.state.player is None
        found = await (
            to_thread(own.noted, last, is_game) if last else to_thread(own.lived, start, limit)
        )
        return MemoriesEvent(type="memories", memories=found)

    return router
