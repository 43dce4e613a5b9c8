"""Sums over the ledger, and the check that it balances."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any, Literal

from sqlalchemy import func, select

from lazzi.ledger.book import day_of
from lazzi.ledger.prices import money
from lazzi.store.database import Database
from lazzi.store.tables import accounts, charges, grants

By = Literal["turn", "session", "player", "model", "day"]


@dataclass(slots=True)
class Total:
    name: str
    requests: int = 0
    input: int = 0
    # Part of `input`.
    cached: int = 0
    output: int = 0
    # Requests whose tokens were guessed, and those that failed and were given back.
    estimated: int = 0
    refunded: int = 0
    # Taken from players' balances.
    tokens: int = 0
    # In each currency, as decimal text.
    cost: dict[str, str] = field(default_factory=dict)

    def add(self, row: Any) -> None:
        self.requests += 1
        self.estimated += row.status == "estimated"
        self.refunded += row.status in ("refunded", "lapsed")
        for name in ("input", "cached", "output", "tokens"):
            setattr(self, name, getattr(self, name) + getattr(row, name))
        if row.currency:
            before = Decimal(self.cost.get(row.currency, 0))
            self.cost[row.currency] = money(before + Decimal(row.cost))


@dataclass(frozen=True, slots=True)
class Costs:
    rows: list[Total]
    total: Total


def costs(
    database: Database,
    by: By = "session",
    save: str | None = None,
    player: str | None = None,
    since: date | None = None,
) -> Costs:
    """In the order of each one's first request. Requests under way are left out."""
    only = {
        name: value for name, value in (("save", save), ("player", player)) if value is not None
    }
    query = select(charges).filter_by(**only).where(charges.c.status != "open")
    if since:
        query = query.where(charges.c.at >= int(datetime.combine(since, time(), UTC).timestamp()))
    with database.transaction() as connection:
        found = connection.execute(query.order_by(charges.c.at)).all()
    rows: dict[str, Total] = {}
    total = Total("total")
    for row in found:
        name = _name(row, by)
        rows.setdefault(name, Total(name)).add(row)
        total.add(row)
    return Costs(list(rows.values()), total)


def unbalanced(database: Database) -> dict[str, int]:
    """For each account that is not its grants less its charges: by how much it is over."""
    # One statement, so that it sees one moment.
    parts = (
        select(accounts.c.player, accounts.c.balance),
        select(grants.c.player, -func.sum(grants.c.tokens)).group_by(grants.c.player),
        select(charges.c.player, func.sum(charges.c.tokens)).group_by(charges.c.player),
    )
    over: dict[str, int] = defaultdict(int)
    with database.transaction() as connection:
        for player, tokens in connection.execute(parts[0].union_all(*parts[1:])):
            over[player] += int(tokens)
    return {player: tokens for player, tokens in over.items() if tokens}


def _name(row: Any, by: By) -> str:
    if by == "turn":
        return f"{row.save}/{row.turn or '(idle)'}"
    return day_of(row.at) if by == "day" else str(getattr(row, "save" if by == "session" else by))
