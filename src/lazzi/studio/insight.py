"""Why a character said what they did, and what they would do now."""

from asyncio import to_thread
from dataclasses import asdict, dataclass
from typing import Any, Literal

from fastapi import APIRouter

from lazzi.authoring.recorded import scenario_of
from lazzi.authoring.scenario import as_yaml
from lazzi.errors import NotFoundError
from lazzi.game.game import Game
from lazzi.game.inputs import check_name
from lazzi.game.save import Save
from lazzi.game.workings import Workings
from lazzi.rules.decide import character, legal_moves, preview
from lazzi.rules.knowledge import is_sealed, knows
from lazzi.rules.state import State
from lazzi.rules.verdict import Step
from lazzi.server.house import House
from lazzi.store.log import Log
from lazzi.world.load import locate
from lazzi.world.model import TALK, Value, state_key

MOST_LORE = 200


@dataclass(frozen=True, slots=True)
class Lore:
    id: str
    text: str
    status: Literal["open", "sealed", "unknown"]
    until: str


@dataclass(frozen=True, slots=True)
class Machine:
    states: list[str]
    before: str
    after: str
    # Each has `on`, `from`, `to` and `when`.
    transitions: list[dict[str, str]]


@dataclass(frozen=True, slots=True)
class Why:
    """The prompts, holds and times are known only for recent turns that this process played."""

    rule: str
    steps: list[Step]
    notes: list[str]
    machine: Machine
    lore: list[Lore]
    prompts: list[list[dict[str, str]]]
    held: list[dict[str, Any]]
    milliseconds: list[tuple[str, float]]


@dataclass(frozen=True, slots=True)
class Dial:
    id: str
    kind: str
    value: Value
    values: list[str]
    low: int | None
    high: int | None


@dataclass(frozen=True, slots=True)
class Board:
    variables: list[Dial]
    events: list[str]
    # Of the character: what the model is told now, and each move's `id`, `label` and `outcome`.
    facts: list[str]
    moves: list[dict[str, str]]
    machine: Machine
    lore: list[Lore]


@dataclass(frozen=True, slots=True)
class Recorded:
    # A name under which `lazzi test` will find it.
    name: str
    text: str


def add_routes(router: APIRouter, house: House) -> None:
    @router.get("/sessions/{session}/why")
    async def why(session: str, id: str) -> Why:
        """The rules that were tried, the lore, the prompt and the held sentences of one turn."""
        return await house.play(session, None, lambda game, save: _why(game, save, id), id)

    @router.get("/sessions/{session}/board")
    async def board(session: str, npc: str) -> Board:
        """The variables and events, and how one character stands."""
        npc = check_name("character", npc)
        return await house.play(session, None, lambda game, save: _board(game, save.state, npc))

    @router.get("/sessions/{session}/scenario")
    async def scenario(session: str) -> Recorded:
        """The session so far, as a test for `lazzi test`."""
        world, locale = await house.play(session, None, lambda game, _: (game.world, game.locale))
        steps = await to_thread(lambda: scenario_of(world, Log(house.database, session).read()))
        path = locate(house.source)
        name = f"{'' if path.is_dir() else path.stem + '-'}scenario-{len(steps)}-steps.yaml"
        return Recorded(
            name, as_yaml({"scenario": "A conversation", "locale": locale, "steps": steps})
        )


def _why(game: Game, save: Save, id: str) -> Why:
    turn, played = game.replay(id), save.find(id)
    if played is None or played.verdict.npc not in game.world.characters:
        raise NotFoundError(f'The turn "{id}" is not decided yet, or its character has gone.')
    verdict, after = played.verdict, played.before.after(played.verdict.changes)
    told = (played.takes[-1] if played.takes else played).id
    workings = game.troupe.theatre.notebook.of(save.name, told) or Workings()
    return Why(
        verdict.rule,
        list(verdict.trace),
        [str(note) for note in (turn.beat.notes if turn.beat else ())],
        _machine(game, verdict.npc, played.before, after),
        _lore(game, verdict.npc, after),
        [
            [*map(asdict, r.messages), *[{"role": "assistant", "content": r.begun}] * bool(r.begun)]
            for r in workings.requests
        ],
        [{"sentence": s, "reasons": [*map(asdict, reasons)]} for s, reasons in workings.held],
        [(what, round(1000 * at, 1)) for what, at in workings.times],
    )


def _board(game: Game, state: State, npc: str) -> Board:
    world, narrator = game.world, game.narrator
    moves = [
        {
            "id": move.id,
            "label": narrator.wordings.label(npc, move, state),
            "outcome": "roll" if move.roll else preview(world, state, npc, move.id).outcome,
        }
        for move in legal_moves(world, state, character(world, npc).id)
        if move.id != TALK
    ]
    slots = {name: variable.slot for name, variable in world.variables.items()}
    return Board(
        [
            Dial(k, s.kind, state.get(s.key), list(s.values), s.low, s.high)
            for k, s in slots.items()
        ],
        list(world.events),
        narrator.known(npc, state, state).splitlines(),
        moves,
        _machine(game, npc, state, state),
        _lore(game, npc, state),
    )


def _machine(game: Game, npc: str, before: State, after: State) -> Machine:
    key = state_key(npc)
    steps = [
        {"on": ", ".join(sorted(t.on)), "from": ", ".join(sorted(t.sources)), "to": t.to}
        | {"when": " ".join(filter(None, (t.outcome, t.when.source if t.when else "")))}
        for t in game.world.characters[npc].transitions
    ]
    return Machine(
        list(game.world.slots[key].values), str(before.get(key)), str(after.get(key)), steps
    )


def _lore(game: Game, npc: str, state: State) -> list[Lore]:
    # What is sealed comes first, since a large world's list is cut.
    entries = sorted(game.world.lore.values(), key=lambda e: (not knows(e, npc), not e.sealed))
    return [
        Lore(
            e.id,
            e.text.get(game.locale),
            "sealed" if is_sealed(e, state) else "open" if knows(e, npc) else "unknown",
            e.until.source if e.until else "",
        )
        for e in entries[:MOST_LORE]
    ]
