"""Put the routes, the guard and the description together."""

from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from lazzi.errors import StoreError
from lazzi.game.events import OkEvent, Streamed
from lazzi.server.config import MOST_BODY
from lazzi.server.costs import accounting
from lazzi.server.faults import DESCRIBED, handle_faults, told
from lazzi.server.guard import PUBLIC, Guard
from lazzi.server.house import House
from lazzi.server.manage import OK, managing
from lazzi.server.memories import remembering
from lazzi.server.observe import Metrics
from lazzi.server.page import entering
from lazzi.server.play import add_play
from lazzi.server.portraits import STATUS_HEADER, painting
from lazzi.server.settings import choosing
from lazzi.server.story import telling
from lazzi.server.tokens import Tokens


def make_app(house: House, more: APIRouter) -> ASGIApp:
    """`more` are the routes of packages that build on this one."""
    config, metrics = house.config, Metrics(house)
    tokens = Tokens(config.token, house.database.secret(), config.token_hours)
    app = FastAPI(
        title="lazzi",
        version=version("lazzi"),
        description="Routes tagged `player` take either token; the rest only the game's.",
        # Their pages load scripts from other sites.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=MOST_BODY,
        redirect_slashes=False,
        responses=DESCRIBED,
        generate_unique_id_function=lambda route: route.name,
    )
    add_play(app, house, metrics)
    app.include_router(managing(house, tokens, metrics))
    app.include_router(remembering(house))
    app.include_router(telling(house))
    app.include_router(choosing(house))
    app.include_router(more)
    app.include_router(entering(config.token))
    app.include_router(accounting(house))
    app.include_router(painting(house))

    @app.get("/health", tags=["anyone"])
    async def health() -> OkEvent:
        """The process is up."""
        return OK

    @app.get("/ready", tags=["anyone"])
    def ready() -> OkEvent:
        """The model has loaded or failed, and the database answers."""
        if not house.ready:
            raise HTTPException(503, "The model is still loading.")
        try:
            house.database.ping()
        except StoreError as error:
            told(error, player=True)
            raise HTTPException(503, "The database does not answer. The log says why.") from None
        return OK

    handle_faults(app)
    routes = app.openapi
    app.openapi = cache(lambda: _described(routes()))  # type: ignore[method-assign]
    guarded = Guard(app, config, tokens, metrics)
    if not config.origins:
        return guarded
    return CORSMiddleware(
        guarded,
        allow_origins=config.origins,
        allow_methods=["GET", "POST", "PUT", "DELETE"],
        allow_headers=["Authorization", "Content-Type", "Last-Event-ID"],
        expose_headers=["Retry-After", STATUS_HEADER],
    )


def _described(description: dict[str, Any]) -> dict[str, Any]:
    """Add what FastAPI cannot see: the guard's tokens, and the events inside a stream."""
    events = TypeAdapter(Streamed).json_schema(ref_template="#/components/schemas/{model}")
    components = description["components"]
    components["schemas"] |= events.pop("$defs") | {"Streamed": events}
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path in PUBLIC:
        description["paths"][path]["get"]["security"] = []
    return description | {"security": [{"token": []}]}
