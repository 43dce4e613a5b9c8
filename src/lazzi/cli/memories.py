"""`lazzi memories`: list, search, pin and delete what a save remembers."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

import typer

import lazzi
from lazzi.cli.options import Db, Embedder, Json, Locale
from lazzi.cli.output import emit, tame
from lazzi.cli.saves import Name

app = typer.Typer(help="List, search, pin and delete a save's memories.", no_args_is_help=True)
World = Annotated[str, typer.Option(help="The world that the save was played in.")]
Npc = Annotated[str | None, typer.Option(help="Only what this character knows.")]
Id = Annotated[str, typer.Argument(help="The memory's id, as `list` shows it.")]


@app.command("list")
def list_(
    name: Name,
    world: World = "hollowmere",
    npc: Npc = None,
    locale: Locale = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Oldest first, with those that sealed lore withholds for now."""
    with _open(name, world, db, locale) as game:
        _show(game.troupe.memories.every(npc, sealed=True), json)


@app.command()
def search(
    name: Name,
    text: str,
    world: World = "hollowmere",
    npc: Npc = None,
    k: Annotated[int, typer.Option("--k", help="How many.")] = 10,
    locale: Locale = None,
    embedder: Embedder = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """What these words bring to mind, best first."""
    with _open(name, world, db, locale, embedder) as game:
        _show(game.recall(npc, text, k), json)


@app.command()
def pin(
    name: Name,
    id: Id,
    off: Annotated[bool, typer.Option("--off", help="Unpin it.")] = False,
    world: World = "hollowmere",
    db: Db = None,
) -> None:
    """Keep a memory in every prompt of those who have it."""
    with _open(name, world, db) as game:
        game.pin(id, not off)
    print(tame(f'{"Unpinned" if off else "Pinned"} "{id}".'))


@app.command()
def delete(name: Name, id: Id, world: World = "hollowmere", db: Db = None) -> None:
    """Have it never recalled again."""
    with _open(name, world, db) as game:
        game.forget(id)
    print(tame(f'Deleted "{id}".'))


def _open(
    name: str, world: str, db: str | None, locale: str | None = None, embedder: str | None = "none"
) -> "lazzi.Game":
    from contextlib import closing

    from lazzi.store.archive import Archive
    from lazzi.store.database import Database

    # A slip in the name must not begin a new save.
    with closing(Database(db, create=db is None)) as database:
        locale = locale or Archive(database).settle(name).locale
    return lazzi.open(world, model="none", db=db, save=name, locale=locale, embedder=embedder)


def _show(memories: Iterable["lazzi.Memory"], json: bool) -> None:
    for each in memories:
        if json:
            emit(asdict(each))
            continue
        who = "everyone" if each.witnesses is None else ", ".join(each.witnesses)
        tags = (each.kind, "pinned" * each.pinned, each.when, each.place, who)
        print(tame(f"{each.id}  ({'; '.join(filter(None, tags))})\n    {each.text}"))
