"""The packed program's first code. It is the `lazzi` command, with the folder's world and model."""

import json
import os
import runpy
import sys
from pathlib import Path

from platformdirs import user_data_path


def launch() -> None:
    # How a model's worker is started, and here there is no other interpreter.
    if sys.argv[1:3] == ["-P", "-m"] and sys.argv[3:] == ["lazzi.models.llama.worker"]:
        runpy.run_module(sys.argv[3], run_name="__main__")
        return
    folder = Path(sys.executable).resolve().parent
    packed = json.loads((folder / "pack.json").read_text("utf-8"))
    os.environ |= {"LAZZI_PACKED": str(folder / "data"), "HF_HUB_OFFLINE": "1"}
    if (folder / "languages").is_dir():
        os.environ["LAZZI_LANGUAGES"] = str(folder / "languages")
    # The folder itself may be read-only, and another game's saves are not this one's.
    saves = user_data_path("lazzi", appauthor=False) / packed["name"] / "saves.db"
    os.environ.setdefault("LAZZI_DB", str(saves))

    from lazzi.cli.main import main

    world = {"world": str(folder / packed["world"])}
    # The embedding model is not packed, so memories are found by their words.
    playing = world | {"model": packed["model"], "embedder": "none"}
    main(
        {
            "serve": playing,
            "play": playing,
            "vet": world,
            "check": world,
            "saves": {"import": world},
        }
    )


if __name__ == "__main__":
    launch()
