"""Speculation by a second, much smaller model with the same vocabulary."""

from dataclasses import replace
from pathlib import Path

from lazzi.errors import ModelError
from lazzi.models.llama.engine import Engine
from lazzi.models.llama.pool import shared_length
from lazzi.models.llama.settings import Settings


class Drafter:
    def __init__(self, main: Engine, settings: Settings) -> None:
        # It is too small to gain from OpenVINO.
        own = replace(settings, engine="llama.cpp")
        self._engine = engine = Engine(Path(settings.draft_model), own)
        if engine.vocabulary.pieces != main.vocabulary.pieces or not engine.rewinds:
            raise ModelError(
                f"{settings.draft_model} cannot draft for this model, since their tokens differ. "
                "Give a smaller transformer of the same family as draft_model."
            )
        engine.grow(main.longest)
        self._read: list[int] = []

    def note(self, tokens: list[int]) -> None:
        """It learns nothing."""

    def guess(self, tokens: list[int], most: int) -> list[int]:
        """Nothing until it has read a new prompt, which it does a batch at a time."""
        context, guessed = self._engine.context, list(tokens)
        del self._read[shared_length(self._read, tokens[:-1]) :]
        context.cut(0, len(self._read))
        while len(guessed) < len(tokens) + most:
            start = len(self._read)
            new = guessed[start : start + context.batch]
            context.decode((t, start + n, 0, n == len(new) - 1) for n, t in enumerate(new))
            self._read += new
            if len(self._read) < len(guessed):
                break
            guessed.append(context.chooser({}, 1, 0, 0)(len(new) - 1))
        return guessed[len(tokens) :]
