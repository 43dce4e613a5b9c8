"""The sessions that one server process has in memory, and all that they share."""

import asyncio
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from lazzi.authoring.check import load_world
from lazzi.errors import CommandError, ConflictError, ModelError, SaveError
from lazzi.game.campaign.game import game_of
from lazzi.game.game import Game
from lazzi.game.inputs import check_locale, check_name
from lazzi.game.means import Means, meanwhile
from lazzi.game.save import Save
from lazzi.game.served import ServedSave
from lazzi.game.theatre import Theatre
from lazzi.game.vet import Vetter
from lazzi.languages import match_locale
from lazzi.narration.brief import Narrator
from lazzi.server.config import IDLE_SESSION, Config
from lazzi.server.tokens import Player
from lazzi.store.archive import Archive, missing
from lazzi.store.batch import Batch
from lazzi.store.batcher import Batcher
from lazzi.store.database import MEMORY, Database
from lazzi.store.log import Log
from lazzi.store.reviews import Reviews
from lazzi.world.model import World

T = TypeVar("T")


@dataclass(slots=True)
class Edition:
    """One version of the world, and what has been loaded for it."""

    world: World
    locale: str
    theatres: dict[str, tuple[Theatre, Future[None]]] = field(default_factory=dict)
    vetter: Vetter | None = None


@dataclass(slots=True)
class Session:
    save: ServedSave
    game: Game | None = None
    used: float = 0

    @property
    def speaking(self) -> bool:
        return bool(self.game and self.game.troupe.speaking)


class House:
    def __init__(self, config: Config, world: World, database: Database, means: Means) -> None:
        self.config, self.database, self.means = config, database, means
        # The world's path or name. The studio may move it.
        self.source = config.world
        self.edition = Edition(world, check_locale(world, config.locale))
        self.archive, self.batcher = Archive(database), Batcher(database)
        # Least recently played first. Only the batcher's thread changes it.
        self.sessions: OrderedDict[str, Session] = OrderedDict()
        self.ready = False
        self._lock, self._vetting = threading.Lock(), threading.Lock()

    def load(self) -> list[str]:
        """Returns what could not load, once the rest has."""
        theatre, loaded = self._theatre(self.edition, None)
        loaded.result()
        self._prime(theatre)
        self.ready = True
        return theatre.loaded.notices

    def reload(self, source: str | None = None) -> bool:
        """Whether the world has changed. Raises WorldError, and then the old one stays."""
        world, old = load_world(source or self.source), self.edition
        if (world.version, world.folder) == (old.world.version, old.world.folder):
            return False
        edition = Edition(world, check_locale(world, self.config.locale))
        self._theatre(edition, None)[1].result()
        self._replace(edition)
        self.source = source or self.source
        return True

    def switch(self, means: Means) -> None:
        """Go on with another model. Raises ModelError, and then the old one stays."""
        old, edition = self.means.model, self.edition
        theatre = Theatre(Narrator(edition.world, edition.locale), self.database, means)
        if means.model:
            try:
                means.model.load()
            except ModelError:
                means.model.close()
                raise
        loaded = meanwhile(theatre.load)
        loaded.result()
        self._prime(theatre)
        self.means = means
        self._replace(Edition(edition.world, edition.locale, {edition.locale: (theatre, loaded)}))
        if old:
            old.close()

    def _prime(self, theatre: Theatre) -> None:
        with closing(Database(MEMORY)) as scratch:
            game_of(theatre, Save(Log(scratch, ""), theatre.narrator.world).open(0)).prime()

    def _replace(self, edition: Edition) -> None:
        old, self.edition = self.edition, edition
        for theatre, _ in old.theatres.values():
            if theatre.idle:
                theatre.idle.close()

    async def start(
        self, name: str, seed: int | None, locale: str | None, shared: str | None
    ) -> Any:
        """Begin a save unless there is one, and return its row once its language has loaded."""
        edition, name = self.edition, check_session(name)
        locale = None if locale is None else check_locale(edition.world, locale)
        shared = None if shared is None else check_name("shared world's name", shared)
        row = await asyncio.to_thread(self._begin, name, seed, locale, shared)
        await asyncio.wrap_future(self._theatre(edition, row.locale)[1])
        # A save that no longer fits says so now, and not at its first turn.
        await self.play(name, None, lambda *_: None)
        return row

    async def play(
        self,
        name: str,
        player: Player | None,
        work: Callable[[Game, ServedSave], T],
        id: str | None = None,
    ) -> T:
        """Do `work` on the session as it is now, and return once what it wrote is committed."""
        if self.batcher.waiting >= self.config.most_waiting:
            raise HTTPException(503, "The server is overloaded. Nothing changed; send it again.")
        check_session(name)
        id = id if id is None else check_name("id", id)

        def job(batch: Batch) -> T:
            head = batch.heads.get(name)
            if player and not (head and head.ticket == player.ticket):
                raise HTTPException(401, "This token has been revoked. Ask the game for another.")
            return work(*self._session(batch, name))

        return await asyncio.wrap_future(self.batcher.submit(name, id, job))

    async def forget(self, name: str) -> None:
        """After a save was erased or replaced."""
        for theatre, _ in list(self.edition.theatres.values()):
            theatre.notebook.forget(name)
        await asyncio.wrap_future(self.batcher.submit(name, None, lambda _: self._drop(name)))

    def vetter(self) -> Vetter:
        with self._vetting:
            edition = self.edition
            reviews, hook = Reviews(self.database), self.means.content_hook
            edition.vetter = edition.vetter or Vetter(edition.world, edition.locale, reviews, hook)
            return edition.vetter

    def close(self) -> None:
        for session in list(self.sessions.values()):
            if session.game:
                session.game.troupe.close()
        for theatre, _ in self.edition.theatres.values():
            theatre.close()
        self.batcher.close()
        if self.means.model:
            self.means.model.close()

    def _begin(self, name: str, seed: int | None, locale: str | None, shared: str | None) -> Any:
        try:
            with self.database.transaction(exclusive=True):
                if not (log := Log(self.database, name)).exists:
                    Save(log, self.edition.world).open(seed, shared)
                    return self.archive.settle(name, locale=locale, shared=shared)
        except SaveError:  # Another process began it first.
            pass
        if shared not in (None, self.archive.settle(name).shared):
            raise ConflictError(
                f'The session "{name}" began outside that shared world. Start another.'
            )
        return self.archive.settle(name, locale=locale)

    def _session(self, batch: Batch, name: str) -> tuple[Game, ServedSave]:
        edition, session, now = self.edition, self.sessions.get(name), time.monotonic()
        # A reply that is under way ends in the world that it began in.
        if session and not (
            session.save.join(batch) and (session.save.world is edition.world or session.speaking)
        ):
            self._drop(name)
            session = None
        if name not in batch.heads:
            raise missing(name)
        if session is None:
            self._make_room(now)
            session = self.sessions[name] = Session(
                ServedSave(self.batcher, batch, name, edition.world)
            )
        session.used = now
        self.sessions.move_to_end(name)
        session.save.catch_up()
        theatre, _ = self._theatre(edition, batch.heads[name].locale)
        if session.game is None or not (session.game.troupe.theatre is theatre or session.speaking):
            session.game = game_of(theatre, session.save)
        return session.game, session.save

    def _drop(self, name: str) -> None:
        if (session := self.sessions.pop(name, None)) and session.game:
            for turn in list(session.game.troupe.speaking.values()):
                turn.cancel()

    def _make_room(self, now: float) -> None:
        for _ in range(min(8, len(self.sessions))):
            name, oldest = next(iter(self.sessions.items()))
            if len(self.sessions) < self.config.most_sessions and now - oldest.used < IDLE_SESSION:
                return
            if oldest.speaking:
                self.sessions.move_to_end(name)
            else:
                del self.sessions[name]

    def _theatre(self, edition: Edition, locale: str | None) -> tuple[Theatre, Future[None]]:
        """A language loads when it is first asked for, aside."""
        if locale not in edition.theatres:
            locale = match_locale(locale, edition.world.locales) if locale else None
        code = locale or edition.locale
        with self._lock:
            if code not in edition.theatres:
                theatre = Theatre(Narrator(edition.world, code), self.database, self.means)
                edition.theatres[code] = theatre, meanwhile(theatre.load)
        return edition.theatres[code]


def check_session(name: str) -> str:
    if "/" in check_name("session id", name) or name in (".", ".."):
        raise CommandError("A session's id is part of a URL, so it cannot hold / or be only dots.")
    return name
