"""The licences of all that a packed folder holds."""

import os
import re
import shutil
import sys
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from lazzi.models.encoder import REPOSITORY

_LICENCE = re.compile(r"(licen[cs]e|copying|notice|thirdparty)(?!.*\.py[ci]?$).*", re.IGNORECASE)


def write_licences(folder: Path, model: str | None) -> list[str]:
    """`model` is a hub id or a file's name. Returns what the author must still see to."""
    out, todo = folder / "licences", []
    out.mkdir()
    shipped = {each.name for each in distributions(path=[str(folder / "runtime")])}
    # The packager's own start-up code is part of the program.
    notices = [_notice(distribution(name)) for name in sorted({*shipped, "pyinstaller"})]
    (out / "libraries.txt").write_text(f"\n\n{'=' * 79}\n".join(notices), "utf-8")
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


def _notice(library: Distribution) -> str:
    about = library.metadata
    stated = [*about.get_all("License-Expression", []), *about.get_all("License", [])]
    stated += [row for row in about.get_all("Classifier", []) if row.startswith("License")]
    files = [file for file in library.files or () if _LICENCE.fullmatch(file.name)]
    texts = [Path(file.locate()).read_text("utf-8", "replace") for file in files]
    return "\n\n".join([f"{library.name} {library.version}", *stated, *texts])


def _copy_card(model: str, out: Path) -> bool:
    """A model's card states its licence, and some repositories hold the text as well."""
    from huggingface_hub import hf_hub_download, list_repo_files

    repository = model.partition(":")[0]
    if "/" not in repository:
        return False
    try:
        files = list_repo_files(repository)
        names = [f for f in files if f == "README.md" or _LICENCE.fullmatch(f)]
        for name in names:
            copy = out / f"{repository}/{name}".replace("/", "--")
            shutil.copyfile(hf_hub_download(repository, name), copy)
    except Exception:  # The hub client and its transport share no base.
        return False
    return bool(names)
