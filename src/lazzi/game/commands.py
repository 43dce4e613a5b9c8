"""The commands that a game sends as JSON, to `play --json` or to the server, and obeying them."""

import base64
from collections.abc import Collection
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from lazzi.errors import CommandError
from lazzi.game.campaign.game import Campaign
from lazzi.game.events import Event as Answer
from lazzi.game.game import Game
from lazzi.game.memories import Memories
from lazzi.game.turn import Turn
from lazzi.game.view import describe
from lazzi.rules.nulls import Shape
from lazzi.world.campaign import MASTER
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import PLAYER, TALK

Seed = Annotated[int, Field(gt=-(2**64), lt=2**64)]


class Strict(Shape):
    model_config = ConfigDict(extra="forbid", strict=True)


class Bare(Strict):
    id: str | int | None = None

    @property
    def key(self) -> str | None:
        return None if self.id is None else str(self.id)


class Near(Bare):
    npc: str


class Addressed(Bare):
    """In a campaign, what names no character goes to the game master."""

    npc: str | None = None


class Draft(Addressed):
    move: str = TALK
    text: str = ""
    outcome: str | None = None
    intent: str = ""


class Spoken(Bare):
    """A command that is answered with a verdict and its words."""

    # For `play --json`. Requests to the server never wait for each other.
    wait: SkipJsonSchema[bool] = True


class Company(Bare):
    present: Annotated[list[str], Field(max_length=1000)] | None = None


class Play(Addressed, Spoken, Company):
    move: str = TALK
    text: str = ""
    ambient: bool = False


class Say(Near, Spoken, Company):
    outcome: str
    intent: str = ""
    text: str = ""
    lines: list[str] | str = Field(default_factory=list)
    emotion: str | None = None
    ambient: bool = False


class Retell(Spoken):
    of: str | int | None = None


class Heard(Near, Company):
    line: str = ""
    text: str = ""


class Event(Company):
    name: str


class Cancel(Bare):
    id: str | int


class Set(Bare):
    gold: int | None = None
    items: Annotated[list[str], Field(max_length=100_000)] | None = None
    vars: dict[str, Any] | None = None
    stats: dict[str, int] | None = None
    prices: dict[str, dict[str, int]] | None = None
    name: str | None = None
    gender: str | None = None


class MakeHero(Bare):
    name: str | None = None
    calling: str | None = None
    gender: str | None = None
    skills: dict[str, int] | None = None


class Restyle(Bare):
    style: str


class Correct(Bare):
    gold: int | None = None
    stats: dict[str, int] | None = None
    item: dict[str, Any] | None = None
    wound: str | None = None
    cure: str | None = None
    at: str | None = None


class Branch(Bare):
    name: str


class Remember(Bare):
    text: str
    npc: str | Annotated[list[str], Field(max_length=1000)] | None = None
    when: str = ""
    place: str = ""
    claim: bool = False


class Recall(Bare):
    text: str
    npc: str | None = None
    k: int = 10


class Listing(Bare):
    npc: str | None = None
    start: Annotated[int, Field(ge=0, lt=2**31)] = 0
    limit: Annotated[int, Field(ge=1, le=1000)] = 100


class Forget(Bare):
    id: str | int


class Pin(Forget):
    pinned: bool = True


class Picture(Bare):
    who: str = PLAYER
    paint: bool = False


class Case(Shape):
    """A line for `vet`. Test cases carry their labels along, so other fields are let be."""

    npc: str
    line: str
    move: str = TALK
    player: str = ""
    events: Annotated[list[str], Field(max_length=1000)] = Field(default_factory=list)
    locale: str | None = None
    state: dict[str, Any] = Field(default_factory=dict)
    said: list[str] = Field(default_factory=list)
    history: list[tuple[str, str]] = Field(default_factory=list)
    seed: Seed = 0
    known: list[str] = Field(default_factory=list)
    outcome: str | None = None
    intent: str = ""


MEMORY_COMMANDS: dict[str, type[Bare]] = {
    "remember": Remember,
    "recall": Recall,
    "memories": Listing,
    "pin": Pin,
    "forget": Forget,
}
CAMPAIGN_COMMANDS: dict[str, type[Bare]] = {
    "hero": MakeHero,
    "style": Restyle,
    "correct": Correct,
    "branch": Branch,
}
COMMANDS: dict[str, type[Bare]] = {
    **MEMORY_COMMANDS,
    **CAMPAIGN_COMMANDS,
    "turn": Play,
    "say": Say,
    "retell": Retell,
    "heard": Heard,
    "draft": Draft,
    "approach": Near,
    "moves": Addressed,
    "event": Event,
    "set": Set,
    "cancel": Cancel,
    "portrait": Picture,
    **dict.fromkeys(("undo", "state", "pause", "resume"), Bare),
}


def addressed(game: Game, command: Addressed) -> str:
    if command.npc is None and not game.world.campaign:
        raise CommandError('The field "npc" is missing.')
    return MASTER if command.npc is None else command.npc


def speak(game: Game, command: Spoken) -> Turn:
    """It never waits for a model, so a game master's turn may not be `ready` yet."""
    if isinstance(command, Retell):
        return game.retell(None if command.of is None else str(command.of), id=command.key)
    if not isinstance(command, Play):
        return game.say(**_arguments(command), id=command.key)
    begin = game.begin if isinstance(game, Campaign) else game.turn
    command.npc = addressed(game, command)
    return begin(**_arguments(command), id=command.key)


def obey(game: Game, do: str, command: Bare) -> tuple[Answer, list[Turn]]:
    """Any command that is not `Spoken`: its answer, and the barks that follow it."""
    answer: Any = {"type": "ok"}
    barks: list[Turn] = []
    match command:
        case _ if do in MEMORY_COMMANDS:
            answer = consult(game.troupe.memories, command)
        case _ if do in CAMPAIGN_COMMANDS:
            if not isinstance(game, Campaign):
                raise CommandError(f"`{do}` is for campaigns, and this world has no `campaign`.")
            getattr(game, do)(**_arguments(command))
        case Picture():
            portrait = game.portrait(command.who, paint=command.paint)
            image = base64.b64encode(portrait.image).decode()
            answer = {"type": "portrait", **asdict(portrait), "image": image}
        case Heard():
            game.heard(**_arguments(command), id=command.key)
        case Draft():
            command.npc = addressed(game, command)
            game.draft(**_arguments(command))
        case Near():
            barks = game.approach(command.npc)
        case Addressed():
            moves = game.moves(addressed(game, command))
            answer = {"type": "moves", "moves": [asdict(move) for move in moves]}
        case Event():
            happening = game.event(**_arguments(command))
            barks = happening.barks
            answer |= {"changes": describe(happening)} if happening.emitted else {}
        case Set():
            game.set(**_arguments(command))
        case Cancel():
            game.cancel(str(command.id))
        case _ if do == "state":
            answer = {"type": "state", **asdict(game.state)}
            if not answer["campaign"]:
                del answer["campaign"]
        case _:
            {"undo": game.undo, "pause": game.pause, "resume": game.resume}[do]()
    return answer | ({"barks": [bark.id for bark in barks]} if barks else {}), barks


def consult(memories: Memories, command: Bare) -> dict[str, Any]:
    """One of `MEMORY_COMMANDS`."""
    found = None
    match command:
        case Remember():
            memories.remember(**_arguments(command), id=command.key)
        case Recall():
            found = memories.recall(command.npc, command.text, command.k)
        case Listing():
            found = memories.every(**_arguments(command))
        case Pin():
            memories.pin(str(command.id), command.pinned)
        case _:
            memories.forget(str(command.id))
    if found is None:
        return {"type": "ok"}
    return {"type": "memories", "memories": [asdict(memory) for memory in found]}


def explain(error: Any, fields: Collection[str]) -> str:
    """One of pydantic's errors, without the value, which may be a player's words."""
    name = ".".join(map(str, error["loc"][:2]))[:100]
    if error["type"] == "extra_forbidden":
        return f'There is no field "{name}". {did_you_mean(name, fields)}'
    if error["type"] == "missing":
        return f'The field "{name}" is missing.'
    return f'The field "{name}" is wrong. {error["msg"]}.'


def _arguments(command: Bare) -> dict[str, Any]:
    return {name: value for name, value in vars(command).items() if name not in ("id", "wait")}
