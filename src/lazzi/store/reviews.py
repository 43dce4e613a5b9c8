"""The queue of held lines, and what a person decided about each."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import bindparam, select, update

from lazzi.errors import CommandError, NotFoundError
from lazzi.store.database import Database
from lazzi.store.tables import reviews

Status = Literal["pending", "approved", "rejected"]
# Built once, since every sentence asks.
_STATUS = select(reviews.c.status).where(reviews.c.key == bindparam("key"))


@dataclass(frozen=True, slots=True)
class Review:
    id: int
    status: Status
    category: str
    times: int
    # The line, its reasons and its scene.
    body: dict[str, Any]

    def described(self) -> dict[str, Any]:
        """As JSON, which is also a row for `vet`."""
        head = {"id": self.id, "status": self.status, "category": self.category}
        body = self.body
        tail = {"times": self.times, "outcome": body["outcome"], "reasons": body["reasons"]}
        return {**head, "world": body["world"], **body["case"], **tail}


class Reviews:
    def __init__(self, database: Database, save: str | None = None) -> None:
        """What is added is erased with `save`."""
        self._database, self._save = database, save

    def status(self, key: str) -> Status | None:
        with self._database.transaction() as connection:
            return connection.scalar(_STATUS, {"key": key})  # type: ignore[no-any-return]

    def add(self, key: str, category: str, body: dict[str, Any]) -> None:
        """A line held again is counted, not queued twice."""
        row = {"key": key, "status": "pending", "category": category, "times": 1}
        add = self._database.upsert(reviews).values(**row, body=json.dumps(body), save=self._save)
        with self._database.transaction() as connection:
            again = {"times": reviews.c.times + 1}
            connection.execute(add.on_conflict_do_update(index_elements=["key"], set_=again))

    def list(
        self, status: Status | None = None, after: int = 0, limit: int | None = None
    ) -> list[Review]:
        c = reviews.c
        query = select(c.id, c.status, c.category, c.times, c.body).where(c.id > after)
        query = query.order_by(c.id).limit(limit)
        with self._database.transaction() as connection:
            rows = connection.execute(query.where(c.status == status) if status else query).all()
        return [Review(r.id, r.status, r.category, r.times, json.loads(r.body)) for r in rows]

    def decide(self, ids: tuple[int, ...], status: Status) -> None:
        """Decide all of them, or none if any is refused."""
        with self._database.transaction() as connection:
            for number in ids:
                this = reviews.c.id == min(max(number, 0), 2**31 - 1)
                body = connection.scalar(select(reviews.c.body).where(this))
                if body is None:
                    raise NotFoundError(f"There is no held line {number}. See `lazzi review list`.")
                if status == "approved" and json.loads(body)["exact"]:
                    raise CommandError(
                        f"Line {number} was held by a check on secrets or numbers, which no "
                        "approval overrides. If the line is right, change the world."
                    )
                connection.execute(update(reviews).where(this).values(status=status))
