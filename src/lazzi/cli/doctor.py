"""`lazzi doctor`: what this machine has, and what lazzi will do with it."""

import os
import platform
import shutil
import sys
import time
from collections.abc import Iterator
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

import typer
from typer import Option

import lazzi
from lazzi.cli.options import Db, Json, Model, ModelName, Threads, World
from lazzi.cli.output import emit, tame
from lazzi.models import DEFAULT_MODEL, Settings, child, open_model
from lazzi.models.cache import cache_folder

GB = 10**9
# For the default model: its download and its converted file, and its memory in play.
DISK_NEEDED, MEMORY_NEEDED = 9 * GB, 3 * GB
EXTRAS = {
    "fast": "openvino",
    "voice": "piper",
    "server": "uvloop",
    "postgres": "psycopg",
    "train": "peft",
    "pack": "PyInstaller",
    "cluster": "distributed",
    "embedders": "tokenizers",
}
# Only these are shown. Any other may hold a key.
SHOWN = ("LAZZI_CACHE", "LAZZI_LANGUAGES", "HF_HOME", "HF_HUB_OFFLINE")


class Finding(NamedTuple):
    topic: str
    text: str
    problem: bool = False


def doctor(
    world: World = "hollowmere",
    model: Model = DEFAULT_MODEL,
    model_name: ModelName = None,
    db: Db = None,
    threads: Threads = None,
    load: Annotated[
        bool, Option("--load", help="Also fetch all that the world needs, and time a reply.")
    ] = False,
    json: Json = False,
) -> None:
    """Explain this machine, the models and the settings. Without --load it changes nothing."""
    parts = [_machine(threads, model), _world(world), _model(model, model_name), _settings(db)]
    parts += [_trial(world, model, model_name, threads)] if load else []
    problems = 0
    for part in parts:
        for found in _guarded(part):
            problems += found.problem
            if json:
                emit(found._asdict())
            else:
                print(
                    tame(f"{found.topic:<10}{'PROBLEM: ' * found.problem}{found.text}"), flush=True
                )
    raise typer.Exit(1 if problems else 0)


def _guarded(part: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from part
    except (lazzi.LazziError, OSError) as error:
        yield Finding("error", str(error), True)


def _machine(threads: int | None, model: str) -> Iterator[Finding]:
    python = f"Python {platform.python_version()}"
    yield Finding("lazzi", f"{version('lazzi')} on {python}, {platform.platform()}")
    used = threads or Settings().threads
    yield Finding("cores", f"{os.cpu_count()}, of which a local model uses {used} (--threads)")
    if sys.platform != "win32":
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        text = f"{memory / GB:.0f} GB; the default model needs about {MEMORY_NEEDED // GB}"
        yield Finding("memory", text, memory < MEMORY_NEEDED and model == DEFAULT_MODEL)
    # A packed game has no interpreter to run the probe with.
    if not getattr(sys, "frozen", False):
        with child.spawn("lazzi.models.llama.probe", {}) as probe:
            said = next(child.receive(probe.stdout), None) if probe.stdout else None
        if said is None:
            yield Finding("llama.cpp", "it does not start here. Reinstall, or use a server.", True)
        else:
            yield Finding("llama.cpp", f"runs on the {'GPU' if said['gpu'] else 'CPU'}")
            if said["vnni"] and not said["gpu"]:
                uses = "is installed" if find_spec("openvino") else "comes with the `fast` extra"
                yield Finding("OpenVINO", f"{uses}, and is faster on this processor (LAZZI_ENGINE)")
    missing = [extra for extra, module in EXTRAS.items() if not find_spec(module)]
    have = ", ".join(extra for extra in EXTRAS if extra not in missing) or "none"
    yield Finding("extras", f"installed: {have}; not installed: {', '.join(missing) or 'none'}")


def _world(world: str) -> Iterator[Finding]:
    count = len(lazzi.check(world))
    text = f"`lazzi check` has {count} to report" if count else "no problems"
    yield Finding("world", f"{world}: {text}", bool(count))


def _model(spec: str, name: str | None) -> Iterator[Finding]:
    from lazzi.models.llama.model import LocalModel

    cache = cache_folder()
    size = sum(file.stat().st_size for file in cache.rglob("*") if file.is_file())
    free = shutil.disk_usage(_nearest(cache)).free
    text = f"{cache} holds {size / GB:.1f} GB, with {free / GB:.0f} GB free (LAZZI_CACHE)"
    yield _writable("cache", text, cache)
    kept = sorted({f.stem for f in cache.glob("models/*") if f.suffix in (".gguf", ".path")})
    yield Finding("models", ", ".join(each.replace("--", "/") for each in kept) or "none yet")
    model = open_model(spec, name=name)
    if model is None:
        yield Finding("model", "none: only authored lines are spoken")
        return
    model.close()
    if not isinstance(model, LocalModel):
        key = "with" if os.environ.get("LAZZI_API_KEY") else "without"
        yield Finding("model", f"the server {_bare(spec)}, {key} a key; --load tries it")
    elif found := model.at_hand():
        yield Finding("model", f"{spec} is on this machine, at {found}")
    elif spec == DEFAULT_MODEL and free < DISK_NEEDED:
        yield Finding("model", f"{spec} needs {DISK_NEEDED // GB} GB of disk. Make room.", True)
    else:
        yield Finding("model", f"{spec} will be downloaded at the first start, or by --load")


def _settings(db: str | None) -> Iterator[Finding]:
    from lazzi.store.database import MEMORY, default_location

    # It is not opened, since that would upgrade it.
    place = db or default_location()
    if "://" in place or place == MEMORY:
        yield Finding("saves", _bare(place))
    else:
        yield _writable("saves", f"{place} (--db, LAZZI_DB)", Path(place).expanduser())
    for name, value in sorted(os.environ.items()):
        if name in SHOWN or name.startswith("LAZZI_"):
            yield Finding("setting", f"{name}={value}" if name in SHOWN else f"{name} is set")


def _trial(world: str, model: str, name: str | None, threads: int | None) -> Iterator[Finding]:
    from lazzi.models.embedding import Embedder

    began = time.monotonic()
    options = {"model": model, "model_name": name, "threads": threads, "db": ":memory:"}
    with lazzi.open(world, **options, rehearse=False) as game:  # type: ignore[arg-type]
        yield from (Finding("load", notice, True) for notice in game.notices)
        # A game loads this only once somebody has something to remember.
        Embedder()
        yield Finding("load", f"the game was ready in {time.monotonic() - began:.1f} s")
        began, text = time.monotonic(), game.narrator.speech.occasions[1].say
        said = list(game.turn(next(iter(game.world.characters)), text=text).sentences())
        authored = all(sentence.source == "authored" for sentence in said)
        source = "an authored line" if authored else "the model"
        text = f"{time.monotonic() - began:.1f} s, from {source}: {' '.join(said)}"
        yield Finding("reply", text, authored and model.strip().lower() != "none")


def _nearest(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if each.exists())


def _writable(topic: str, text: str, path: Path) -> Finding:
    denied = not os.access(_nearest(path), os.W_OK)
    return Finding(topic, text + ". It cannot be written: choose another place." * denied, denied)


def _bare(url: str) -> str:
    """Without a password or a key."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "a URL that cannot be read"
    if "@" in parts.path + parts.query + parts.fragment:
        return f"{parts.scheme}://…"
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()
