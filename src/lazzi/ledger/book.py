"""Reserve before a request and settle after it. Each step is one transaction.

An account's balance is always its grants less the tokens of its charges, open ones included.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from sqlalchemy import Connection, insert, select, update

from lazzi.errors import CommandError, ConflictError, ModelError
from lazzi.ledger.prices import MOST_TOKENS, Prices, money
from lazzi.models import Usage
from lazzi.store.database import Database
from lazzi.store.tables import accounts, charges, grants, nonce, payers, spending

# Estimated: the provider did not report its usage. Lapsed: the process died before it settled.
Status = Literal["settled", "estimated", "refunded", "lapsed"]
# Seconds after which an open charge is taken for a dead process's. No request lasts so long.
LAPSE = 600
# No id that a caller gives can begin with a control character.
WELCOME = "\x01"


class Unpaid(ModelError):
    """The balance or a cap does not allow the request."""


@dataclass(frozen=True, slots=True)
class Purpose:
    save: str
    turn: str
    model: str


class Ledger:
    def __init__(
        self, database: Database, prices: Prices | None, clock: Callable[[], float] = time.time
    ) -> None:
        self._database, self._clock = database, clock
        self.priced, self.prices = prices is not None, prices or Prices()

    def payer(self, save: str) -> str:
        with self._database.transaction() as connection:
            return connection.scalar(select(payers.c.player).filter_by(save=save)) or save

    def assign(self, save: str, player: str) -> None:
        add = self._database.upsert(payers).values(save=save, player=player)
        with self._database.transaction() as connection:
            connection.execute(
                add.on_conflict_do_update(index_elements=["save"], set_={"player": player})
            )

    def grant(self, player: str, id: str, tokens: int) -> int:
        """Returns the balance. Sent again with the same `id`, it adds nothing."""
        if type(tokens) is not int or not 0 < tokens <= MOST_TOKENS:
            raise CommandError(f"A grant is a whole number of tokens, from 1 to {MOST_TOKENS:,}.")
        with self._database.transaction(exclusive=True) as connection:
            self._account(connection, player)
            if not self._granted(connection, player, id, tokens):
                first = select(grants.c.player, grants.c.tokens).filter_by(id=id)
                if tuple(connection.execute(first).one()) != (player, tokens):
                    raise ConflictError(f'The id "{id}" belongs to another grant. Use a new id.')
        return self.balance(player)

    def balance(self, player: str) -> int:
        """What is left to spend."""
        self.sweep(player)
        with self._database.transaction() as connection:
            held = connection.scalar(select(accounts.c.balance).filter_by(player=player))
        welcome = self.prices.tokens.welcome if self.prices.tokens else 0
        return welcome if held is None else int(held)

    def reserve(self, purpose: Purpose, cost: Decimal, tokens: int) -> str:
        """Returns the charge's id. Raises Unpaid, and then nothing was taken."""
        player = self.payer(purpose.save)
        self.sweep(player)
        row = self._row(purpose, player, "open", cost, tokens, Usage())
        with self._database.transaction(exclusive=True) as connection:
            self._spend(connection, row, cost, capped=True)
            if tokens:
                if self._account(connection, player) < tokens:
                    raise Unpaid("The player has too few tokens left for a reply.")
                _credit(connection, player, -tokens)
            connection.execute(insert(charges), row)
        return str(row["id"])

    def settle(
        self, id: str, status: Status, cost: Decimal | None, tokens: int, usage: Usage
    ) -> None:
        """Only the first settling counts. With no `cost`, what was reserved stands as spent."""
        with self._database.transaction(exclusive=True) as connection:
            open = select(charges).filter_by(id=id, status="open").with_for_update()
            if not (row := connection.execute(open).mappings().first()):
                return
            reserved = Decimal(row["cost"])
            cost = reserved if cost is None else cost
            self._spend(connection, row, cost - reserved, capped=False)
            if tokens or row["tokens"]:
                # More than was reserved is taken only as far as the balance goes.
                tokens = min(tokens, row["tokens"] + self._account(connection, row["player"]))
                _credit(connection, row["player"], row["tokens"] - tokens)
            figures = _figures(status, cost, tokens, usage)
            connection.execute(update(charges).filter_by(id=id).values(figures))

    def note(self, purpose: Purpose, status: Status, usage: Usage) -> None:
        """A request that has no price, and so needed no reserving."""
        with self._database.transaction(exclusive=True) as connection:
            row = self._row(purpose, self.payer(purpose.save), status, Decimal(0), 0, usage)
            connection.execute(insert(charges), row)

    def sweep(self, player: str | None = None) -> None:
        """Give back what dead processes reserved."""
        old = select(charges.c.id).filter_by(status="open")
        old = old.where(charges.c.at < int(self._clock()) - LAPSE)
        with self._database.transaction() as connection:
            ids = connection.scalars(old.filter_by(player=player) if player else old).all()
        for id in ids:
            self.settle(id, "lapsed", None, 0, Usage())

    def _row(
        self, purpose: Purpose, player: str, status: str, cost: Decimal, tokens: int, usage: Usage
    ) -> dict[str, Any]:
        whose = {"player": player, "save": purpose.save, "turn": purpose.turn}
        what = {"id": nonce(), "model": purpose.model, "currency": self.prices.currency}
        return whose | what | {"at": int(self._clock())} | _figures(status, cost, tokens, usage)

    def _spend(self, connection: Connection, row: Any, amount: Decimal, capped: bool) -> None:
        """Always in this order and before the account, so that no two transactions deadlock."""
        caps, day = self.prices.caps, f"{row['currency']} {day_of(row['at'])}"
        totals = {
            "day": (day, caps.day),
            "player_day": (f"{day} {row['player']}", caps.player_day),
            "session": (f"{row['currency']} {row['save']}", caps.session),
        }
        for name, (whose, cap) in totals.items() if amount else ():
            key = f"{name} {whose}"
            add = self._database.upsert(spending).values(key=key, amount="0")
            # An update that changes nothing locks the row and returns it.
            lock = add.on_conflict_do_update(index_elements=["key"], set_={"key": key})
            total = Decimal(connection.scalar(lock.returning(spending.c.amount))) + amount
            if capped and cap is not None and total > cap:
                raise Unpaid(f"The spending cap `{name}` of {money(cap)} is reached.")
            connection.execute(update(spending).filter_by(key=key).values(amount=money(total)))

    def _account(self, connection: Connection, player: str) -> int:
        """Lock it, open it if it is new, and return its balance."""
        add = self._database.upsert(accounts).values(player=player, balance=0)
        opened = connection.scalar(add.on_conflict_do_nothing().returning(accounts.c.player))
        if opened and self.prices.tokens and self.prices.tokens.welcome:
            self._granted(connection, player, WELCOME + player, self.prices.tokens.welcome)
        held = select(accounts.c.balance).filter_by(player=player).with_for_update()
        return int(connection.execute(held).one()[0])

    def _granted(self, connection: Connection, player: str, id: str, tokens: int) -> bool:
        row = {"id": id, "player": player, "tokens": tokens, "at": int(self._clock())}
        add = self._database.upsert(grants).values(row).on_conflict_do_nothing()
        if new := connection.scalar(add.returning(grants.c.id)):
            _credit(connection, player, tokens)
        return bool(new)


def day_of(seconds: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(seconds))


def _credit(connection: Connection, player: str, tokens: int) -> None:
    raised = accounts.c.balance + tokens
    connection.execute(update(accounts).filter_by(player=player).values(balance=raised))


def _figures(status: str, cost: Decimal, tokens: int, usage: Usage) -> dict[str, Any]:
    return {
        "status": status,
        "cost": money(cost),
        "tokens": tokens,
        "input": usage.prompt_tokens,
        "cached": usage.cached_tokens,
        "output": usage.reply_tokens,
    }
