"""The library's front door."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import TypedDict, Unpack

from lazzi.authoring.check import check, load_world
from lazzi.errors import CommandError
from lazzi.game.aio import AsyncGame
from lazzi.game.game import Game
from lazzi.game.inputs import check_locale, check_name
from lazzi.game.means import Means
from lazzi.game.save import Save
from lazzi.game.turn import Sentence, Turn
from lazzi.game.vet import Vetter
from lazzi.models import DEFAULT_MODEL, Model, Settings, open_model
from lazzi.models.speech import open_speech
from lazzi.narration.brief import Narrator
from lazzi.rules.verdict import Verdict
from lazzi.store.database import Database
from lazzi.store.log import Log
from lazzi.store.reviews import Reviews
from lazzi.validation import ContentHook
from lazzi.world.diagnostics import WorldError
from lazzi.world.load import Source

__all__ = [
    "AsyncGame",
    "Game",
    "Sentence",
    "Turn",
    "Verdict",
    "Vetter",
    "WorldError",
    "check",
    "open",
    "open_async",
    "vetter",
]

DEADLINE = 10.0


class Options(TypedDict, total=False):
    model: str | Path | Model
    model_name: str | None
    db: str | Path | None
    save: str | None
    seed: int | None
    locale: str | None
    deadline: float
    threads: int | None
    settings: Settings | None
    rehearse: bool | None
    voice: str | None
    voice_model: str | None
    content_hook: ContentHook | None


def open(world: Source = "hollowmere", **options: Unpack[Options]) -> Game:
    """Start a game, or resume the one named `save`. Returns once the model has loaded or failed."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"lazzi.open has no option {min(unknown)!r}")
    deadline, seed, name = (
        options.get("deadline", DEADLINE),
        options.get("seed"),
        options.get("save"),
    )
    if not 0 < deadline <= 3600:
        raise CommandError(
            f"The deadline must be above 0 and at most 3600 seconds, not {deadline}."
        )
    if seed is not None and not (isinstance(seed, int) and abs(seed) < 2**64):
        raise CommandError("The seed must be a whole number of at most 64 bits.")
    if name is None:
        name = f"{time.strftime('%Y-%m-%d')}-{secrets.token_hex(4)}"
    built = load_world(world)
    narrator = Narrator(built, check_locale(built, options.get("locale")))
    means = _means(options, deadline)
    with ExitStack() as undo:
        database = Database(options.get("db"))
        undo.callback(database.close)
        save = Save(Log(database, check_name("save name", name)), built, seed)
        game = undo.enter_context(Game(narrator, database, save, means))
        game.troupe.load()
        undo.pop_all()
    return game


@asynccontextmanager
async def open_async(
    world: Source = "hollowmere", **options: Unpack[Options]
) -> AsyncIterator[AsyncGame]:
    """`open` for asyncio, as `async with lazzi.open_async(...) as game`."""
    import asyncio

    game = await asyncio.to_thread(lambda: open(world, **options))
    try:
        yield AsyncGame(game)
    finally:
        await asyncio.to_thread(game.close)


def vetter(
    world: Source = "hollowmere",
    *,
    locale: str | None = None,
    db: str | Path | None = None,
    content_hook: ContentHook | None = None,
) -> Vetter:
    """The validator alone. With `db`, holds are queued there and its reviews apply."""
    built = load_world(world)
    return Vetter(built, locale, Reviews(Database(db)) if db else None, content_hook)


def _means(options: Options, deadline: float) -> Means:
    given, name, voice = options.get("model", DEFAULT_MODEL), "", options.get("voice")
    model: Model | None
    if isinstance(given, str | Path):
        served = options.get("model_name")
        model = open_model(
            str(given),
            name=served,
            threads=options.get("threads"),
            settings=options.get("settings"),
        )
        name = f"{given} {served}"
    else:
        model = given
    speech = open_speech(voice, name=options.get("voice_model")) if voice else None
    return Means(
        model, name, speech, deadline, options.get("rehearse"), options.get("content_hook")
    )
