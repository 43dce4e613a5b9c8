"""Where logs are read from: a database, or a file exported from one."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Protocol

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from sqlalchemy import select

from lazzi.audit.seals import Seal
from lazzi.errors import CommandError
from lazzi.store.database import Database
from lazzi.store.log import STORED
from lazzi.store.tables import records, saves, settings

FORMAT = 1
_SEAL = "seal "


class Row(NamedTuple):
    body: str
    hash: str
    salt: str | None
    text: str | None
    number: int


class Source(Protocol):
    def names(self) -> list[str]: ...

    def rows(self, name: str) -> Sequence[Row]: ...

    def world(self, version: str) -> str | None: ...

    def seals(self) -> list[Seal]: ...


class InDatabase:
    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self) -> list[str]:
        return self._database.saves()

    def rows(self, name: str) -> Sequence[Row]:
        own = records.c.save == select(saves.c.id).filter_by(name=name).scalar_subquery()
        query = STORED.add_columns(records.c.number).where(own).order_by(records.c.number)
        with self._database.transaction() as connection:
            return [Row(*row) for row in connection.execute(query)]

    def world(self, version: str) -> str | None:
        return self._database.world_source(version)

    def seals(self) -> list[Seal]:
        found = []
        query = select(settings.c.value).where(settings.c.name.startswith(_SEAL))
        with self._database.transaction() as connection:
            for value in connection.scalars(query):
                with suppress(ValidationError):
                    found.append(Seal.model_validate_json(value))
        return found

    def keep(self, seal: Seal, name: str) -> None:
        """In place of any other of that name."""
        value = seal.model_dump_json()
        add = self._database.upsert(settings).values(name=_SEAL + name, value=value)
        with self._database.transaction() as connection:
            connection.execute(
                add.on_conflict_do_update(index_elements=["name"], set_={"value": value})
            )


class _Head(BaseModel):
    type: Literal["audit"]
    format: int


class _World(BaseModel):
    type: Literal["world"]
    version: str
    source: str


class _Record(BaseModel):
    type: Literal["record"]
    log: str
    number: int
    body: str
    hash: str


class _Seal(Seal):
    type: Literal["seal"]


_LINE = TypeAdapter[_Head | _World | _Record | _Seal](
    Annotated[_Head | _World | _Record | _Seal, Field(discriminator="type")]
)


class InFile:
    def __init__(self, path: Path) -> None:
        self._logs: dict[str, list[Row]] = {}
        self._worlds: dict[str, str] = {}
        self._seals: list[Seal] = []
        # The numbers of lines that are not records at all.
        self.garbled: list[int] = []
        with path.open("rb") as file:
            lines = (line.removeprefix(b"\xef\xbb\xbf") for line in file)
            parsed = (_parse(line) if line.strip() else "" for line in lines)
            head = next(parsed, None)
            if not isinstance(head, _Head):
                raise CommandError(
                    f"{path} is not from `lazzi audit export`. For a database, use --db."
                )
            if head.format != FORMAT:
                raise CommandError(f"A newer lazzi wrote {path}. Upgrade to check it.")
            for number, line in enumerate(parsed, 2):
                self._take(line, number)

    def _take(self, line: object, number: int) -> None:
        if isinstance(line, _Record):
            row = Row(line.body, line.hash, None, None, line.number)
            self._logs.setdefault(line.log, []).append(row)
        elif isinstance(line, _World):
            self._worlds[line.version] = line.source
        elif isinstance(line, Seal):
            self._seals.append(line)
        elif line != "":
            self.garbled.append(number)

    def names(self) -> list[str]:
        return list(self._logs)

    def rows(self, name: str) -> Sequence[Row]:
        return self._logs.get(name, [])

    def world(self, version: str) -> str | None:
        return self._worlds.get(version)

    def seals(self) -> list[Seal]:
        return self._seals


def _parse(line: bytes) -> object:
    try:
        return _LINE.validate_json(line)
    except ValidationError:
        return None
