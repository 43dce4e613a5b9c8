import textwrap
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

import lazzi

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def db(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """The default database, so that no test touches a real save."""
    monkeypatch.setenv("LAZZI_DB", str(tmp_path / "saves.db"))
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
