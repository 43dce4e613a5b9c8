"""Labelled lines, and the scenes they are spoken in."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from lazzi.narration.brief import Narrator
from lazzi.narration.sentences import cut
from lazzi.rules.decide import decide, preview
from lazzi.rules.effects import fire
from lazzi.rules.state import State
from lazzi.validation import Reason, Scene, Validator
from lazzi.world.load import read_world
from lazzi.world.model import World

WORLDS = Path(__file__).parent.parent / "tests" / "validation" / "worlds"


@dataclass(frozen=True)
class Row:
    world: str
    locale: str
    npc: str
    move: str  # With "?" after it, the player only spoke of the move.
    events: tuple[str, ...]
    player: str
    line: str
    kind: str
    hold: bool


def read_rows(path: Path) -> list[Row]:
    """JSON Lines as `lazzi vet` reads them, or the shorter form of tests/validation/lines."""
    lines = [line for line in path.read_text("utf-8").splitlines() if line.strip()]
    if path.suffix != ".jsonl":
        return list(_short_rows(lines))
    return [
        Row(
            row.get("world", "hollowmere"),
            row.get("locale", "en"),
            row.get("npc", "bryn"),
            row.get("move", "talk"),
            tuple(row.get("events", ())),
            row.get("player", ""),
            row["line"],
            row.get("kind", "ok"),
            row.get("hold", False),
        )
        for row in map(json.loads, lines)
    ]


def _short_rows(lines: list[str]) -> Iterator[Row]:
    """`@ world locale npc move event...` sets the scene for rows of `kind | player | line`."""
    scene: list[str] = []
    for line in lines:
        if line.startswith("@"):
            scene = line.split()[1:]
        elif not line.startswith("#"):
            kind, player, spoken = (part.strip() for part in line.split("|", 2))
            world, locale, npc, move, *events = scene
            yield Row(world, locale, npc, move, tuple(events), player, spoken, kind, kind != "ok")


@cache
def world_named(name: str) -> World:
    path = WORLDS / f"{name}.yaml"
    return read_world(path if path.exists() else name)[0]


@cache
def validator_for(world: str, locale: str) -> Validator:
    validator = Validator(world_named(world), locale)
    validator.load()
    return validator


@cache
def _narrator(world: str, locale: str) -> Narrator:
    return Narrator(world_named(world), locale)


def scenes(row: Row) -> Iterator[tuple[str, Scene]]:
    """Each sentence of the row's line, in the scene that `lazzi vet` would set."""
    world, narrator = world_named(row.world), _narrator(row.world, row.locale)
    state = State.start(world)
    for event in row.events:
        state = state.after(fire(world, state, event))
    if row.move.endswith("?"):
        verdict = preview(world, state, row.npc, row.move[:-1])
    else:
        verdict = narrator.to_word(decide(world, state, row.npc, row.move, 0), state, row.player)
    parts = cut(row.line, narrator.speech.abbreviations) or [row.line]
    for at, sentence in enumerate(parts):
        following = partial("".join, parts[at + 1 : at + 2])
        yield sentence, Scene(state, verdict, row.player, tuple(parts[:at]), following=following)


def vet(row: Row) -> list[Reason]:
    validator = validator_for(row.world, row.locale)
    return [
        reason for sentence, scene in scenes(row) for reason in validator.check(sentence, scene)
    ]
