"""The owner's choice of model and sampling, which lasts until the server stops."""

import threading
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field, SecretStr

from lazzi.errors import CommandError, ModelError
from lazzi.game.commands import Strict
from lazzi.game.inputs import check_name, check_text
from lazzi.game.means import billed_name
from lazzi.models import open_model
from lazzi.models.sampled import Sampled
from lazzi.models.spec import without_secrets
from lazzi.server.config import most_replies
from lazzi.server.house import House
from lazzi.server.manage import game_only


class Choice(Strict):
    """A `key` that is left out stays only with the model that it was given for."""

    model: str
    model_name: str | None = None
    key: SecretStr | None = Field(default=None, strict=False)
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    top_p: Annotated[float, Field(gt=0, le=1)] | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    title: str
    locales: list[str]
    model: str
    model_name: str | None
    has_key: bool
    temperature: float | None
    top_p: float | None


def choosing(house: House) -> APIRouter:
    router, config = APIRouter(tags=["game"], dependencies=[Depends(game_only)]), house.config
    now, lock = Choice(model=config.model, model_name=config.model_name), threading.Lock()

    @router.get("/settings")
    def settings() -> Settings:
        """The world, the model and its sampling. Never the key."""
        world = house.edition.world
        chosen = without_secrets(now.model), now.model_name, now.key is not None
        return Settings(
            world.title.default, list(world.locales), *chosen, now.temperature, now.top_p
        )

    @router.put("/settings")
    def choose(asked: Choice) -> Settings:
        """It answers once a new model has loaded. If that fails, the old one stays."""
        nonlocal now
        with lock:
            if asked.model.strip() == without_secrets(now.model):
                asked.model, asked.key = now.model, asked.key or now.key
            if (asked.model, asked.model_name, asked.key) != (now.model, now.model_name, now.key):
                _switch(house, asked)
            if isinstance(model := house.means.model, Sampled):
                model.temperature, model.top_p = asked.temperature, asked.top_p
            now = asked
        return settings()

    return router


def _switch(house: House, asked: Choice) -> None:
    config, old, spec = house.config, house.means, check_text("model", asked.model)
    name = asked.model_name and check_name("model's name", asked.model_name)
    # The key in the environment goes only to the server that the operator named.
    key = asked.key.get_secret_value() if asked.key else None if spec == config.model else ""
    try:
        model = open_model(spec, name=name, threads=config.threads, key=key)
        billed_as = billed_name(spec, name, old.prices)
        means = replace(
            old, model=model and Sampled(model), name=f"{spec} {name}", billed_as=billed_as
        )
        house.switch(means)
    except ModelError as error:
        raise CommandError(f"{error} The model is unchanged.") from None
    means.seats.most = config.most_replies or most_replies(model)
