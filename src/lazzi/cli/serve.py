"""`lazzi serve`."""

import os
import re
import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from typer import Option

from lazzi.cli.options import (
    Db,
    Deadline,
    Embedder,
    ImageModel,
    Images,
    Json,
    Locale,
    Model,
    ModelName,
    Prices,
    Rehearse,
    Threads,
    Voice,
    VoiceModel,
    VoiceUrl,
    World,
    chosen_voice,
)
from lazzi.cli.output import emit
from lazzi.errors import CommandError
from lazzi.models import DEFAULT_MODEL

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^/*\s]+")


def serve(
    world: World = "hollowmere",
    model: Model = DEFAULT_MODEL,
    model_name: ModelName = None,
    db: Db = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8347,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(help="A name that clients reach the server by. Repeatable.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, Option(help="A site whose pages may call the server. Repeatable.")
    ] = None,
    locale: Locale = None,
    deadline: Deadline = None,
    threads: Threads = None,
    rehearse: Rehearse = None,
    voice: Voice = False,
    voice_url: VoiceUrl = None,
    voice_model: VoiceModel = None,
    embedder: Embedder = None,
    prices: Prices = None,
    images: Images = None,
    image_model: ImageModel = None,
    rate: Annotated[int, Option(min=1, help="Requests a second for one player.")] = 30,
    max_replies: Annotated[
        int | None,
        Option(min=1, help="Replies that the model writes at once. Others are authored."),
    ] = None,
    max_waiting: Annotated[int, Option(min=1, help="Commands that may queue.")] = 4000,
    max_sessions: Annotated[int, Option(min=1, help="Sessions kept in memory.")] = 5000,
    token_hours: Annotated[float, Option(help="How long a player's token lasts.")] = 24,
    open: Annotated[bool, Option("--open", help="Open the page in a browser.")] = False,
    reload: Annotated[bool, Option("--reload", help="Take up edits to the world.")] = False,
    log_text: Annotated[bool, Option("--log-text", help="Log what players type.")] = False,
    sidecar: Annotated[
        bool, Option("--sidecar", help="--json on a free port, until standard input closes.")
    ] = False,
    json: Json = False,
) -> None:
    """Serve a world over HTTP. The game's token is LAZZI_TOKEN, or else made and printed."""
    # First: on Windows a library that loads while standard input is being read can hang.
    parent = _take_stdin() if sidecar else None

    from lazzi.api import open_means
    from lazzi.game.means import Seats
    from lazzi.models.sampled import Sampled
    from lazzi.server import run
    from lazzi.server.config import Config, most_replies
    from lazzi.studio import studio

    given = os.environ.pop("LAZZI_TOKEN", "").strip()
    if not re.fullmatch(r"[!-~]*", given):
        raise CommandError("LAZZI_TOKEN must be ASCII without spaces, as it goes in a header.")
    if not 0 < token_hours <= 24 * 366:
        raise CommandError("--token-hours must be above 0 and at most a year.")
    origins = tuple(origin.lower().rstrip("/") for origin in allow_origin or ())
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise CommandError("Give --allow-origin one site and no path, as in https://example.com.")
    if any(re.search(r"[/*]|^[^:]+:\d+$", name) for name in allow_host or ()):
        raise CommandError("Give --allow-host one name and no port, as in game.example.com.")
    config = Config(
        token=given or secrets.token_urlsafe(32),
        world=world,
        locale=locale,
        host=host,
        port=0 if sidecar else port,
        hosts=tuple(name.lower().strip("[]") for name in allow_host or ()),
        origins=origins,
        rate=rate,
        most_waiting=max_waiting,
        most_sessions=max_sessions,
        token_hours=token_hours,
        reload=reload,
        # A game that does not read its child's log would leave it stuck on a full pipe.
        log_requests=not sidecar,
        log_text=log_text,
        model=model,
        model_name=model_name,
        threads=threads,
        most_replies=max_replies,
        entry=secrets.token_urlsafe(32) if open else "",
    )
    means = open_means(
        {
            "model": model,
            "model_name": model_name,
            "deadline": deadline,
            "threads": threads,
            "rehearse": rehearse,
            "voice": chosen_voice(voice, voice_url),
            "voice_model": voice_model,
            "embedder": embedder,
            "prices": prices,
            "images": images,
            "image_model": image_model,
        }
    )
    seats = Seats(max_replies or most_replies(means.model))
    means = replace(means, seats=seats, model=means.model and Sampled(means.model))

    def ready(url: str, notices: list[str]) -> None:
        # A token that was given is a secret of the operator's, and stays out of their logs.
        token = {"token": config.token} if sidecar or not given else {}
        if json or sidecar:
            emit({"type": "ready", "url": url, **token, "notices": notices})
        else:
            print(
                f"Serving at {url}",
                *(f"The game's token: {t}" for t in token.values()),
                sep="\n",
                flush=True,
            )

        if open:
            import webbrowser

            webbrowser.open(f"{url}/#enter={config.entry}")

    until = None if parent is None else lambda: _wait_for_end(parent)
    run.serve(config, db, means, studio, ready, until)


def _take_stdin() -> int:
    own = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return own


def _wait_for_end(pipe: int) -> None:
    """The system closes the parent's end however the parent dies."""
    with suppress(OSError):
        while os.read(pipe, 4096):
            pass
