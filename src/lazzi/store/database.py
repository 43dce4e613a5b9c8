"""Open a database, bring it up to date, and turn its failures into clear errors."""

import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    StaticPool,
    Table,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from lazzi.errors import StoreError
from lazzi.store.tables import REVISION, metadata, saves, settings, worlds

MEMORY = ":memory:"
# Not Alembic's default, so that a database shared with a game's own tables stays theirs.
VERSION_TABLE = "lazzi_version"
MIGRATION_LOCK = int.from_bytes(b"lazzi")
URL_FORMS = "Give a path, sqlite:///saves.db or postgresql://user@host/name."
LOCK_SECONDS = 15
# FULL: a turn that was reported survives a power cut, not only a crash.
SQLITE_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    # Many sessions touch many index pages: keep 32 MB, and copy them back seldom.
    "cache_size = -32000",
    "wal_autocheckpoint = 4000",
)
POSTGRES_DEFAULTS: dict[str, Any] = {
    "application_name": "lazzi",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "tcp_user_timeout": "15000",
}


def default_location() -> str:
    folder = user_data_path("lazzi", appauthor=False)
    return os.environ.get("LAZZI_DB") or str(folder / "saves.db")


class Database:
    """SQLite on one connection, used by one thread at a time; or PostgreSQL on a pool."""

    def __init__(self, location: str | Path | None = None, *, create: bool = True) -> None:
        url = _url(str(location or default_location()))
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._open = threading.local()
        self._lock: AbstractContextManager[object]
        if self.is_sqlite:
            self.name, self._lock = url.database or MEMORY, threading.RLock()
            self._engine = _sqlite(url)
        else:
            # A password can be in the query too.
            self.name = url.set(drivername="postgresql", query={}).render_as_string()
            self._lock, self._engine = nullcontext(), _postgresql(url)
        with self._errors():
            if self.is_sqlite and self.name != MEMORY and not Path(self.name).exists():
                if not create:
                    raise StoreError(f"There is no database at {self.name}. Check --db.")
                Path(self.name).parent.mkdir(parents=True, exist_ok=True)
        try:
            self._migrate(create)
        except StoreError:
            self.close()
            raise

    @contextmanager
    def transaction(self, *, exclusive: bool = False) -> Iterator[Connection]:
        """One begun inside another is part of it.

        `exclusive` is for one that writes on the strength of what it has read. SQLite then
        locks the file; for PostgreSQL, select the rows `with_for_update`.
        """
        if outer := getattr(self._open, "connection", None):
            yield outer
            return
        with self._lock, self._errors(), self._engine.begin() as connection:
            if exclusive and self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._open.connection = connection
            try:
                yield connection
            finally:
                self._open.connection = None

    def upsert(self, table: Table) -> Any:
        """An insert that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
        return import_module(f"sqlalchemy.dialects.{self._engine.name}").insert(table)

    def world_source(self, version: str) -> str | None:
        with self.transaction() as connection:
            return connection.scalar(select(worlds.c.source).filter_by(version=version))  # type: ignore[no-any-return]

    def saves(self, after: str = "", limit: int | None = None) -> list[str]:
        """The names of the saves, in order."""
        query = select(saves.c.name).where(saves.c.name > after).order_by(saves.c.name)
        with self.transaction() as connection:
            return list(connection.scalars(query.limit(limit)))

    def secret(self) -> str:
        """Random, made once, and the same for every process on this database."""
        made = self.upsert(settings).values(name="secret", value=secrets.token_hex(32))
        with self.transaction() as connection:
            connection.execute(made.on_conflict_do_nothing())
            return str(connection.scalar(select(settings.c.value).filter_by(name="secret")))

    def ping(self) -> None:
        with self.transaction() as connection:
            connection.execute(select(1))

    def scrub(self) -> None:
        """After erasing: SQLite's write-ahead log still holds the old pages."""
        if self.is_sqlite:
            with self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._engine.dispose()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError, ValueError) as error:
            # The driver's own error: SQLAlchemy's quotes the statement, players' words included,
            # and so may the lines after PostgreSQL's first.
            cause = str(getattr(error, "orig", None) or error).partition("\n")[0]
            fix = (
                "Nothing was changed. Check that it is a lazzi database, that it can be written, "
                "and that the disk has room."
                if self.is_sqlite
                else "Check that the server is up and the URL is right, then send it again."
            )
            raise StoreError(f"Could not use the database {self.name}: {cause}. {fix}") from error

    def _migrate(self, create: bool) -> None:
        with self.transaction() as connection:
            if _revision(connection) == REVISION:
                return
        # Two games starting together must not both make the tables.
        with self.transaction(exclusive=True) as connection:
            if not self.is_sqlite:
                connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            found = _revision(connection)
            if found is None and not (create or self.is_sqlite):
                raise StoreError(f"There are no lazzi tables in {self.name}. Check --db.")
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
        raise StoreError(f"The database URL cannot be read. {URL_FORMS}") from None
    kind = url.get_backend_name()
    if kind == "sqlite":
        return URL.create("sqlite", database=url.database)
    if kind not in ("postgresql", "postgres"):
        raise StoreError(f"Saves are kept in SQLite or PostgreSQL, not {kind}. {URL_FORMS}")
    # Part of a password with a bare @ would be taken for the host, and shown in the error.
    if "@" in (url.host or ""):
        raise StoreError("The database URL has two @ signs. Write the one in the password as %40.")
    return url.set(drivername="postgresql+psycopg", query=POSTGRES_DEFAULTS | dict(url.query))


def _sqlite(url: URL) -> Engine:
    options = {"check_same_thread": False, "timeout": LOCK_SECONDS}
    engine = create_engine(url, poolclass=StaticPool, connect_args=options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        _write_ahead(connection)
        for pragma in SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _write_ahead(connection: sqlite3.Connection) -> None:
    """Of two that make this change at once, SQLite refuses one without waiting for the lock."""
    end = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > end:
                raise
        time.sleep(0.005)


def _postgresql(url: URL) -> Engine:
    try:
        engine = create_engine(url, pool_pre_ping=True, pool_use_lifo=True, pool_timeout=10)
    except ImportError:
        raise StoreError(
            "PostgreSQL needs its driver. Install lazzi with the `postgres` extra, as in "
            "`uv sync --extra postgres`."
        ) from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        # A server process that hangs must not keep its sessions locked for good.
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    return engine
