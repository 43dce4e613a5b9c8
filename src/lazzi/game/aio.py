"""The game for asyncio. Calls that wait on the disk run in a thread."""

from asyncio import to_thread
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from lazzi.game.campaign.game import Campaign
from lazzi.game.game import Game
from lazzi.game.view import View

P = ParamSpec("P")
T = TypeVar("T")


def _awaited(call: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    @wraps(call)
    async def awaited(*arguments: P.args, **options: P.kwargs) -> T:
        return await to_thread(call, *arguments, **options)

    return awaited


class AsyncGame:
    """Made by `lazzi.open_async`. Read a turn's words with `async for`."""

    def __init__(self, game: Game) -> None:
        self.sync = game
        self.save = game.save
        self.turn, self.say = _awaited(game.turn), _awaited(game.say)
        self.heard, self.retell = _awaited(game.heard), _awaited(game.retell)
        self.event, self.set = _awaited(game.event), _awaited(game.set)
        self.undo = _awaited(game.undo)
        self.remember, self.recall = _awaited(game.remember), _awaited(game.recall)
        self.memories, self.pin = _awaited(game.memories), _awaited(game.pin)
        self.forget, self.portrait = _awaited(game.forget), _awaited(game.portrait)
        if isinstance(game, Campaign):
            self.craft, self.hero = _awaited(game.craft), _awaited(game.hero)
            self.style, self.correct = _awaited(game.style), _awaited(game.correct)
            self.branch = _awaited(game.branch)
        # These return at once.
        self.approach, self.draft, self.cancel = game.approach, game.draft, game.cancel
        self.moves, self.pause, self.resume = game.moves, game.pause, game.resume

    @property
    def state(self) -> View:
        return self.sync.state
