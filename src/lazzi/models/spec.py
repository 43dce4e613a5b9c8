"""Choose a back end from what the user typed."""

import re
from dataclasses import replace
from pathlib import Path

from lazzi.errors import ModelError
from lazzi.models.base import Model
from lazzi.models.llama.settings import Settings

DEFAULT_MODEL = "HuggingFaceTB/SmolLM3-3B"

HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*(:[\w.-]+)?", re.ASCII)


def open_model(
    spec: str,
    *,
    name: str | None = None,
    threads: int | None = None,
    settings: Settings | None = None,
    key: str | None = None,
) -> Model | None:
    """A model for a hub id, a GGUF path, a folder or a server's base URL; None for "none".

    Nothing is downloaded or loaded yet. `name` picks among a server's models; `threads` and
    `settings` tune a local one.
    """
    spec = spec.strip()
    if spec.lower() == "none":
        return None
    if spec.lower().startswith(("http://", "https://")):
        from lazzi.models.remote.model import RemoteModel

        return RemoteModel(spec, name, key)

    from lazzi.models.llama.model import LocalModel

    settings = settings or Settings()
    if threads is not None:
        settings = replace(settings, threads=threads)
    draft = LocalModel(_source(settings.draft_model), settings) if settings.draft_model else None
    return LocalModel(_source(spec), settings, draft)


def _source(spec: str) -> Path | str:
    path = Path(spec).expanduser()
    if HUB_ID.fullmatch(spec) and (":" in spec or not _is_file_name(path)):
        return spec
    if spec and _is_file_name(path):
        return path.absolute()
    raise ModelError(
        f"{spec[:200]!r} is not a model. Give a hub id such as {DEFAULT_MODEL}, the path of a "
        ".gguf file or a model's folder, a server's URL such as http://localhost:11434/v1, "
        "or none."
    )


def without_secrets(spec: str) -> str:
    """A server's URL may carry a password or a key."""
    found = re.match(r"(?i)\s*(https?://)(?:[^/?#]*@)?([^?#]*)", spec)
    return found[1] + found[2] if found else spec


def _is_file_name(path: Path) -> bool:
    try:
        return path.suffix.lower() == ".gguf" or path.is_dir() or path.is_file()
    except OSError:
        return False
