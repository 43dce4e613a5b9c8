"""Decide each record again, under the version of the world that it names."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from lazzi.errors import CommandError
from lazzi.game.fit import misfit
from lazzi.game.fold import Fold
from lazzi.game.records import read_changes, written, written_verdict
from lazzi.rules.company import barks
from lazzi.rules.decide import decide
from lazzi.rules.effects import fire, visit
from lazzi.rules.state import State
from lazzi.store.log import Record
from lazzi.world.model import Assign, World

Body = dict[str, Any]


class Wrong(Exception):
    """The rules do not give what the record says."""


class Replay:
    """For one log: a save, or a run of the gym."""

    def __init__(self, world_of: Callable[[str], World]) -> None:
        self._world_of = world_of
        self._world: World | None = None
        self._fold: Fold | None = None
        self._past: list[Record] = []

    def check(self, body: Body) -> bool:
        """Whether it was a decision. Raises Wrong."""
        world = self._world = self._world_of(body["world"]) if "world" in body else self._world
        if world is None:
            raise Wrong("it names no world.")
        if body["kind"] in ("gym", "trial"):
            return _trial(world, body)
        # As the game did when it opened the save under an edited world.
        if self._fold is None or self._fold.world is not world:
            self._fold = Fold(world, self._past)
        fold = self._fold
        try:
            due = _due(world, fold.state, fold.seed, body)
        except CommandError as error:
            raise Wrong(f"the rules do not allow it. {error}") from None
        _compare(due, body)
        self._past.append(Record(body))
        fold.apply(self._past[-1])
        return bool(due)


def _trial(world: World, body: Body) -> bool:
    if "verdict" not in body:
        return False
    state = State.start(world).after([Assign(*each) for each in body["before"].items()])
    told = body["verdict"]
    verdict = decide(world, state, told["npc"], told["move"], body["seed"])
    _compare(written_verdict(verdict), told)
    return True


def _due(world: World, state: State, seed: int, body: Body) -> Body:
    """The fields that the rules give such a record."""
    match body["kind"]:
        case "turn":
            return written_verdict(decide(world, state, body["npc"], body["move"], seed))
        case "bark":
            able = {verdict.move: verdict for verdict in barks(world, state, body["npc"], None)}
            if body["move"] not in able:
                raise CommandError("That bark was not due.")
            return written_verdict(able[body["move"]])
        case "event":
            return {"changes": written(fire(world, state, body["name"]))}
        case "visit":
            group = world.groups.get(body["npc"])
            due = written(
                c
                for npc in (group.cast if group else [body["npc"]])
                for c in visit(world, state, npc)
            )
            return {"changes": body["changes"] if _sorted(due) == _sorted(body["changes"]) else due}
        case "say" | "heard":
            return {"changes": []}
        case "set":
            for change in read_changes(body):
                if not isinstance(change, Assign) or misfit(world, change.key, change.value):
                    raise CommandError("A game cannot set that.")
    return {}


def _sorted(changes: list[Body]) -> list[Body]:
    return sorted(changes, key=lambda change: change["key"])


def _compare(due: Mapping[str, Any], body: Body) -> None:
    for key, value in due.items():
        if value != body[key]:
            given, logged = (json.dumps(each)[:300] for each in (value, body[key]))
            raise Wrong(f"the rules give {key} {given}, but it says {logged}.")
