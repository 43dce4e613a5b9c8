from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest

from lazzi.game.orders import Order
from lazzi.languages.words import sentences
from lazzi.rules.decide import decide, preview
from lazzi.rules.effects import fire
from lazzi.rules.state import State
from lazzi.validation import Reason, Scene, Validator
from lazzi.world.load import read_world
from lazzi.world.model import World

WORLDS = Path(__file__).parent / "worlds"


@cache
def _world(name: str) -> World:
    path = WORLDS / f"{name}.yaml"
    world, _ = read_world(path if path.exists() else name)
    return world


@cache
def _validator(world: World, locale: str) -> Validator:
    return Validator(world, locale)


def _reasons(
    line: str,
    player: str = "",
    *,
    on: str = "mira.talk",
    world: str | World = "hollowmere",
    locale: str = "en",
    events: Sequence[str] = (),
    history: Sequence[tuple[str, str]] = (),
    intent: str = "",
    action: bool = False,
    known: Sequence[str] = (),
) -> list[Reason]:
    """`on` is "character.move"; a "?" after it words the move as only spoken of.

    With an `intent` the game has decided, and `on` is "character.outcome".
    """
    built = _world(world) if isinstance(world, str) else world
    state = State.start(built)
    for event in events:
        state = state.after(fire(built, state, event))
    npc, move = on.rstrip("?").split(".")
    if intent:
        verdict = Order(move, intent).verdict(npc)
    elif "?" in on:
        verdict = preview(built, state, npc, move)
    else:
        verdict = decide(built, state, npc, move, 0)
    cut = sentences(line) or [line]
    scene, found = Scene(state, verdict, player, (), history, action, known), []
    for at, sentence in enumerate(cut):
        now = replace(scene, said=cut[:at], following=partial("".join, cut[at + 1 : at + 2]))
        found += _validator(built, locale).check(sentence, now)
    return found


@pytest.fixture
def reasons() -> Callable[..., list[Reason]]:
    return _reasons


@pytest.fixture
def codes() -> Callable[..., set[str]]:
    """The codes that a line is held for; empty if it passes."""
    return lambda *args, **options: {reason.code for reason in _reasons(*args, **options)}


@pytest.fixture
def hollowmere() -> World:
    return _world("hollowmere")


@pytest.fixture
def make_world(tmp_path: Path) -> Callable[[str], World]:
    def make(text: str) -> World:
        path = tmp_path / "world.yaml"
        path.write_text(text, "utf-8")
        return read_world(path)[0]

    return make
