"""One save's log: append-only, each record's hash covering the one before."""

import hashlib
import json
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, insert, select
from sqlalchemy.exc import IntegrityError

from lazzi.errors import StoreError
from lazzi.store.database import Database
from lazzi.store.tables import records, saves, texts, worlds

_ADD_RECORDS, _ADD_TEXTS = insert(records), insert(texts)


@dataclass(frozen=True, slots=True)
class Record:
    body: dict[str, Any]
    # A player's or character's words. None if there were none, or they were erased.
    text: str | None = None


class Log:
    def __init__(self, database: Database, name: str) -> None:
        """Open the save. A new one is written together with its first record."""
        self.name = name
        self._database = database
        self._lock = threading.Lock()
        self._count, self._hash = 0, ""
        with database.transaction() as connection:
            self._id = connection.scalar(select(saves.c.id).where(saves.c.name == name))

    def read(self) -> list[Record]:
        """Every record, checked against the chain. Call it before the first `append`."""
        query = (
            select(records.c.body, records.c.hash, texts.c.salt, texts.c.text)
            .outerjoin(texts)
            .where(records.c.save == self._id)
            .order_by(records.c.number)
        )
        with self._database.transaction() as connection:
            rows = connection.execute(query).all()
        found, last = [], ""
        for number, (body, stored, salt, text) in enumerate(rows):
            last = _digest(last, body)
            data = json.loads(body) if last == stored else None
            if data is None or (text is not None and data.get("text") != _digest(salt, text)):
                raise StoreError(
                    f'The save "{self.name}" is damaged at record {number}: it was changed after '
                    "it was written. Restore the database from a copy, or start a new save."
                )
            found.append(Record(data, text))
        self._count, self._hash = len(found), last
        return found

    def append(self, new: Sequence[Record], world: tuple[str, str] | None = None) -> None:
        """Commit all of them or none. `world` is a version and its source, to keep as well."""
        with self._lock:
            last, rows, words = self._hash, [], []
            with self._database.transaction() as connection:
                try:
                    save = self._id or connection.scalar(
                        insert(saves).values(name=self.name).returning(saves.c.id)
                    )
                    for number, record in enumerate(new, self._count):
                        body, place = record.body, {"save": save, "number": number}
                        if record.text:
                            salt = secrets.token_hex(16)
                            body = body | {"text": _digest(salt, record.text)}
                            words.append(place | {"salt": salt, "text": record.text})
                        written = json.dumps(body, ensure_ascii=False, separators=(",", ":"))
                        last = _digest(last, written)
                        rows.append(place | {"body": written, "hash": last})
                    connection.execute(_ADD_RECORDS, rows)
                except IntegrityError as error:
                    raise StoreError(
                        f'Another game has played on in the save "{self.name}". Nothing was '
                        "changed. Open the save again, or use another."
                    ) from error
                if words:
                    connection.execute(_ADD_TEXTS, words)
                if world and _source(connection, world[0]) is None:
                    connection.execute(insert(worlds).values(version=world[0], source=world[1]))
            self._id, self._count, self._hash = save, self._count + len(new), last

    def world_source(self, version: str) -> str | None:
        with self._database.transaction() as connection:
            return _source(connection, version)


def _source(connection: Connection, version: str) -> str | None:
    return connection.scalar(select(worlds.c.source).where(worlds.c.version == version))  # type: ignore[no-any-return]


def _digest(before: str, text: str) -> str:
    return hashlib.sha256(f"{before}\0{text}".encode()).hexdigest()
