"""Games that are stored nowhere, for tools that play many. The pipeline is the usual one."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import count
from typing import Self

from lazzi.errors import ModelError
from lazzi.game.campaign.game import game_of
from lazzi.game.game import Game
from lazzi.game.means import Means
from lazzi.game.save import Save
from lazzi.game.theatre import Theatre
from lazzi.narration.brief import Narrator
from lazzi.rules.state import State
from lazzi.store.database import MEMORY, Database
from lazzi.store.log import Log, Record
from lazzi.validation import Validator
from lazzi.world.model import World


class _Unwritten(Log):
    _numbers = count()

    def __init__(self) -> None:
        self.name = f"sandbox {next(self._numbers)}"
        self.count = 0

    def read(self) -> list[Record]:
        return []

    def append(self, new: Sequence[Record], world: tuple[str, str] | None = None) -> None:
        pass


class Sandbox:
    def __init__(self, world: World, locale: str, means: Means) -> None:
        self.theatre = Theatre(Narrator(world, locale), Database(MEMORY), means)
        self.theatre.load()
        # A test that quietly went on without its model would pass for the wrong reason.
        if notices := self.theatre.loaded.notices:
            self.close()
            raise ModelError(f"Nothing was played, since this could not load: {notices[0]}")

    def game(
        self, seed: int, state: State | None = None, validator: Validator | None = None
    ) -> tuple[Game, Save]:
        """From `state`, or else the opening. `validator` stands in for the theatre's own."""
        theatre = self.theatre
        save = Save(_Unwritten(), theatre.narrator.world).open(seed)
        save.state = save.fold.state = state or save.state
        if validator:
            theatre = copy(theatre)
            theatre.loaded = replace(theatre.loaded, validator=validator)
        return game_of(theatre, save), save

    def close(self) -> None:
        self.theatre.close()
        self.theatre.means.close()
        self.theatre.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
