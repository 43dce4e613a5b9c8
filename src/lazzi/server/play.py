"""The routes of one session's play: the commands of `play --json`, and finding a turn again."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import JSONResponse

from lazzi.errors import CommandError, ConflictError, NotFoundError
from lazzi.game.commands import (
    COMMANDS,
    Addressed,
    Bare,
    Branch,
    MakeHero,
    Set,
    Spoken,
    obey,
    speak,
)
from lazzi.game.events import MovesEvent, OkEvent, SentenceEvent, StateEvent, sentence_event
from lazzi.game.game import Game
from lazzi.game.served import RECEIPT, ServedSave
from lazzi.game.snapshot import KEPT
from lazzi.game.turn import Clip, speech_in
from lazzi.narration.keys import digest
from lazzi.server import player
from lazzi.server.house import House, check_session
from lazzi.server.observe import Metrics
from lazzi.server.streams import Answer, Reader
from lazzi.world.build import spaced

T = TypeVar("T")
STREAMED = ("turn", "say", "retell", "approach", "event")
# Sent again with the same id, these are answered from a receipt.
RECEIPTED = ("approach", "event", "set", "undo", "hero", "style", "correct")
SUMMARIES = {
    "turn": "Play a move",
    "say": "Word a verdict that the game decided",
    "retell": "Word a turn again",
    "approach": "The player is near a character or a scene",
    "event": "Fire a game event",
    "draft": "The player is still typing",
    "cancel": "Stop a turn's words",
    "heard": "Record dialogue that the game scripted",
    "set": "Write what the game keeps",
    "hero": "Make a campaign's hero",
    "style": "Choose how a campaign is told",
    "correct": "Put a campaign's sheet right",
    "undo": "Take back the last step",
    "pause": "Do no idle work",
    "resume": "Take up idle work again",
}
# Read by hand: declaring them to FastAPI would add a tenth to the cost of a turn.
_SESSION = {"name": "session", "in": "path", "required": True, "schema": {"type": "string"}}
_STREAM_OPTIONS = [
    {"name": "trace", "in": "query", "schema": {"type": "boolean"}},
    {"name": "Last-Event-ID", "in": "header", "schema": {"type": "integer", "minimum": 0}},
]
_STREAM: Any = {
    200: {
        "description": "Server-sent events, each with one of these as its data.",
        "content": {"text/event-stream": {"x-data": {"$ref": "#/components/schemas/Streamed"}}},
    }
}


@dataclass(frozen=True, slots=True)
class Recent:
    id: str
    npc: str
    move: str
    outcome: str
    text: str
    words: list[SentenceEvent]
    done: bool


@dataclass(frozen=True, slots=True)
class About:
    """Names in the session's language. A player is told only of the items that they hold."""

    title: str
    intro: str
    locale: str
    characters: dict[str, str]
    items: dict[str, str]
    scenes: list[str]
    voice: bool
    images: bool
    campaign: bool
    currency: str
    stats: dict[str, str]
    scene_names: dict[str, str]
    # Where each character is, if the world says.
    places: dict[str, str]


def add_play(app: FastAPI, house: House, metrics: Metrics) -> None:
    async def play(
        request: Request, work: Callable[[Game, ServedSave], T], id: str | None = None
    ) -> T:
        return await house.play(request.path_params["session"], request.state.player, work, id)

    def reader(request: Request) -> Reader:
        is_player = request.state.player is not None
        trace = bool(request.scope["query_string"]) and request.query_params.get("trace") == "true"
        seen = request.headers.get("last-event-id") or "0"
        if trace and is_player:
            raise player.forbidden("A trace")
        if not (seen.isascii() and seen.isdigit() and len(seen) < 10):
            raise CommandError("Last-Event-ID must be the id of an event, which is a whole number.")
        return Reader(metrics, is_player, trace, int(seen))

    async def carry_out(request: Request, do: str, command: Bare) -> Response:
        is_player = request.state.player is not None
        if is_player and do not in player.COMMANDS:
            raise player.forbidden(f"`{do}`")
        reading = reader(request) if do in STREAMED else None
        if house.config.log_text and do != "draft" and (text := getattr(command, "text", "")):
            request.state.logged["text"] = text

        def work(game: Game, save: ServedSave) -> Answer:
            if is_player:
                player.check_command(game, save, command)
            return _answer(game, save, do, command, is_player)

        answer = await play(request, work, command.key)
        if reading:
            return await reading.respond(answer)
        return JSONResponse(player.shown(answer.world, answer.first) if is_player else answer.first)

    def route(method: str, path: str, name: str, streamed: bool = False, **more: Any) -> Any:
        parameters = [_SESSION, *_STREAM_OPTIONS * streamed]
        stream = {"response_class": Response, "responses": _STREAM} if streamed else {}
        for_players = name in player.COMMANDS or name not in COMMANDS
        return app.api_route(
            f"/sessions/{{session}}/{path}",
            methods=[method],
            name=name,
            tags=["player" if for_players else "game"],
            openapi_extra={"parameters": parameters},
            **stream | more,
        )

    def post(do: str) -> None:
        async def endpoint(request: Request, command: Any) -> Response:
            return await carry_out(request, do, command)

        endpoint.__annotations__["command"] = COMMANDS[do]
        model = None if do in STREAMED else OkEvent
        route("POST", do, do, do in STREAMED, summary=SUMMARIES[do], response_model=model)(endpoint)

    # Routes are tried in order, so turns come first.
    for do in SUMMARIES:
        post(do)

    async def state(request: Request) -> Response:
        return await carry_out(request, "state", Bare())

    async def moves(request: Request, npc: str | None = None) -> Response:
        """Those in the menu of a character or a scene."""
        return await carry_out(request, "moves", Addressed(npc=npc))

    async def world(request: Request) -> About:
        return await play(request, lambda game, _: _about(game, request.state.player is not None))

    async def recent(request: Request) -> list[Recent]:
        """The turns of the last eight steps, for a client that has lost its place."""
        return await play(request, lambda _, save: _recent(save))

    async def stream(request: Request, id: str) -> Response:
        """A turn's events again, or those after Last-Event-ID."""
        reading = reader(request)

        def work(game: Game, _: ServedSave) -> Answer:
            turn = game.replay(id)
            return Answer(game.world, turn, turn.barks)

        return await reading.respond(await play(request, work, id))

    async def audio(request: Request, id: str, sentence: Annotated[int, Query(ge=0)]) -> Response:
        """The voice of a sentence that has been sent. They count from 0, without the actions."""
        clip = await play(request, lambda game, save: _clip(game, save, id, sentence), id)
        if not (wav := await asyncio.wrap_future(clip)):
            raise NotFoundError("The voice failed on that sentence. Show it without sound.")
        return Response(wav, media_type="audio/wav")

    async def branch(request: Request, command: Branch) -> OkEvent:
        """Copy a campaign as it stands into a new session of that name."""
        if request.state.player is not None:
            raise player.forbidden("`branch`")
        check_session(command.name)
        # Not inside the batch: it reads the whole log, and writes another.
        await asyncio.to_thread(obey, await play(request, lambda game, _: game), "branch", command)
        return {"type": "ok"}

    route("POST", "branch", "branch")(branch)
    route("GET", "state", "state", response_model=StateEvent)(state)
    route("GET", "moves", "moves", response_model=MovesEvent)(moves)
    route("GET", "world", "world")(world)
    route("GET", "recent", "recent")(recent)
    route("GET", "stream", "stream", True)(stream)
    wav: Any = {200: {"content": {"audio/wav": {}}}}
    route("GET", "audio", "audio", response_class=Response, responses=wav)(audio)


def _answer(game: Game, save: ServedSave, do: str, command: Bare, is_player: bool) -> Answer:
    if isinstance(command, Spoken):
        turn = speak(game, command)
        return Answer(game.world, turn, turn.barks, command.id)
    if do not in RECEIPTED or command.key is None:
        return Answer(game.world, *obey(game, do, command))
    # Without the player's name, which must leave no trace in the chain.
    called = command.name if isinstance(command, Set | MakeHero) else None
    own = {"id", *["name"] * isinstance(command, Set | MakeHero)}
    sent = digest(do, ascii(command.model_dump(exclude=own)))[:16]
    name = None if called is None else repr(called)
    # Kept apart, so that a player cannot use up an id that the game is going to send.
    key = RECEIPT * is_player + command.key
    if receipt := save.receipt(key):
        erased = "text" in receipt.body and receipt.text is None
        if receipt.body["sent"] != sent or not (erased or receipt.text == name):
            raise ConflictError(f'The id "{command.key}" belongs to another command. Use a new id.')
        answer = receipt.body["answer"]
        return Answer(game.world, answer, [game.replay(id) for id in answer.get("barks", ())])
    length = save.length
    answer, barks = obey(game, do, command)
    if save.length != length:
        save.note(key, name, sent=sent, answer=answer)
    return Answer(game.world, answer, barks)


def _about(game: Game, is_player: bool) -> About:
    world, locale = game.world, game.locale
    names = world.campaign.stat_names if world.campaign else {}
    items = game.state.player.items if is_player else world.items
    return About(
        world.title.get(locale),
        world.intro.get(locale),
        locale,
        {npc: each.name.get(locale) for npc, each in world.characters.items()},
        {item: world.items[item].name.get(locale) for item in items if item in world.items},
        game.scenes,
        game.troupe.voice is not None,
        game.troupe.theatre.means.painter is not None,
        world.campaign is not None,
        game.narrator.wordings.currency,
        {stat: names[stat].get(locale) if names else spaced(stat) for stat in world.stats},
        {scene: world.groups[scene].name.get(locale) for scene in game.scenes},
        {npc: world.places[e.at].name.get(locale) for npc, e in world.characters.items() if e.at},
    )


def _recent(save: ServedSave) -> list[Recent]:
    return [
        Recent(
            played.id,
            played.verdict.npc,
            played.verdict.move,
            played.verdict.outcome,
            played.text or "",
            [sentence_event(segment, played.id) for segment in played.words],
            played.done,
        )
        for step in save.fold.steps[-KEPT:]
        for played in step.turns
    ]


def _clip(game: Game, save: ServedSave, id: str, number: int) -> Clip:
    voice, played = game.troupe.voice, save.find(id)
    if voice is None:
        raise NotFoundError("This server has no voice. Start it with --voice or --voice-url.")
    said = speech_in(played.segments) if played and not played.undone else ()
    if played is None or number >= len(said) or played.verdict.npc not in game.world.characters:
        raise NotFoundError(f'The turn "{id}" has no sentence {number}. Ask once it has been sent.')
    return voice.say(played.verdict.npc, said[number], lambda: False)
