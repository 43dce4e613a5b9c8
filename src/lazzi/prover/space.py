"""The states of one cone, each packed into an integer, and the steps between them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from rpds import HashTrieMap

from lazzi.prover.actions import Action
from lazzi.prover.marks import keys_of
from lazzi.prover.numbers import Beyond, Folded, folds
from lazzi.prover.steps import set_step
from lazzi.prover.system import System
from lazzi.rules.evaluate import evaluate
from lazzi.rules.state import State, keys_written
from lazzi.world.model import Assign, Node, Value

# Each key has this many bits, for the number of its value in the order of discovery.
BITS = 26
FIELD = (1 << BITS) - 1
# Results kept for each action or test.
MOST_KEPT = 100_000
Test = Callable[[int], bool]
_NOTHING: "HashTrieMap[str, Value]" = HashTrieMap()


class Space:
    """An action's result depends on a few keys, so the rules run once for each mix of those."""

    def __init__(
        self,
        system: System,
        questions: Sequence[Node],
        margin: int,
        free: Collection[str] = (),
        exact: Collection[str] = (),
    ) -> None:
        """Keys in `free` are taken to be the game's, and those in `exact` are never folded."""
        self._system, cone = system, system.cone(questions)
        self._folds = folds(system, cone, {*system.free, *free}, exact, margin)
        self._shift = {key: BITS * at for at, key in enumerate(cone.keys)}
        self._values = {key: list[Folded]([system.opening(key)]) for key in cone.keys}
        self._numbers = {key: {values[0]: 0} for key, values in self._values.items()}
        self.keys, self.start = cone.keys, 0
        # Keys whose values could not all be followed.
        self.unbounded = {key for key, fold in self._folds.items() if fold.sampled}
        # If so, some of the game's own values were never tried.
        self.sampled = bool(self.unbounded)
        self._blind: dict[str, set[int]] = {}
        actions = [*cone.actions, *self._settings()]
        self._local = {action: self._keys_of(action) for action in actions}
        self.actions = [(self.mask(self._local[a]), dict[int, Sequence[int]](), a) for a in actions]

    def mask(self, keys: Iterable[str]) -> int:
        return sum(FIELD << self._shift[key] for key in keys)

    def value(self, state: int, key: str) -> Value:
        value = self._values[key][state >> self._shift[key] & FIELD]
        return value.number if isinstance(value, Beyond) else value

    def is_blind(self, state: int) -> bool:
        """Whether a folded number has come back to where its exact value would matter."""
        return any(state >> self._shift[key] & FIELD in own for key, own in self._blind.items())

    def test(self, node: Node) -> Test:
        mask, kept = self.mask(keys_of(node)), dict[int, bool]()

        def holds(state: int) -> bool:
            answer = kept.get(state & mask)
            if answer is None:
                answer = bool(evaluate(node, lambda key: self.value(state, key)))
                if len(kept) < MOST_KEPT:
                    kept[state & mask] = answer
            return answer

        return holds

    def following(self, state: int, only: Collection[Action] | None = None) -> list[int]:
        found = []
        for mask, kept, action in self.actions:
            if only is None or action in only:
                steps = kept.get(state & mask)
                if steps is None:
                    steps = tuple({step for _, step in self._results(action, state) if step})
                    if len(kept) < MOST_KEPT:
                        kept[state & mask] = steps
                for step in steps:
                    found.append(state + step)
        return found

    def scenario(self, path: Sequence[int]) -> list[dict[str, Any]]:
        """The steps that take a new game along `path`."""
        world, steps = self._system.world, list[dict[str, Any]]()
        real = State.start(world)
        owned = [key for key, fold in self._folds.items() if fold.choices is not None]
        for at, state in enumerate(path):
            for key in (key for key in owned if real.get(key) != self.value(state, key)):
                real = real.after([Assign(key, self.value(state, key))])
                steps.append(set_step(world, real, key))
            action, face = (
                self._between(state, path[at + 1]) if path[at + 1 : at + 2] else (None, 0)
            )
            if action and action.step:
                real = real.after(dict(action.run(real))[face])
                steps.append({**action.step, **({"die": face} if face else {})})
        return steps

    def _between(self, state: int, after: int) -> tuple[Action, int]:
        return next(
            (action, face)
            for _, _, action in self.actions
            for face, step in self._results(action, state)
            if state + step == after
        )

    def _settings(self) -> Iterator[Action]:
        for key, fold in self._folds.items():
            if fold.choices is not None:
                results = [(0, (Assign(key, value),)) for value in fold.choices]
                yield Action({}, lambda _, results=results: results, writes={key})  # type: ignore[misc]

    def _keys_of(self, action: Action) -> list[str]:
        read = {key for node in action.conditions_for(self._shift) for key in keys_of(node)}
        return [key for key in read | action.writes if key in self._shift]

    def _results(self, action: Action, state: int) -> Iterator[tuple[int, int]]:
        """For each face of the die, what is added to the packed state."""
        numbers = {key: state >> self._shift[key] & FIELD for key in self._local[action]}
        folded = {key: self._values[key][number] for key, number in numbers.items()}
        bounds = {key: value for key, value in folded.items() if isinstance(value, Beyond)}
        near: dict[str, Any] = folded | {key: bound.number for key, bound in bounds.items()}
        near = {key: self._system.opening(key) for key in action.ample} | near
        ends = _ends(action, near)
        # Run again from further out: what comes to another end is still only a bound.
        further = {key: bound.number + bound.sign for key, bound in bounds.items()}
        others = _ends(action, near | further) if bounds else ends
        for (face, end), (_, other) in zip(ends, others, strict=True):
            step = 0
            for key, value in end.items():
                if key in numbers:
                    sign = bounds[key].sign if value != other[key] else 0
                    number = self._number(key, self._folds[key].of(value, sign))
                    step += number - numbers[key] << self._shift[key]
            yield face, step

    def _number(self, key: str, value: Folded) -> int:
        number = self._numbers[key].get(value)
        if number is None:
            number = self._numbers[key][value] = len(self._values[key])
            self._values[key].append(value)
            if self._folds[key].is_blind(value):
                self._blind.setdefault(key, set()).add(number)
                self.unbounded.add(key)
        return number


def _ends(action: Action, values: dict[str, Value]) -> list[tuple[int, dict[str, Value]]]:
    """For each face of the die, the keys that the action writes and what they come to."""
    state, found = State(values, _NOTHING, _NOTHING), []
    for face, changes in action.run(state):
        kept = [change for change in changes if any(key in values for key in keys_written(change))]
        after = state.after(kept)
        keys = (key for change in kept for key in keys_written(change) if key in values)
        found.append((face, {key: after.get(key) for key in keys}))
    return found
