"""Put the runtime, the world, the model, its openers and the licences into one folder."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from lazzi.authoring.check import load_world
from lazzi.errors import CommandError
from lazzi.game.inputs import check_locale
from lazzi.models import open_model
from lazzi.models.hub import converted_name
from lazzi.models.llama.model import LocalModel
from lazzi.packing.licences import write_licences
from lazzi.packing.runtime import freeze, run
from lazzi.world.load import locate
from lazzi.world.model import World
from lazzi.world.portraits import portrait_file
from lazzi.world.source import world_files

# Openers are kept under the model's name, so it needs one that holds no path.
PACKED_MODEL = "packed/model"


def pack(
    world: str,
    out: Path,
    model: str,
    locales: Sequence[str],
    baking: Sequence[str] | None,
    say: Callable[[str], None],
) -> None:
    """`baking` is the options for `lazzi bake`, or None to bake nothing."""
    built = load_world(world)
    codes = [check_locale(built, locale) for locale in locales or built.locales[:1]]
    if not find_spec("PyInstaller"):
        raise CommandError(
            "Packing needs the `pack` extra, as in `uv run --extra pack lazzi pack`."
        )
    if out.exists():
        raise CommandError(f"{out} is there already. Delete it, or give another --out.")
    weights = _weights(model)
    out.absolute().parent.mkdir(parents=True, exist_ok=True)
    # Beside it, so that the finished folder appears by a rename or not at all.
    with tempfile.TemporaryDirectory(prefix=".packing-", dir=out.absolute().parent) as work:
        folder, spec = Path(work) / "folder", PACKED_MODEL if weights else "none"
        say("Freezing the runtime.")
        freeze(folder, Path(work))
        copied = _copy_world(locate(world).resolve(), built, folder)
        if languages := os.environ.get("LAZZI_LANGUAGES"):
            shutil.copytree(languages, folder / "languages")
        data = folder / "data"
        if weights:
            say("Copying the model.")
            (data / "models").mkdir(parents=True)
            shutil.copyfile(weights, data / converted_name(spec))
        env = os.environ | {"LAZZI_CACHE": str(data), "LAZZI_DB": ":memory:"}
        for code in codes:
            playing = (copied, "--model", spec, "--locale", code)
            _start(playing, env)
            if weights and baking is not None:
                say(f"Baking openers in {code}.")
                run("Baking", "lazzi", "bake", *playing, *baking, env=env)
        # The model's memory of prompts is large, and is made again on the player's machine.
        for made in ("prefixes", "openvino"):
            shutil.rmtree(data / made, ignore_errors=True)
        name = re.sub(r"\W+", "-", built.title.default).strip("-")[:60] or "game"
        manifest = {"name": name, "world": copied.relative_to(folder).as_posix(), "model": spec}
        (folder / "pack.json").write_text(json.dumps(manifest, indent=2), "utf-8")
        source = Path(model).name if Path(model).expanduser().exists() else model
        for note in write_licences(folder, source if weights else None):
            say(note)
        folder.rename(out)


def _start(playing: Sequence[object], env: dict[str, str]) -> None:
    """Whatever a game loads is made in the folder by starting one."""
    output = run("Starting the world", "lazzi", "play", "--json", *playing, env=env)
    # A game does without what cannot load, but a packed one could never fetch it later.
    if json.loads(output.splitlines()[0]).get("notices"):
        raise CommandError("Part of the game did not load, as it says above. Nothing was packed.")


def _weights(spec: str) -> Path | None:
    model = open_model(spec)
    if model is None:
        return None
    if not isinstance(model, LocalModel):
        raise CommandError(
            "A server cannot be packed. Pack with --model none, and give its URL to the sidecar."
        )
    if re.search(r"-\d{5}-of-\d{5}\.gguf$", (file := model.file()).name):
        raise CommandError(f"{file.name} is one part of several. Give a model in one file.")
    return file


def _copy_world(source: Path, world: World, folder: Path) -> Path:
    """Only the files that are read, under the same name, which is a world's default title."""
    target = folder / "world" / source.name
    portraits = filter(None, (portrait_file(world, npc) for npc in world.characters))
    inner = source if source.is_dir() else source.parent
    for file in (*world_files(source), *portraits):
        copy = (target if source.is_dir() else target.parent) / file.relative_to(inner)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    return target
