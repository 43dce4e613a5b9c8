"""A model whose sampling its owner can set, over whatever a request asks for."""

from collections.abc import Mapping
from dataclasses import replace

from lazzi.models.base import Foreseeing, Model, Reply, Request


class Sampled:
    def __init__(self, model: Model) -> None:
        self._model, self.local = model, model.local
        self.temperature: float | None = None
        self.top_p: float | None = None

    def load(self) -> None:
        self._model.load()

    def start(self, request: Request) -> Reply:
        return self._model.start(self._set(request))

    def warm(self, request: Request) -> None:
        self._model.warm(self._set(request))

    def foreseen(self, lane: str, typed: str) -> Mapping[str, float]:
        return self._model.foreseen(lane, typed) if isinstance(self._model, Foreseeing) else {}

    def close(self) -> None:
        self._model.close()

    def _set(self, request: Request) -> Request:
        temperature = request.temperature if self.temperature is None else self.temperature
        return replace(request, temperature=temperature, top_p=self.top_p or request.top_p)
