"""Open a database, bring it up to date, and turn its failures into clear errors."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, StaticPool, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from lazzi.errors import StoreError
from lazzi.store.tables import REVISION, metadata

MEMORY = ":memory:"
# Not Alembic's default, so that a database shared with a game's own tables stays theirs.
VERSION_TABLE = "lazzi_version"


def default_location() -> str:
    folder = user_data_path("lazzi", appauthor=False)
    return os.environ.get("LAZZI_DB") or str(folder / "saves.db")


class Database:
    """One connection, used by one thread at a time."""

    def __init__(self, location: str | Path | None = None, *, create: bool = True) -> None:
        url = _url(str(location or default_location()))
        self.name = url.database or MEMORY
        self._lock = threading.RLock()
        self._engine = create_engine(
            url, poolclass=StaticPool, connect_args={"check_same_thread": False}
        )
        event.listen(self._engine, "connect", _configure)
        with self._errors():
            if self.name != MEMORY and not Path(self.name).exists():
                if not create:
                    raise StoreError(f"There is no database at {self.name}. Check --db.")
                Path(self.name).parent.mkdir(parents=True, exist_ok=True)
            self._connection = self._engine.connect()
        try:
            self._migrate()
        except StoreError:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._lock, self._errors(), self._connection.begin():
            yield self._connection

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            self._engine.dispose()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError, ValueError) as error:
            # The driver's own error: SQLAlchemy's quotes the statement, players' words included.
            cause = getattr(error, "orig", None) or error
            raise StoreError(
                f"Could not use the database {self.name}: {cause}. Nothing was changed. Check that "
                "it is a lazzi database, that it can be written, and that the disk has room."
            ) from error

    def _migrate(self) -> None:
        with self.transaction() as connection:
            if _revision(connection) == REVISION:
                return
        with self.transaction() as connection:
            # Two games starting together must not both make the tables.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            found = _revision(connection)
            if found is None:
                # Alembic takes a fifth of a second to import, and a new file needs no steps.
                metadata.create_all(connection, checkfirst=False)
                connection.execute(text(f"CREATE TABLE {VERSION_TABLE} (version_num TEXT)"))
                connection.execute(text(f"INSERT INTO {VERSION_TABLE} VALUES ('{REVISION}')"))
            elif found > REVISION:
                raise StoreError(f"{self.name} was written by a newer lazzi. Upgrade to open it.")
            elif found < REVISION:
                upgrade(connection)


def upgrade(connection: Connection) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    folder = Path(__file__).parent / "migrations"
    settings.set_main_option("script_location", str(folder).replace("%", "%%"))
    command.upgrade(settings, "head")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))  # type: ignore[no-any-return]


def _url(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=os.path.expanduser(location))  # noqa: PTH111
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise StoreError("The database URL cannot be read. Write sqlite:///saves.db.") from None
    if url.get_backend_name() != "sqlite":
        raise StoreError(f"Saves are kept in SQLite, not {url.get_backend_name()}. Give a path.")
    return URL.create("sqlite", database=url.database)


def _configure(connection: Any, _record: Any) -> None:
    # FULL: a turn that was reported survives a power cut, not only a crash.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
