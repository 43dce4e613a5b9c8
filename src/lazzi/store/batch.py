"""One transaction over many saves, which are locked against other processes while it lasts."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, select, update

from lazzi.store.database import Database
from lazzi.store.log import STORED, Log, Record, Rows, digest, turn_key
from lazzi.store.tables import records, saves, shared_worlds, snapshots

_NAMED = saves.c.name.in_(bindparam("names", expanding=True))
# Always saves before shared worlds, and each in order, so that no two batches deadlock.
_LOCK = select(saves.c.id).where(_NAMED).order_by(saves.c.id).with_for_update()
_LOCK_SHARED = (
    select(shared_worlds)
    .where(shared_worlds.c.name.in_(bindparam("names", expanding=True)))
    .order_by(shared_worlds.c.name)
    .with_for_update()
)
_LAST = select(records).where(records.c.save == saves.c.id).order_by(records.c.number.desc())
_HEADS = select(
    saves,
    *(
        _LAST.with_only_columns(column).limit(1).scalar_subquery()
        for column in (records.c.number + 1, records.c.hash)
    ),
).where(_NAMED)
_OF_TURNS = records.c.turn.in_(bindparam("keys", expanding=True))
_KNOWN = select(records.c.turn).where(_OF_TURNS)
_TURNS = STORED.add_columns(records.c.number).where(_OF_TURNS)
_SNAPSHOT = (
    select(snapshots.c.number, snapshots.c.body, snapshots.c.hash, records.c.hash)
    .join(records, (records.c.save == snapshots.c.save) & (records.c.number == snapshots.c.number))
    .where(snapshots.c.save == bindparam("save"))
)
_SHARE = update(shared_worlds).where(shared_worlds.c.name == bindparam("which"))


class Head(NamedTuple):
    """A save's row, and the length and last hash of its log."""

    id: int
    name: str
    epoch: str
    ticket: str
    locale: str | None
    shared: str | None
    length: int
    hash: str


@dataclass(slots=True)
class Shared:
    """A world that sessions share. `state` is what differs from its opening."""

    revision: int
    state: dict[str, Any]
    changed: bool = False

    def change(self, state: dict[str, Any]) -> None:
        self.revision, self.state, self.changed = self.revision + 1, state, True


class Batch:
    """Use it inside an exclusive transaction, and `flush` it before that ends."""

    def __init__(
        self, database: Database, connection: Connection, wanted: Collection[tuple[str, str | None]]
    ) -> None:
        """`wanted` is each save's name, with any turn id that will be asked about."""
        self.database, self.connection, self.rows = database, connection, Rows()
        names = {"names": list({name for name, _ in wanted})}
        # A statement of its own: one that had waited for the lock would see the heads of before.
        if not database.is_sqlite:
            connection.execute(_LOCK, names)
        self.heads = {row[1]: Head(*row) for row in connection.execute(_HEADS, names).all()}
        self.shared: dict[str, Shared] = {}
        if shared := list({head.shared for head in self.heads.values() if head.shared}):
            for name, revision, state in connection.execute(_LOCK_SHARED, {"names": shared}):
                self.shared[name] = Shared(revision, from_json(state))
        keys = [turn_key(self.heads[n].id, id) for n, id in wanted if id and n in self.heads]
        # Ids that were in no log when the batch began, and have not been written since.
        self.unused = set(keys)
        if keys:
            self.unused.difference_update(connection.scalars(_KNOWN, {"keys": keys}))
        self.snapshots: dict[int, dict[str, Any]] = {}

    def flush(self) -> None:
        self.rows.write(self.database, self.connection)
        if self.snapshots:
            add = self.database.upsert(snapshots)
            fresh = {name: add.excluded[name] for name in ("number", "body", "hash")}
            keep = add.on_conflict_do_update(index_elements=["save"], set_=fresh)
            self.connection.execute(keep, list(self.snapshots.values()))
            self.snapshots = {}
        for name, each in self.shared.items():
            if each.changed:
                row = {"which": name, "revision": each.revision, "state": json.dumps(each.state)}
                self.connection.execute(_SHARE, row)
                each.changed = False


class BatchedLog(Log):
    """A log that is read and written through whichever batch it last joined."""

    def __init__(self, batch: Batch, name: str) -> None:
        self._batch, self._epoch = batch, batch.heads[name].epoch
        super().__init__(batch.database, name)

    @property
    def head(self) -> Head:
        return self._batch.heads[self.name]

    @property
    def shared(self) -> Shared | None:
        return self._batch.shared.get(self.head.shared or "")

    @property
    def behind(self) -> int:
        """How many records others have added; below 0 if the log is not the one that was read."""
        head = self.head
        if head.length == self.count and head.hash != self.hash:
            return -1
        return head.length - self.count

    def go_on_from(self, count: int, hash: str) -> None:
        self.count, self.hash = count, hash

    def join(self, batch: Batch) -> bool:
        """Whether this is still the save that was opened, and not one erased or replaced since."""
        self._batch = batch
        return self.name in batch.heads and self.head.epoch == self._epoch

    def append(self, new: Sequence[Record], world: tuple[str, str] | None = None) -> None:
        """They are committed with the batch."""
        self.hash = self._chain(self._batch.rows, self._id, new, world)
        self.count += len(new)
        self._batch.heads[self.name] = Head(*self.head[:-2], self.count, self.hash)
        self._batch.unused.difference_update(
            [turn_key(self._id, record.body["id"]) for record in new if "id" in record.body]
        )

    def read_on(self) -> list[Record]:
        self._batch.flush()
        return super().read_on()

    def find(self, ids: Iterable[str]) -> list[Record]:
        """The records of these turns, in order, among those read or written so far."""
        keys = [key for id in ids if (key := turn_key(self._id, id)) not in self._batch.unused]
        if not keys:
            return []
        self._batch.flush()
        rows = sorted(
            self._batch.connection.execute(_TURNS, {"keys": keys}).all(), key=lambda r: r[4]
        )
        return [Record(from_json(row[0]), row[3]) for row in rows if row[4] < self.count]

    def resume(self) -> Any:
        """The last snapshot, with `read_on` set to go on from it; or None, and from the start."""
        self._batch.flush()
        self.count, self.hash = 0, ""
        row = self._batch.connection.execute(_SNAPSHOT, {"save": self._id}).first()
        if row is None or row[2] != digest(row[3], row[1]):
            return None
        self.count, self.hash = row[0] + 1, row[3]
        return from_json(row[1])

    def keep(self, snapshot: object) -> None:
        """Store what the records so far come to."""
        body = json.dumps(snapshot, separators=(",", ":"))
        row = {"number": self.count - 1, "body": body, "hash": digest(self.hash, body)}
        self._batch.snapshots[self._id] = row | {"save": self._id}

    def _find(self) -> int:
        return self.head.id
