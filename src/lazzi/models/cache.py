"""Where downloaded and derived model files are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    chosen = os.environ.get("LAZZI_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("lazzi", appauthor=False)
