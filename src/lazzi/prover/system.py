"""A world as the prover sees it: actions over keys, and which of them bear on a question."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache

from lazzi.prover.actions import Action, actions_of, shifts
from lazzi.prover.marks import MOST_MARKS, keys_of
from lazzi.world.campaign import improvised
from lazzi.world.model import GENDER, Assign, Effect, Node, Slot, Value, World


@dataclass(frozen=True, slots=True)
class Cone:
    """Some keys, with every action that writes one. Those actions depend on no other key."""

    keys: list[str]
    actions: list[Action]
    conditions: list[Node]


class System:
    def __init__(self, world: World, ample: Collection[str] = ()) -> None:
        self.world, self.actions = world, actions_of(world, ample)
        # The game may write these at any time. Nothing stops it from setting the gender.
        self.free = frozenset({GENDER, *(world.game_owns or ()), *improvised(world)})
        self.writers: dict[str, list[Action]] = defaultdict(list)
        for action in self.actions:
            for key in action.writes:
                self.writers[key].append(action)
        self._order = {action: at for at, action in enumerate(self.actions)}
        self.values = cache(self._values)

    def slot(self, key: str) -> Slot:
        return self.world.slots.get(key) or Slot(key, "number", low=0)

    def opening(self, key: str) -> Value:
        return self.world.opening.get(key, 0)

    def cone(self, questions: Iterable[Node]) -> Cone:
        conditions = list(questions)
        keys = {key for node in conditions for key in keys_of(node)}
        waiting, actions = list(keys), set[Action]()
        while waiting:
            key = waiting.pop()
            for action in self.writers.get(key, ()):
                actions.add(action)
                machine = action.conditions_for((key,))[len(action.conditions) :]
                new = action.reads.union(*map(keys_of, machine)) - keys
                keys |= new
                waiting += new
        ordered = sorted(actions, key=self._order.__getitem__)
        conditions += [node for action in ordered for node in action.conditions_for(keys)]
        return Cone(sorted(keys), ordered, conditions)

    def ways(self, key: str) -> list[tuple[Effect, ...]]:
        return [way for action in self.writers.get(key, ()) for way in action.ways]

    def assigned(self, key: str) -> set[Value]:
        """Its opening value, and each that an effect gives it outright."""
        effects = (effect for way in self.ways(key) for effect in way)
        given = {e.value for e in effects if isinstance(e, Assign) and e.key == key}
        return {self.opening(key), *given}

    def _values(self, key: str) -> Collection[Value] | None:
        """At least all that it can ever be; None if that is too many to list."""
        slot = self.slot(key)
        if key.startswith("roll."):
            return None
        if slot.kind != "number":
            return slot.values or (False, True)
        moved = [by for way in self.ways(key) for e in way for k, by in shifts(e) if k == key]
        signs = {(by if isinstance(by, int) else by[0]) > 0 for by in moved if by}
        known = [int(value) for value in self.assigned(key)]
        if key not in self.free and not signs:
            return known
        low = slot.low if key in self.free or False in signs else min(known)
        high = slot.high if key in self.free or True in signs else max(known)
        return (
            None if low is None or high is None or high - low > MOST_MARKS else range(low, high + 1)
        )
