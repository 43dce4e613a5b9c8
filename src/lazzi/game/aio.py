"""The game for asyncio. Calls that wait on the disk run in a thread."""

from asyncio import to_thread
from typing import Any

from lazzi.game.game import Game
from lazzi.game.turn import Turn
from lazzi.game.view import Option, View
from lazzi.rules.state import Change
from lazzi.world.model import TALK


class AsyncGame:
    """Made by `lazzi.open_async`. Read a turn's words with `async for`."""

    def __init__(self, game: Game) -> None:
        self.sync = game
        self.save = game.save
        # These return at once.
        self.approach, self.draft, self.cancel = game.approach, game.draft, game.cancel
        self.pause, self.resume = game.pause, game.resume

    @property
    def state(self) -> View:
        return self.sync.state

    def moves(self, npc: str) -> list[Option]:
        return self.sync.moves(npc)

    async def turn(
        self,
        npc: str,
        move: str = TALK,
        text: str = "",
        *,
        id: str | None = None,
        ambient: bool = False,
    ) -> Turn:
        return await to_thread(self.sync.turn, npc, move, text, id=id, ambient=ambient)

    async def event(self, name: str) -> tuple[Change, ...]:
        return await to_thread(self.sync.event, name)

    async def set(self, **values: Any) -> None:
        """Takes what `Game.set` does."""
        await to_thread(self.sync.set, **values)

    async def undo(self) -> None:
        await to_thread(self.sync.undo)
