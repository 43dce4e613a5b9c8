"""Enough states to tell whether some conditions can ever hold together."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from lazzi.prover.marks import Marks, keys_of
from lazzi.rules.evaluate import Lookup, evaluate
from lazzi.world.model import (
    Add,
    Assign,
    Effect,
    Expression,
    Move,
    Slot,
    Transfer,
    Value,
    World,
    state_key,
)

MOST_CASES = 5000


class Cases:
    """The game may write any variable, so each is free within its range."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.effects: list[Effect] = [e for event in world.events.values() for e in event.effects]
        for character in world.characters.values():
            rules = (rule for move in character.moves.values() for rule in move.rules)
            self.effects += (effect for rule in rules for effect in rule.effects)
            self.effects += (Assign(state_key(character.id), t.to) for t in character.transitions)
        # Only the rules move a state machine.
        self._states = {key: {world.opening[key]} for key in map(state_key, world.characters)}
        for effect in self.effects:
            if isinstance(effect, Assign) and effect.key in self._states:
                self._states[effect.key].add(effect.value)

    def of(
        self,
        conditions: Iterable[Expression | None],
        move: Move | None = None,
        effects: Sequence[Effect] = (),
    ) -> Iterator[Lookup] | None:
        """One state for each way they can come out, before or after `effects`; None if unsure."""
        marks = Marks()
        for condition in filter(None, conditions):
            marks.survey(condition.root)
        shifts = {
            0,
            *(s * e.amount for e in effects if isinstance(e, Add | Transfer) for s in (1, -1)),
        }
        shifts = {a + b for a in shifts for b in shifts}
        keys, domains = list(marks.of), []
        for key in keys:
            points = {mark + shift for mark in marks.of[key] for shift in shifts}
            domain = self._domain(self._slot(key, move), None if key in marks.tangled else points)
            if domain is None:
                return None
            domains.append(domain)
        if math.prod(map(len, domains)) > MOST_CASES:
            return None
        return (dict(zip(keys, values, strict=True)).__getitem__ for values in product(*domains))

    def _slot(self, key: str, move: Move | None) -> Slot:
        roll = move.roll if move else None
        if key == "roll.passed" and roll and not roll.stat and not roll.against.reads:
            against = 0 if keys_of(roll.against.root) else evaluate(roll.against.root, lambda _: 0)
            return Slot(key, "number", low=0, high=int(roll.die >= against))
        if key == "roll.passed":
            return Slot(key, "flag")
        if key.startswith("roll.") and roll:
            plain = key == "roll.die" or not roll.stat
            return Slot(key, "number", 1, 1, roll.die) if plain else Slot(key, "number")
        return self._world.slots.get(key) or Slot(key, "any" if key == "?" else "number", low=0)

    def _domain(self, slot: Slot, points: set[float] | None) -> Sequence[Value] | None:
        if slot.kind == "any":
            return None
        if slot.kind == "flag":
            return (False, True)
        if slot.kind == "choice":
            return tuple(self._states.get(slot.key) or slot.values)
        if points is not None:
            near = (math.floor(point) + step for point in points for step in (-1, 0, 1))
            return tuple({slot.clamp(number) for number in (0, *near)})
        if slot.low is None or slot.high is None:
            return None
        return range(slot.low, slot.high + 1)
