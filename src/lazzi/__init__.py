"""Characters who speak through a language model and cannot be talked into breaking the game."""

from typing import TYPE_CHECKING, Any

from lazzi.errors import CommandError, LazziError, ModelError, StoreError

if TYPE_CHECKING:
    from lazzi.api import (
        AsyncGame,
        Campaign,
        Game,
        Memory,
        Portrait,
        Saves,
        Sentence,
        Turn,
        Verdict,
        Vetter,
        WorldError,
        check,
        open,
        open_async,
        premise,
        saves,
        vetter,
    )
    from lazzi.authoring.importing.files import Imported, import_world

__all__ = [
    "AsyncGame",
    "Campaign",
    "CommandError",
    "Game",
    "Imported",
    "LazziError",
    "Memory",
    "ModelError",
    "Portrait",
    "Saves",
    "Sentence",
    "StoreError",
    "Turn",
    "Verdict",
    "Vetter",
    "WorldError",
    "check",
    "import_world",
    "open",
    "open_async",
    "premise",
    "saves",
    "vetter",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # On first use, so that the model's worker process does not import the whole engine.
        if name not in __all__:
            raise AttributeError(f"module 'lazzi' has no attribute {name!r}")
        if name in ("Imported", "import_world"):
            from lazzi.authoring.importing import files

            return getattr(files, name)
        from lazzi import api

        return getattr(api, name)
