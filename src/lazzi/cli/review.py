"""`lazzi review`: read held lines, and decide about them."""

from contextlib import closing
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from lazzi.cli.options import Db, Json
from lazzi.cli.output import emit, tame

if TYPE_CHECKING:
    from lazzi.store.reviews import Review, Status

app = typer.Typer(help="List, approve, reject and export held lines.", invoke_without_command=True)
Ids = Annotated[list[int], typer.Argument(help="Numbers from `lazzi review list`.")]
Title = Annotated[str | None, typer.Option("--world", help="Only the world with this title.")]


class Which(StrEnum):
    pending = "pending"
    approved = "approved"
    rejected = "rejected"
    all = "all"


@app.callback()
def review(context: typer.Context, db: Db = None, json: Json = False) -> None:
    context.obj = db
    if context.invoked_subcommand is None:
        list_(context, db, Which.pending, json)


@app.command("list")
def list_(
    context: typer.Context,
    db: Db = None,
    status: Which = Which.pending,
    json: Json = False,
    world: Title = None,
) -> None:
    """Show held lines. They may hold spoilers: this is for authors, not players."""
    found = [each for each in _read(db or context.obj, world) if status in (each.status, Which.all)]
    for each in found:
        case, reasons = each.body["case"], each.body["reasons"]
        if json:
            emit(each.described())
            continue
        rows = [
            f"{each.id}  {each.category}  {each.status}  held {each.times}x  {each.body['world']}: "
            f"{case['npc']} {case['move']} ({each.body['outcome']}, {case['locale']})",
            f"    player: {' '.join(case['player'].split())}",
            f"    line:   {case['line']}",
            *(f"    {reason['code']}: {reason['detail']}" for reason in reasons),
        ]
        print(tame("\n".join(rows)), end="\n\n")
    if not found and not json:
        print("No held lines." if status is Which.all else f"No {status} lines.")


@app.command()
def approve(context: typer.Context, ids: Ids, db: Db = None) -> None:
    """Let these lines pass from now on, in the same scene."""
    _decide(db or context.obj, ids, "approved")


@app.command()
def reject(context: typer.Context, ids: Ids, db: Db = None) -> None:
    """Keep these lines held."""
    _decide(db or context.obj, ids, "rejected")


@app.command()
def export(context: typer.Context, db: Db = None, world: Title = None) -> None:
    """Write the decided lines as test cases: JSON Lines that `lazzi vet` reads."""
    for each in _read(db or context.obj, world):
        if each.status != "pending":
            held = each.status == "rejected"
            kind = each.body["reasons"][0]["code"] if held else "approved"
            emit(each.body["case"] | {"hold": held, "kind": kind, "world": each.body["world"]})


def _read(db: str | None, world: str | None) -> "list[Review]":
    from lazzi.store.database import Database
    from lazzi.store.reviews import Reviews

    with closing(Database(db, create=db is None)) as database:
        found = Reviews(database).list()
    return [
        each for each in found if not world or each.body["world"].casefold() == world.casefold()
    ]


def _decide(db: str | None, ids: list[int], status: "Status") -> None:
    from lazzi.store.database import Database
    from lazzi.store.reviews import Reviews

    with closing(Database(db, create=False)) as database:
        Reviews(database).decide(tuple(ids), status)
    print(f"{status.capitalize()}: {', '.join(map(str, ids))}")
