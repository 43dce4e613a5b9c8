"""`lazzi pack`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lazzi.cli.options import Threads, World
from lazzi.cli.output import complain, tame
from lazzi.models import DEFAULT_MODEL


def pack(
    world: World = "hollowmere",
    out: Annotated[Path, Option(help="The folder to make.")] = Path("lazzi-sidecar"),
    model: Annotated[str, Option(help="A hub id, a GGUF file, or none.")] = DEFAULT_MODEL,
    locale: Annotated[
        list[str] | None, Option(help="Bake in this language. Repeatable; by default the first.")
    ] = None,
    count: Annotated[int, Option(min=0, max=16, help="Openers for each verdict.")] = 3,
    small_talk: Annotated[bool, Option(help="Rehearse greetings and topics too.")] = True,
    threads: Threads = None,
) -> None:
    """Build one folder that a game starts as its sidecar, with no Python and no network."""
    from lazzi.packing.pack import pack as build

    baking = [f"--count={count}", *["--no-small-talk"] * (not small_talk)]
    baking += [f"--threads={threads}"] if threads else []
    build(world, out, model, locale or (), baking if count else None, complain)
    print(tame(f"Packed {out}. A game starts it with: {out / 'lazzi'} serve --sidecar"))
