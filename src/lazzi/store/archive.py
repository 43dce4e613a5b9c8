"""Whole saves: as one file and back, their settings, and erasing them."""

import hashlib
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from sqlalchemy import Connection, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from lazzi.errors import CommandError, ConflictError, NotFoundError, SaveError
from lazzi.store.database import Database
from lazzi.store.log import Log, Record, Rows, verified
from lazzi.store.tables import (
    nonce,
    payers,
    portraits,
    records,
    reviews,
    saves,
    shared_worlds,
    snapshots,
    texts,
    vectors,
)

# About 60,000 turns.
MOST_BYTES = 64_000_000
# PostgreSQL cannot store a NUL.
Plain = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class SaveFile(BaseModel):
    model_config = ConfigDict(defer_build=True)
    format: Literal["lazzi save 1"]
    name: Plain
    locale: Plain | None
    # Each version of the world that it was played under.
    worlds: dict[str, Plain]
    # Body, hash, salt and text.
    records: Annotated[list[tuple[Plain, str, Plain | None, Plain | None]], Field(min_length=1)]


def missing(name: str) -> NotFoundError:
    return NotFoundError(f'There is no save "{name}". Check the name, or start it first.')


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    def settle(self, name: str, **values: str | None) -> Any:
        """Write any of a save's `locale`, `ticket` and `shared`, and return its row."""
        with self._database.transaction(exclusive=True) as connection:
            row = _locked(connection, name)
            if shared := values.get("shared"):
                add = self._database.upsert(shared_worlds)
                add = add.values(name=shared, revision=0, state="{}")
                connection.execute(add.on_conflict_do_nothing())
            if changes := {key: value for key, value in values.items() if value is not None}:
                write = update(saves).filter_by(id=row.id).values(changes)
                row = connection.execute(write.returning(saves)).one()
            return row

    def export(self, name: str) -> bytes:
        with self._database.transaction() as connection:
            row = connection.execute(select(saves).filter_by(name=name)).first()
            log = Log(self._database, name)
            rows = log.stored()
        if row is None or not rows:
            raise missing(name)
        versions = dict.fromkeys(record.body.get("world") for record in verified(name, rows))
        sources = {version: log.world_source(version) for version in versions if version}
        file = SaveFile.model_construct(
            format="lazzi save 1",
            name=name,
            locale=row.locale,
            worlds={version: source for version, source in sources.items() if source},
            records=[tuple(each) for each in rows],
        )
        return file.model_dump_json().encode()

    def restore(
        self, name: str, file: SaveFile, replace: bool, check: Callable[[list[Record]], None]
    ) -> None:
        """`check` raises if the records cannot be played."""
        try:
            found = verified(file.name, file.records)
            check(found)
            ids = [record.body.get("id") for record in found]
            if any(
                id is not None and (len(id) > 300 or "\0" in id.encode().decode()) for id in ids
            ):
                raise ValueError
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
            raise SaveError(
                "The file's records were not written by lazzi. Export it again."
            ) from None
        with self._database.transaction(exclusive=True) as connection:
            old = connection.execute(select(saves).filter_by(name=name).with_for_update()).first()
            if old and (old.shared or not replace):
                fix = "Choose another name" + ("." if old.shared else ", or ask to replace it.")
                raise ConflictError(f'There is a save "{name}" already. {fix}')
            if old:
                _clear(connection, old.id, vectors, snapshots, texts, records)
                write = update(saves).filter_by(id=old.id).values(epoch=nonce(), locale=file.locale)
            new = insert(saves).values(name=name, locale=file.locale)
            try:
                save = connection.execute((write if old else new).returning(saves.c.id)).one()[0]
            except IntegrityError:
                raise ConflictError(f'A save "{name}" was made meanwhile. Try again.') from None
            rows = Rows(worlds=dict(file.worlds))
            for number, (stored, id) in enumerate(zip(file.records, ids, strict=True)):
                rows.add(save, number, stored, id)
            rows.write(self._database, connection)

    def erase(self, name: str, *, words_only: bool = False) -> None:
        """With `words_only` the log stays, and still verifies."""
        with self._database.transaction(exclusive=True) as connection:
            save = _locked(connection, name).id
            _clear(connection, save, vectors, snapshots, texts)
            for table in (reviews, portraits):
                connection.execute(delete(table).filter_by(save=name))
            if words_only:
                connection.execute(update(saves).filter_by(id=save).values(epoch=nonce()))
            else:
                _clear(connection, save, records)
                connection.execute(delete(saves).filter_by(id=save))
                # Or a later save of this name would be played at that player's expense.
                connection.execute(delete(payers).filter_by(save=name))
        self._database.scrub()


def read_file(data: bytes) -> SaveFile:
    if len(data) > MOST_BYTES:
        raise CommandError(f"A save file may hold {MOST_BYTES:,} bytes, and this is larger.")
    try:
        # Engines that keep the file as text may put a byte order mark before it.
        file = SaveFile.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{str(part)[:70]}: " for part in first["loc"][:2])
        raise CommandError(
            f"This is not a save that this version of lazzi exported ({place}{first['msg']}). "
            "Give the whole file, as the UTF-8 that it was written in."
        ) from None
    # Other saves rely on these rows too, so a file must not pass one world off as another.
    if any(hashlib.sha256(s.encode()).hexdigest() != v for v, s in file.worlds.items()):
        raise SaveError("A world in the file was changed after the export. Export it again.")
    return file


def _locked(connection: Connection, name: str) -> Any:
    if row := connection.execute(select(saves).filter_by(name=name).with_for_update()).first():
        return row
    raise missing(name)


def _clear(connection: Connection, save: int, *tables: Any) -> None:
    for table in tables:
        connection.execute(delete(table).filter_by(save=save))
