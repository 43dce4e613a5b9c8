"""Where downloaded and derived model files are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    chosen = os.environ.get("LAZZI_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("lazzi", appauthor=False)


def write_whole(path: Path, data: bytes) -> None:
    """Another process sees the old file or the new, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(data)
    partial.replace(path)
