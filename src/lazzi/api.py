"""The library's front door."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import TypedDict, Unpack

from lazzi.authoring.check import check, load_world
from lazzi.authoring.premise import premise
from lazzi.errors import CommandError, SaveError
from lazzi.game.aio import AsyncGame
from lazzi.game.campaign.game import Campaign, game_of
from lazzi.game.game import Game
from lazzi.game.inputs import check_locale, check_name
from lazzi.game.means import DEADLINE, MASTER_DEADLINE, Means, billed_name
from lazzi.game.portraits import Portrait
from lazzi.game.save import Save
from lazzi.game.saves import Saves
from lazzi.game.theatre import Theatre
from lazzi.game.turn import Sentence, Turn
from lazzi.game.vet import Vetter
from lazzi.ledger.prices import read_prices
from lazzi.memory.entry import Memory
from lazzi.memory.indexer import Indexer
from lazzi.models import DEFAULT_MODEL, Model, Settings, open_model
from lazzi.models.images import open_painter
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
    "Campaign",
    "Game",
    "Memory",
    "Portrait",
    "Saves",
    "Sentence",
    "Turn",
    "Verdict",
    "Vetter",
    "WorldError",
    "check",
    "open",
    "open_async",
    "premise",
    "saves",
    "vetter",
]


class Options(TypedDict, total=False):
    model: str | Path | Model
    model_name: str | None
    db: str | Path | None
    save: str | None
    seed: int | None
    locale: str | None
    deadline: float | None
    threads: int | None
    settings: Settings | None
    rehearse: bool | None
    voice: str | None
    voice_model: str | None
    content_hook: ContentHook | None
    embedder: str | None
    prices: str | Path | None
    images: str | None
    image_model: str | None


def open(world: Source = "hollowmere", **options: Unpack[Options]) -> Game:
    """Start a game, or resume the one named `save`. Returns once the model has loaded or failed."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"lazzi.open has no option {min(unknown)!r}")
    seed, name = options.get("seed"), options.get("save")
    if seed is not None and not (isinstance(seed, int) and abs(seed) < 2**64):
        raise CommandError("The seed must be a whole number of at most 64 bits.")
    if name is None:
        name = f"{time.strftime('%Y-%m-%d')}-{secrets.token_hex(4)}"
    built = load_world(world)
    narrator = Narrator(built, check_locale(built, options.get("locale")))
    with ExitStack() as opened:
        means = open_means(options)
        opened.callback(means.close)
        database = Database(options.get("db"))
        opened.callback(database.close)
        save = Save(Log(database, check_name("save name", name)), built).open(seed)
        if save.fold.shared:
            raise SaveError(
                f'The save "{name}" is part of the shared world "{save.fold.shared}". Play it '
                "through `lazzi serve`."
            )
        theatre = Theatre(narrator, database, means)
        opened.callback(theatre.close)
        theatre.load()
        game = game_of(theatre, save, lambda: kept.close())
        game.prime()
        kept = opened.pop_all()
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


def saves(db: str | Path | None = None, world: Source = "hollowmere") -> Saves:
    """The saves in a database. `world` is the one that an imported save must fit."""
    return Saves(Database(db), lambda: load_world(world))


def open_means(options: Options) -> Means:
    deadline = options.get("deadline")
    if deadline is not None and not 0 < deadline <= 3600:
        raise CommandError(
            f"The deadline must be above 0 and at most 3600 seconds, not {deadline}."
        )
    given, name, voice = options.get("model", DEFAULT_MODEL), "", options.get("voice")
    prices = read_prices(path) if (path := options.get("prices")) else None
    billed_as = billed_name(given, options.get("model_name"), prices)
    url = options.get("images")
    painter = open_painter(url, options.get("image_model")) if url else None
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
        model,
        name,
        speech,
        deadline or DEADLINE,
        options.get("rehearse"),
        options.get("content_hook"),
        master_deadline=deadline or MASTER_DEADLINE,
        indexer=Indexer(options.get("embedder")),
        prices=prices,
        billed_as=billed_as,
        painter=painter,
    )
