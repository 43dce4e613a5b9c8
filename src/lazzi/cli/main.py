"""The `lazzi` command. Exit 0 is success, 1 a finding, 2 misuse."""

import gc
import io
import logging
import os
import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

import lazzi
from lazzi.cli import (
    audit,
    costs,
    doctor,
    gym,
    importing,
    memories,
    pack,
    prove,
    review,
    saves,
    serve,
    train,
)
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
from lazzi.cli.output import Complaints, HungUp, complain, emit, tame
from lazzi.models import DEFAULT_MODEL
from lazzi.world.diagnostics import WorldError

app = typer.Typer(
    help="Game characters who cannot be talked into breaking the game.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(review.app, name="review")
app.add_typer(audit.app, name="audit")
app.add_typer(prove.app)
app.add_typer(gym.app)
app.add_typer(saves.app, name="saves")
app.add_typer(memories.app, name="memories")
app.add_typer(costs.app)
app.command()(serve.serve)
app.command()(pack.pack)
app.command()(train.train)
app.command("import")(importing.import_file)
app.command()(doctor.doctor)


@app.command()
def play(
    world: World = "hollowmere",
    model: Model = DEFAULT_MODEL,
    model_name: ModelName = None,
    db: Db = None,
    save: Annotated[str | None, Option(help="Resume this save, or create it.")] = None,
    seed: Annotated[int | None, Option(help="For the dice of a new save.")] = None,
    locale: Locale = None,
    deadline: Deadline = None,
    premise: Annotated[str | None, Option(help="Play a new campaign from this one line.")] = None,
    threads: Threads = None,
    rehearse: Rehearse = None,
    voice: Voice = False,
    voice_url: VoiceUrl = None,
    voice_model: VoiceModel = None,
    embedder: Embedder = None,
    prices: Prices = None,
    images: Images = None,
    image_model: ImageModel = None,
    trace: Annotated[bool, Option("--trace", help="Show which rule fired, and why.")] = False,
    json: Json = False,
) -> None:
    """Play a world in the terminal, or drive it from a game with --json."""
    if not json and model.strip().lower() != "none":
        from lazzi.narration.speech import speech_for

        complain(speech_for(locale or "en").screen["loading"])
    if premise is not None and world != "hollowmere":
        raise lazzi.CommandError("A premise makes a world of its own. Give one or the other.")
    with lazzi.open(
        world if premise is None else lazzi.premise(premise, locale),
        model=model,
        model_name=model_name,
        db=db,
        save=save,
        seed=seed,
        locale=locale,
        deadline=deadline,
        threads=threads,
        rehearse=rehearse,
        voice=chosen_voice(voice, voice_url),
        voice_model=voice_model,
        embedder=embedder,
        prices=prices,
        images=images,
        image_model=image_model,
    ) as game:
        _settle()
        if json:
            from lazzi.cli.protocol import Protocol

            Protocol(game, trace).run()
        elif isinstance(game, lazzi.Campaign):
            from lazzi.cli.campaign import CampaignTerminal

            resume = "" if premise is None else f" --premise {shlex.quote(premise)}"
            CampaignTerminal(game, trace, resume).run()
        else:
            from lazzi.cli.terminal import Terminal

            Terminal(game, trace).run()


@app.command()
def check(world: World = "hollowmere", json: Json = False) -> None:
    """Report every problem in a world."""
    from lazzi.authoring.check import check as examine

    found = examine(world)
    for each in found:
        if json:
            place = {"file": each.span.file, "line": each.span.line, "column": each.span.column}
            emit(place | {"code": each.code, "message": each.message, "fix": each.fix})
        else:
            print(tame(each), end="\n\n")
    if not json:
        print(f"{len(found) or 'No'} problem{'' if len(found) == 1 else 's'} in {tame(world)}.")
    raise typer.Exit(1 if found else 0)


@app.command()
def new(path: Annotated[Path, typer.Argument(help="A new folder, or a new .yaml file.")]) -> None:
    """Start a world from a small example."""
    from lazzi.authoring.new import new_world

    print(tame(f'Wrote {new_world(path)}. Play it with: lazzi play "{path}"'))


@app.command()
def schema() -> None:
    """Print the JSON Schema of world files, for editors."""
    from lazzi.authoring.new import json_schema

    print(json_schema(), end="")


@app.command()
def lines(
    world: World = "hollowmere",
    csv: Annotated[Path | None, Option(help="Write them to this new spreadsheet.")] = None,
) -> None:
    """List the authored lines with their ids and emotions, as JSON Lines or as CSV."""
    from lazzi.authoring.check import load_world
    from lazzi.authoring.lines import authored_lines, write_sheet

    if csv:
        write_sheet(load_world(world), csv)
        print(tame(f'Wrote {csv}. Bring changes back with: lazzi import "{csv}" --out FOLDER'))
        return
    for line in authored_lines(load_world(world)):
        emit(line)


@app.command()
def vet(
    world: World = "hollowmere",
    locale: Locale = None,
    db: Annotated[str | None, Option(help="Queue holds here, and apply its reviews.")] = None,
    json: Json = False,
) -> None:
    """Check lines from standard input, one JSON object a line."""
    from lazzi.cli.vet import vet_rows

    vetter = lazzi.vetter(world, locale=locale, db=db)
    _settle()
    vet_rows(vetter, json)


@app.command()
def bake(
    world: World = "hollowmere",
    model: Model = DEFAULT_MODEL,
    model_name: ModelName = None,
    locale: Locale = None,
    threads: Threads = None,
    count: Annotated[int, Option(min=1, max=16, help="Openers for each verdict.")] = 3,
    small_talk: Annotated[bool, Option(help="Rehearse greetings and topics too.")] = True,
) -> None:
    """Write openers ahead of time, so that every character answers at once."""
    from tqdm import tqdm

    from lazzi.game.bake import bake as bake_game

    with lazzi.open(
        world,
        model=model,
        model_name=model_name,
        locale=locale,
        threads=threads,
        db=":memory:",
        rehearse=False,
    ) as game:
        baked = bake_game(
            game, count, small_talk, lambda cues: tqdm(cues, "Rehearsing", disable=None)
        )
    print(f"{baked.openers} openers are ready, for {baked.ready} of {baked.cues} situations.")


def main(defaults: dict[str, Any] | None = None) -> None:
    """`defaults` are a packed folder's, for each command."""
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.getLogger("lazzi").addHandler(Complaints())
    # Start-up makes many objects and no garbage.
    gc.set_threshold(200_000)
    try:
        app(default_map=defaults)
    except lazzi.LazziError as error:
        complain(error if isinstance(error, WorldError) else f"lazzi: {error}")
        sys.exit(1 if isinstance(error, WorldError) else 2)
    except (OSError, HungUp) as error:
        complain(f"lazzi: {error}. Check that the disk has room and the output is open.")
        os._exit(2)  # Flushing at exit would only fail again.


def _settle() -> None:
    """Put what has loaded out of the collector's sight, so that it never stalls a turn."""
    gc.freeze()
    gc.set_threshold(2000)
