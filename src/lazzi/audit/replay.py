"""Decide each record again, under the version of the world that it names."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lazzi.errors import CommandError
from lazzi.game.fit import misfits
from lazzi.game.fold import Fold, barred_undo
from lazzi.game.records import read_changes, written, written_verdict
from lazzi.rules.campaign.dispose import dispose, lapse
from lazzi.rules.campaign.edits import EDITS, edit
from lazzi.rules.campaign.proposal import Proposal
from lazzi.rules.company import barks
from lazzi.rules.decide import decide
from lazzi.rules.effects import fire, visit
from lazzi.rules.state import Change, State
from lazzi.rules.writes import check_owned, is_writable
from lazzi.store.log import Record
from lazzi.world.campaign import SEED, SPENT
from lazzi.world.model import NOBODY, PLAYER, Assign, Transfer, World, holding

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
        # The kind of the log's first record.
        self._first: str | None = None

    def check(self, body: Body) -> bool:
        """Whether it was a decision. Raises Wrong."""
        world = self._world = self._world_of(body["world"]) if "world" in body else self._world
        if world is None:
            raise Wrong("it names no world.")
        kind, first = body["kind"], self._first is None
        self._first = self._first or kind
        if (kind in ("start", "gym")) != first or (kind in ("gym", "trial")) != (
            self._first == "gym"
        ):
            raise Wrong(f'a record of the kind "{str(kind)[:50]}" cannot stand there.')
        if self._first == "gym":
            return _trial(world, body)
        # As the game did when it opened the save under an edited world.
        if self._fold is None or self._fold.world is not world:
            self._fold = Fold(world, self._past)
        fold = self._fold
        _check_place(fold, body)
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
        case "turn" if "tale" in body:
            asked = body["tale"]["proposal"]
            if asked is None:
                return written_verdict(lapse(body["move"]).verdict)
            proposal = Proposal.model_validate(asked)
            return written_verdict(dispose(world, state, seed, body["move"], proposal).verdict)
        case "edit":
            asked = EDITS[body["do"]].model_validate(body["asked"])
            return {"changes": written(edit(world, state, asked))}
        case "aside":
            planted = (SEED + "+", SPENT + "seeds")
            if not all(
                isinstance(c, Assign) and c.key.startswith(planted) for c in read_changes(body)
            ):
                raise CommandError("Only seeds may follow a narration.")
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
            _check_set(world, state, read_changes(body))
    return {}


def _check_set(world: World, state: State, changes: Sequence[Change]) -> None:
    after, keys = state.after(changes), []
    for change in changes:
        # Older saves hold the player's gold and items as differences.
        if isinstance(change, Transfer) and {change.source, change.target} == {PLAYER, NOBODY}:
            keys.append(holding(PLAYER, change.thing))
        else:
            keys.append(change.key if isinstance(change, Assign) else "")
    if not all(is_writable(world, key) for key in keys) or misfits(world, after):
        raise CommandError("A game cannot set that.")
    check_owned(world, state, [Assign(key, after.get(key)) for key in keys])


def _check_place(fold: Fold, body: Body) -> None:
    """That a game could have written such a record after those in `fold`."""
    kind = body["kind"]
    if kind == "sync":
        own = (not isinstance(c, Assign) or c.key.startswith("player.") for c in read_changes(body))
        if not fold.shared or any(own):
            raise Wrong("no other session could have changed that.")
    elif kind == "undo" and fold.steps and fold.steps[-1].seen:
        raise Wrong("it undoes a change to a shared world.")
    elif (
        kind == "undo"
        and fold.steps
        and (bar := barred_undo(fold.world, fold.state, fold.steps[-1]))
    ):
        raise Wrong(f"it cannot be undone. {bar}")
    elif kind in ("turn", "say", "heard", "bark", "retell") and body["id"] in fold.turns:
        raise Wrong("that turn was applied already.")


def _sorted(changes: list[Body]) -> list[Body]:
    return sorted(changes, key=lambda change: change["key"])


def _compare(due: Mapping[str, Any], body: Body) -> None:
    for key, value in due.items():
        if value != body[key]:
            given, logged = (json.dumps(each)[:300] for each in (value, body[key]))
            raise Wrong(f"the rules give {key} {given}, but it says {logged}.")
