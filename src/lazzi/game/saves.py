"""The saves of one database, from outside any game: list, export, import and erase."""

from collections.abc import Callable
from typing import Self

from lazzi.errors import SaveError
from lazzi.game.fit import check_fit
from lazzi.game.fold import Fold
from lazzi.game.inputs import check_name
from lazzi.game.records import FORMAT
from lazzi.store.archive import Archive, read_file
from lazzi.store.database import Database
from lazzi.store.log import Record
from lazzi.world.model import World


class Saves:
    """Made by `lazzi.saves`. Close a game before you replace or erase its save."""

    def __init__(self, database: Database, world: Callable[[], World]) -> None:
        self._database, self._archive, self._world = database, Archive(database), world

    def names(self) -> list[str]:
        return self._database.saves()

    def export(self, name: str) -> bytes:
        """One file of UTF-8 JSON. It holds the world's secrets, so it is not for players' eyes."""
        return self._archive.export(check_name("save name", name))

    def restore(self, data: bytes, name: str | None = None, *, replace: bool = False) -> str:
        """Import a file if it fits the world. Returns the save's name, by default the file's."""
        file, world = read_file(data), self._world()
        name = check_name("save name", file.name if name is None else name)

        def check(records: list[Record]) -> None:
            start = records[0].body
            if start["kind"] != "start" or (
                start["format"] == FORMAT and type(start["seed"]) is not int
            ):
                raise ValueError
            fold = Fold(world, records)
            if fold.shared:
                raise SaveError(
                    f'The save "{file.name}" is part of the shared world "{fold.shared}", and a '
                    "copy of it would hold its goods twice. Restore the whole database instead."
                )
            check_fit(name, world, fold.state, file.worlds.get(fold.version))

        self._archive.restore(name, file, replace, check)
        return name

    def erase(self, name: str, *, words_only: bool = False) -> None:
        """Delete a save and its held lines. With `words_only` it still plays and verifies."""
        self._archive.erase(check_name("save name", name), words_only=words_only)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
