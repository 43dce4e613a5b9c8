import textwrap
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import settings
from postgres import Postgres
from serving import Server, need

import lazzi

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def db(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """The default database, so that no test touches a real save."""
    monkeypatch.setenv("LAZZI_DB", str(tmp_path / "saves.db"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "saves.db"


@pytest.fixture
def write(tmp_path: Path) -> Callable[..., Path]:
    def write(text: str, name: str = "world.yaml") -> Path:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return path

    return write


@pytest.fixture
def start() -> Iterator[Callable[..., lazzi.Game]]:
    with ExitStack() as games:

        def start(world: str | Path = "hollowmere", **options: object) -> lazzi.Game:
            return games.enter_context(lazzi.open(world, **{"model": "none", "seed": 1} | options))

        yield start


@pytest.fixture
def game(start: Callable[..., lazzi.Game]) -> lazzi.Game:
    return start()


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    need("initdb")
    with closing(Postgres()) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def any_db(request: pytest.FixtureRequest, db: Path) -> str:
    """An empty database of each kind."""
    return str(db) if request.param == "sqlite" else request.getfixturevalue("postgres").database()


@pytest.fixture
def serve() -> Iterator[Callable[..., Server]]:
    with ExitStack() as servers:
        yield lambda *arguments, **options: servers.enter_context(Server(*arguments, **options))


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """Hollowmere with no model, for tests that need only sessions of their own."""
    db = tmp_path_factory.mktemp("server") / "saves.db"
    with Server("--db", db, "--allow-origin", "https://game.example") as server:
        yield server
