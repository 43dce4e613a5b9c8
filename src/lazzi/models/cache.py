"""Where downloaded and derived model files are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    chosen = os.environ.get("LAZZI_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("lazzi", appauthor=False)


def readable(name: str | Path) -> Path:
    """The cache's file or folder of that name; or, if it has none, a packed game's own."""
    own, packed = cache_folder() / name, os.environ.get("LAZZI_PACKED")
    return (
        Path(packed, name) if packed and not own.exists() and Path(packed, name).exists() else own
    )


def write_whole(path: Path, data: bytes) -> None:
    """Another process sees the old file or the new, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(data)
    partial.replace(path)
