"""The licences of all that a packed folder holds."""

import os
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path

from lazzi.models.encoder import REPOSITORY
from lazzi.packing.runtime import run


def write_licences(folder: Path, model: str | None) -> list[str]:
    """`model` is a hub id or a file's name. Returns what the author must still see to."""
    out, todo = folder / "licences", []
    out.mkdir()
    packages = sorted({each.name for each in distributions(path=[str(folder / "runtime")])})
    run(
        "Listing the licences",
        "piplicenses",
        *("--format=plain-vertical", "--with-urls", "--with-system", "--no-license-path"),
        *("--with-license-file", "--with-notice-file", f"--output-file={out / 'libraries.txt'}"),
        *("--packages", *packages, "pyinstaller"),
    )
    homes = (Path(os.__file__).parent, Path(sys.base_prefix))
    if own := next(filter(Path.is_file, (home / "LICENSE.txt" for home in homes)), None):
        shutil.copyfile(own, out / "python.txt")
    else:
        todo.append("Python")
    encoder = REPOSITORY if (folder / "data" / "encoders").is_dir() else None
    todo += [name for name in (model, encoder) if name and not _copy_card(name, out)]
    return [
        f"Add the licence of {name} to the folder `licences`: it was not found." for name in todo
    ]


def _copy_card(model: str, out: Path) -> bool:
    """A model's card states its licence, and some repositories hold the text as well."""
    from huggingface_hub import hf_hub_download, list_repo_files

    repository = model.partition(":")[0]
    if "/" not in repository:
        return False
    try:
        files = list_repo_files(repository)
        names = [f for f in files if f.upper().startswith(("README.MD", "LICEN", "NOTICE"))]
        for name in names:
            copy = out / f"{repository}/{name}".replace("/", "--")
            shutil.copyfile(hf_hub_download(repository, name), copy)
    except Exception:  # The hub client and its transport share no base.
        return False
    return bool(names)
