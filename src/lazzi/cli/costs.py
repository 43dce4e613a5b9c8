"""`lazzi costs` and `lazzi grant`."""

from contextlib import closing
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from lazzi.cli.options import Db, Json
from lazzi.cli.output import complain, emit, tame

if TYPE_CHECKING:
    from lazzi.ledger.report import Total

app = typer.Typer()
COLUMNS = ("requests", "input", "cached", "output", "estimated", "refunded", "tokens")


@app.command()
def costs(
    by: Annotated[
        Literal["turn", "session", "player", "model", "day"], Option(help="A row for each.")
    ] = "session",
    save: Annotated[str | None, Option(help="Only this session.")] = None,
    player: Annotated[str | None, Option(help="Only this player.")] = None,
    since: Annotated[datetime | None, Option(formats=["%Y-%m-%d"], help="A day, in UTC.")] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Report tokens, cache hits and cost. Exits with 1 if the ledger does not balance."""
    from lazzi.ledger import report
    from lazzi.ledger.book import Ledger
    from lazzi.store.database import Database

    with closing(Database(db, create=db is None)) as database:
        Ledger(database, None).sweep()
        found = report.costs(database, by, save, player, since and since.date())
        faults = report.unbalanced(database)
    if json:
        for row in found.rows:
            emit({"type": by, **asdict(row)})
        emit({"type": "total", **asdict(found.total), "balanced": not faults})
    else:
        rows = [(by, *COLUMNS, "cost"), *map(_cells, (*found.rows, found.total))]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for name, *cells in rows:
            print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ")
        if found.total.input:
            print(f"{found.total.cached / found.total.input:.1%} of the input was cached.")
    for name, over in faults.items():
        complain(f'lazzi: The balance of "{name}" differs from its entries by {over:+,} tokens.')
    raise typer.Exit(1 if faults else 0)


@app.command()
def grant(
    player: Annotated[str, typer.Argument(help="A player, or a save that has none.")],
    tokens: int,
    id: Annotated[str, Option(help="The payment's id. Given again, it adds nothing.")],
    prices: Annotated[str, Option(help="The table of prices, which has a new player's welcome.")],
    db: Db = None,
) -> None:
    """Add tokens to a player's balance."""
    from lazzi.game.inputs import check_name
    from lazzi.ledger.book import Ledger
    from lazzi.ledger.prices import read_prices
    from lazzi.store.database import Database

    table = read_prices(prices)
    with closing(Database(db, create=db is None)) as database:
        held = Ledger(database, table).grant(
            check_name("player", player), check_name("grant id", id), tokens
        )
    print(tame(f'"{player}" has {held:,} tokens.'))


def _cells(total: "Total") -> tuple[str, ...]:
    cost = " + ".join(f"{amount} {currency}" for currency, amount in total.cost.items())
    name = tame(total.name).replace("\n", " ")
    return (name, *(f"{getattr(total, column):,}" for column in COLUMNS), tame(cost))
