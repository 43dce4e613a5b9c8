"""One save's log: append-only, each record's hash covering the one before."""

import hashlib
import json
import secrets
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, insert, select
from sqlalchemy.exc import IntegrityError

from lazzi.errors import SaveError
from lazzi.store.database import Database
from lazzi.store.tables import records, saves, texts, worlds

# A record as stored: its body and hash, and the salt and text that stand outside the chain.
Stored = Sequence[Any]

STORED = select(records.c.body, records.c.hash, texts.c.salt, texts.c.text).outerjoin(texts)
_FROM = STORED.where(
    records.c.save == bindparam("save"), records.c.number >= bindparam("start")
).order_by(records.c.number)
_ADD_RECORDS, _ADD_TEXTS = insert(records), insert(texts)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class Record:
    body: dict[str, Any]
    # A player's or character's words. None if there were none, or they were erased.
    text: str | None = None


@dataclass(slots=True)
class Rows:
    """Rows on their way to the tables, from any number of logs."""

    records: list[dict[str, Any]] = field(default_factory=list)
    texts: list[dict[str, Any]] = field(default_factory=list)
    worlds: dict[str, str] = field(default_factory=dict)

    def add(self, save: int, number: int, stored: Stored, id: str | None) -> None:
        body, hash, salt, text = stored
        turn = None if id is None else turn_key(save, id)
        self.records.append(
            {"save": save, "number": number, "body": body, "hash": hash, "turn": turn}
        )
        if text is not None:
            self.texts.append({"save": save, "number": number, "salt": salt, "text": text})

    def write(self, database: Database, connection: Connection) -> None:
        if self.records:
            connection.execute(_ADD_RECORDS, self.records)
        if self.texts:
            connection.execute(_ADD_TEXTS, self.texts)
        for version, source in sorted(self.worlds.items()):
            if not connection.scalar(select(worlds.c.version).filter_by(version=version)):
                add = database.upsert(worlds).values(version=version, source=source)
                connection.execute(add.on_conflict_do_nothing())
        self.records, self.texts, self.worlds = [], [], {}


class Log:
    def __init__(self, database: Database, name: str) -> None:
        """Open the save. A new one is written together with its first record."""
        self.name, self._database = name, database
        self._lock = threading.Lock()
        # How many records have been read or written, and the hash of the last.
        self.count, self.hash = 0, ""
        self._id = self._find()

    @property
    def exists(self) -> bool:
        return bool(self._id)

    def read(self) -> list[Record]:
        """Every record, checked against the chain. Call it before the first `append`."""
        self.count, self.hash = 0, ""
        return self.read_on()

    def read_on(self) -> list[Record]:
        """The records that follow those read or written so far."""
        rows = self.stored(self.count)
        found = verified(self.name, rows, self.count, self.hash)
        self.count, self.hash = self.count + len(rows), rows[-1][1] if rows else self.hash
        return found

    def stored(self, start: int = 0) -> Sequence[Stored]:
        with self._database.transaction() as connection:
            return connection.execute(_FROM, {"save": self._id, "start": start}).all()

    def append(self, new: Sequence[Record], world: tuple[str, str] | None = None) -> None:
        """Commit all of them or none. `world` is a version and its source, to keep as well."""
        with self._lock:
            with self._database.transaction() as connection:
                try:
                    save = self._id or connection.scalar(
                        insert(saves).values(name=self.name).returning(saves.c.id)
                    )
                    rows = Rows()
                    last = self._chain(rows, save, new, world)
                    rows.write(self._database, connection)
                except IntegrityError as error:
                    raise SaveError(
                        f'Another game has played on in the save "{self.name}", or erased it. '
                        "Nothing was changed. Open the save again, or use another."
                    ) from error
            self._id, self.count, self.hash = save, self.count + len(new), last

    def world_source(self, version: str) -> str | None:
        return self._database.world_source(version)

    def _find(self) -> int:
        """The save's id, or 0 if it is new."""
        with self._database.transaction() as connection:
            return connection.scalar(select(saves.c.id).where(saves.c.name == self.name)) or 0

    def _chain(
        self, rows: Rows, save: int, new: Sequence[Record], world: tuple[str, str] | None
    ) -> str:
        """Add the records to `rows`, or none if one cannot be encoded. Returns the last hash."""
        last, made = self.hash, []
        for record in new:
            body, salt = record.body, None
            if record.text:
                salt = secrets.token_hex(16)
                body = body | {"text": digest(salt, record.text)}
            written = _ENCODER.encode(body)
            last = digest(last, written)
            made.append(((written, last, salt, record.text or None), body.get("id")))
        for number, (stored, id) in enumerate(made, self.count):
            rows.add(save, number, stored, id)
        if world:
            rows.worlds[world[0]] = world[1]
        return last


def verified(name: str, rows: Iterable[Stored], start: int = 0, last: str = "") -> list[Record]:
    """`rows` begin at record number `start`, and the one before it has the hash `last`."""
    found = []
    for number, (body, stored, salt, text) in enumerate(rows, start):
        last = digest(last, body)
        data = from_json(body) if last == stored else None
        if data is None or (text is not None and data.get("text") != digest(salt, text)):
            raise SaveError(
                f'The save "{name}" is damaged at record {number}: it was changed after '
                "it was written. Restore it from a copy, or start a new save."
            )
        found.append(Record(data, text))
    return found


def turn_key(save: int, id: str) -> str:
    return f"{save}/{id}"


def digest(before: str, text: str) -> str:
    return hashlib.sha256(f"{before}\0{text}".encode()).hexdigest()
