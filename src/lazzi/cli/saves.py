"""`lazzi saves`: list, export, import and erase."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lazzi.cli.options import Db, read_at_most
from lazzi.cli.output import tame
from lazzi.errors import CommandError

if TYPE_CHECKING:
    from lazzi.game.saves import Saves

app = typer.Typer(help="List, export, import and erase saves.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(help="The save's name, or the session's id.")]


@app.command("list")
def list_(db: Db = None) -> None:
    """Print the saves' names."""
    with _saves(db) as saves:
        for name in saves.names():
            print(tame(name))


@app.command()
def export(name: Name, file: Path, db: Db = None) -> None:
    """Write a save to a new file."""
    with _saves(db) as saves:
        data = saves.export(name)
    try:
        with file.open("xb") as stream:
            stream.write(data)
    except OSError as error:
        raise CommandError(
            f"Cannot write {file}: {error.strerror}. Choose another path."
        ) from error
    print(tame(f"Wrote {file}."))


@app.command("import")
def import_(
    file: Path,
    world: Annotated[str, typer.Option(help="The world that it must fit.")] = "hollowmere",
    name: Annotated[str | None, typer.Option(help="By default, the name in the file.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a save.")] = False,
    db: Db = None,
) -> None:
    """Make a save from an exported file."""
    from lazzi.store.archive import MOST_BYTES

    data = read_at_most(file, MOST_BYTES)
    with _saves(db, world, create=True) as saves:
        print(tame(f'Imported "{saves.restore(data, name, replace=replace)}".'))


@app.command()
def erase(
    name: Name,
    words_only: Annotated[
        bool, typer.Option("--words-only", help="Keep the log; drop what was typed and said.")
    ] = False,
    db: Db = None,
) -> None:
    """Delete a save and its held lines, for good."""
    with _saves(db) as saves:
        saves.erase(name, words_only=words_only)
    print(tame(f'Erased {"the words of " * words_only}"{name}".'))


def _saves(db: str | None, world: str = "hollowmere", create: bool = False) -> "Saves":
    from lazzi.authoring.check import load_world
    from lazzi.game.saves import Saves
    from lazzi.store.database import Database

    return Saves(Database(db, create=create or db is None), lambda: load_world(world))
