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

__all__ = [
    "AsyncGame",
    "Campaign",
    "CommandError",
    "Game",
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
        from lazzi import api

        return getattr(api, name)
