"""Read, check, save, prove and import the world's files."""

import codecs
import shutil
import threading
from asyncio import to_thread
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

import regex
from fastapi import APIRouter, Query, Request
from pydantic import Field

from lazzi.authoring.check import check
from lazzi.authoring.scenario import as_yaml, scenarios_beside
from lazzi.errors import CommandError, ConflictError
from lazzi.game.commands import Strict
from lazzi.models.cache import write_whole
from lazzi.prover.search import Budget
from lazzi.server.house import House
from lazzi.server.manage import BYTES
from lazzi.store.archive import MOST_BYTES
from lazzi.world.diagnostics import WorldError
from lazzi.world.load import BUNDLED, locate
from lazzi.world.source import decoded, world_files

MOST_STATES, SECONDS = 500_000, 20
_NEW_FILE = regex.compile(r"\w[\w .-]{0,100}\.ya?ml")
_MARKS = (
    ("utf-8", codecs.BOM_UTF8),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", codecs.BOM_UTF16_BE),
)


class Drafts(Strict):
    # The text of each file that has been edited, by its name.
    files: Annotated[dict[str, str], Field(max_length=1000)]


class Written(Strict):
    name: str
    text: str
    # The text that was edited, so that a change made elsewhere is not lost. None for a new file.
    was: str | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    line: int
    column: int
    code: str
    message: str
    fix: str


@dataclass(frozen=True, slots=True)
class Files:
    """A `bundled` world is copied into the working folder when it is first saved."""

    folder: str
    bundled: bool
    # With plain line feeds, whatever is on disk.
    files: dict[str, str]
    # Whether the game is playing them. It keeps the last world that had no errors.
    playing: bool = True


@dataclass(frozen=True, slots=True)
class Found:
    kind: str
    name: str
    result: str
    message: str
    steps: list[dict[str, Any]]
    scenario: str


@dataclass(frozen=True, slots=True)
class Proved:
    result: str
    states: int
    findings: list[Found]
    assumes: list[str]


@dataclass(frozen=True, slots=True)
class Opened:
    folder: str
    summary: str
    left_out: list[str]


def add_routes(router: APIRouter, house: House) -> None:
    writing = threading.Lock()

    @router.get("/studio/files")
    def files() -> Files:
        """The world's YAML files and its scenarios."""
        return _files(locate(house.source))

    @router.put("/studio/check", max_body_size=MOST_BYTES)
    def check_drafts(body: Drafts) -> list[Problem]:
        """What `lazzi check` would report if these were saved."""
        world = locate(house.source)
        paths = _paths(world)
        unsaved = {
            paths[name]: text.encode(errors="replace")
            for name, text in body.files.items()
            if name in paths
        }
        names = {str(path): name for name, path in paths.items()}
        return [
            Problem(
                names.get(d.span.file, ""), d.span.line, d.span.column, d.code, d.message, d.fix
            )
            for d in check(world, unsaved)
        ]

    @router.put("/studio/files", max_body_size=MOST_BYTES)
    def save_file(body: Written) -> Files:
        """Write one file as it was typed, in the encoding and line ends that it had."""
        with writing:
            world = locate(house.source)
            old = _paths(world).get(body.name)
            if old is None and not _NEW_FILE.fullmatch(body.name):
                raise CommandError("Give a new file a plain name that ends in .yaml.")
            if (old and _text(old)) != body.was or (
                not old and (_folder(world) / body.name).exists()
            ):
                raise ConflictError(f"{body.name} has changed on disk. Copy your text, and reload.")
            try:
                if _is_bundled(world):
                    world = Path(shutil.copytree(world, _free(f"my-{world.name}")))
                    house.source = str(world)
                path = (_folder(world) / body.name).resolve()
                write_whole(path, _encoded(body.text, old.read_bytes() if old else b""))
            except OSError as error:
                raise CommandError(f"{body.name} could not be written: {error.strerror}.") from None
            try:
                house.reload()
            except WorldError:
                return _files(world, playing=False)
            return _files(world)

    @router.post("/studio/prove")
    def prove() -> Proved:
        """`lazzi prove` on the saved files, for at most 20 seconds."""
        from lazzi.authoring.proving import prove_world

        try:
            proof, assumes = prove_world(house.source, Budget(MOST_STATES, SECONDS))
        except WorldError as error:
            raise CommandError(f"The world has errors. Mend them first.\n{error}") from None
        findings = [
            Found(
                f.kind,
                f.name,
                f.result,
                f.message,
                (f.scenario or {}).get("steps", []),
                as_yaml(f.scenario) if f.scenario else "",
            )
            for f in proof.findings
        ]
        return Proved(proof.result, proof.states, findings, assumes)

    @router.put("/studio/world", max_body_size=MOST_BYTES, openapi_extra={"requestBody": BYTES})
    async def open_card(
        request: Request, name: Annotated[str, Query(max_length=200)] = ""
    ) -> Opened:
        """Import a card or a lorebook into a new folder in the working one, and serve it."""
        from lazzi.authoring.importing.files import import_world

        data, stem = await request.body(), PurePosixPath(name).stem

        def work() -> Opened:
            with writing:
                folder = _free("-".join(regex.findall(r"\w+", stem.lower()))[:40] or "imported")
                done = import_world(data, folder, name=stem)
                house.reload(str(folder))
                return Opened(str(folder), done.summary, done.left_out)

        return await to_thread(work)


def _folder(world: Path) -> Path:
    return world if world.is_dir() else world.parent


def _is_bundled(world: Path) -> bool:
    return world.resolve().is_relative_to(BUNDLED.resolve())


def _paths(world: Path) -> dict[str, Path]:
    found = (*world_files(world), *scenarios_beside(world))
    return {path.relative_to(_folder(world)).as_posix(): path for path in found}


def _files(world: Path, playing: bool = True) -> Files:
    texts = {name: _text(path) for name, path in _paths(world).items()}
    return Files(str(_folder(world).resolve()), _is_bundled(world), texts, playing)


def _text(path: Path) -> str:
    if (text := decoded(path.read_bytes())) is None:
        raise CommandError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.")
    return text.replace("\r\n", "\n")


def _encoded(text: str, old: bytes) -> bytes:
    encoding, mark = next((each for each in _MARKS if old.startswith(each[1])), ("utf-8", b""))
    text = text.replace("\n", "\r\n") if "\r\n" in (decoded(old) or "") else text
    return mark + text.encode(encoding, errors="replace")


def _free(name: str) -> Path:
    paths = (Path.cwd() / f"{name}{f'-{number}' * (number > 1)}" for number in count(1))
    return next(path for path in paths if not path.exists())
