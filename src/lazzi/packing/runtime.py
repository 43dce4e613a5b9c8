"""Freeze Python, lazzi and its libraries with PyInstaller."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from lazzi.errors import CommandError

PROGRAM = "lazzi"
_PACKAGE = Path(__file__).parent.parent
# Imported by name at run time, or from compiled code, where the packager cannot see it.
HIDDEN = (
    "lazzi.models.llama.worker",
    "sqlalchemy.dialects.sqlite",
    "logging.config",
    "lazzi_words",
    "_cffi_backend",
)
WITH_SUBMODULES = ("cyllama.utils", "cyllama._internal")
WITH_DATA = ("lazzi", "lazzi_words", "anyascii")
LEFT_OUT = (
    # Under the GPL or LGPL, which would bind the game.
    *("piper", "readline", "psycopg", "psycopg_binary"),
    # A packed game downloads, converts, trains and packs nothing.
    *("huggingface_hub", "gguf", "torch", "lazzi.training", "PyInstaller"),
    # It needs `gguf`, and a second copy of the model on each player's disk.
    "openvino",
    *("cyllama.sd", "cyllama.whisper", "cyllama.rag", "cyllama.llama.server"),
    # Reached only through other libraries' optional imports.
    *("tkinter", "setuptools", "mypy", "pytest", "hypothesis", "IPython", "dask", "distributed"),
)


def freeze(folder: Path, work: Path) -> None:
    """Make `folder`, holding the program and its `runtime` folder."""
    options = {
        "--hidden-import": HIDDEN,
        "--collect-submodules": WITH_SUBMODULES,
        "--collect-data": WITH_DATA,
        "--exclude-module": LEFT_OUT,
        # Alembic reads its steps as files.
        "--add-data": [f"{_PACKAGE / 'store' / 'migrations'}:lazzi/store/migrations"],
        "--recursive-copy-metadata": ["lazzi"],
        # Paths in any script, whatever the player's locale.
        "--python-option": ["X utf8"],
        "--contents-directory": ["runtime"],
        "--name": [PROGRAM],
        "--distpath": [work / "built"],
        "--workpath": [work],
        "--specpath": [work],
    }
    flags = [f"{flag}={value}" for flag, values in options.items() for value in values]
    script, quiet = _PACKAGE / "cli" / "packed.py", os.environ | {"PYI_LOG_LEVEL": "ERROR"}
    run("The packager", "PyInstaller", *flags, "--noupx", script, env=quiet)
    shutil.move(work / "built" / PROGRAM, folder)
    # It names the folder that lazzi was installed from.
    for note in folder.glob("runtime/*.dist-info/direct_url.json"):
        note.unlink()


def run(what: str, module: str, *arguments: object, env: dict[str, str]) -> bytes:
    """Returns its output. Its errors and progress go to standard error."""
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode:
        raise CommandError(f"{what} failed, as it says above. Nothing was packed.")
    return done.stdout
