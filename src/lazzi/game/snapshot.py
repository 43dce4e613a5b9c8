"""A fold, cut down to what the next turns need. The words stay in the log and are read from it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from rpds import HashTrieMap

from lazzi.game.fold import Fold, Step
from lazzi.game.played import Played
from lazzi.rules.state import State
from lazzi.store.log import Record
from lazzi.world.model import World

# Raise it when the layout changes: a snapshot with another is passed over.
LAYOUT = 1
# Steps that can be undone, and turns that each character recalls, without reading the whole log.
KEPT = 8


def snapshot(fold: Fold) -> dict[str, Any]:
    steps, talks = fold.steps[-KEPT:], {npc: turns[-KEPT:] for npc, turns in fold.talks.items()}
    unfinished = [p for p in islice(reversed(fold.turns.values()), 4 * KEPT) if not p.done]
    firsts = [p.of or p for turns in (*talks.values(), unfinished) for p in turns if not p.undone]
    firsts += [played for step in steps for played in step.turns]
    firsts += [bark for played in firsts for bark in played.barks]
    states: dict[int, tuple[int, State]] = {}

    def index(state: State) -> int:
        return states.setdefault(id(state), (len(states), state))[0]

    return {
        "key": [LAYOUT, fold.world.version],
        "plain": {name: getattr(fold, name) for name in Fold.PLAIN},
        "state": index(fold.state),
        "turns": {p.id: [index(p.before), p.place, _ids(p.takes)] for p in firsts},
        "talks": {npc: _ids(turns) for npc, turns in talks.items()},
        "steps": [[index(step.before), _ids(step.turns), step.seen] for step in steps],
        "barked": [[*key, times[-2 * KEPT :]] for key, times in fold.barked.items()],
        "states": [[dict(s.world.items()), dict(s.player.items())] for _, s in states.values()],
    }


def restore(world: World, kept: Any, find: Callable[[Iterable[str]], list[Record]]) -> Fold | None:
    """None for another version of the world, under which the same changes come to another state."""
    if not kept or kept["key"] != [LAYOUT, world.version]:
        return None
    fold, turns = Fold(world), kept["turns"]
    states = [
        replace(fold.state, world=HashTrieMap(shared), player=HashTrieMap(own))
        for shared, own in kept["states"]
    ]
    for record in find([*turns, *(take for *_, takes in turns.values() for take in takes)]):
        if "npc" in record.body:
            before, place, _ = turns[record.body["id"]]
            fold.remember(record, states[before], place)
        else:
            fold.apply(record)
    vars(fold).update(kept["plain"], state=states[kept["state"]], whole=False)
    fold.talks = {npc: [fold.turns[id] for id in ids] for npc, ids in kept["talks"].items()}
    fold.steps = [
        Step(states[before], [fold.turns[id] for id in ids], seen)
        for before, ids, seen in kept["steps"]
    ]
    fold.barked = {(npc, move): times for npc, move, times in kept["barked"]}
    return fold


def _ids(turns: Iterable[Played]) -> list[str]:
    return [played.id for played in turns]
