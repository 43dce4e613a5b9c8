"""Breadth-first search of a space, within a budget."""

import random
import time
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from lazzi.prover.space import Space, Test

# A search stops at this many transitions for each state it may hold, to bound its memory.
FAN_OUT = 12


@dataclass(slots=True)
class Budget:
    """Shared by all the searches of one proof."""

    most_states: int
    seconds: float
    progress: Callable[[int], object] = lambda _: None
    states: int = 0
    transitions: int = 0
    _began: float = field(default_factory=time.monotonic)

    @property
    def late(self) -> bool:
        return time.monotonic() - self._began > self.seconds

    def spend(self, states: int, transitions: int) -> None:
        self.states += states
        self.transitions += transitions
        self.progress(self.states)


class Search:
    """Ends at the first state that is `wanted`, and goes no further from one that is `final`."""

    def __init__(
        self,
        space: Space,
        budget: Budget,
        most: int,
        wanted: Test | None = None,
        final: Test | None = None,
        edges: bool = False,
        following: Callable[[int], Sequence[int]] | None = None,
        start: int = 0,
    ) -> None:
        self.space, self.states = space, [start]
        self.found: int | None = None
        # Whether it stopped for want of time or room.
        self.cut = False
        # The states whose successors are unknown.
        self.unknown: list[int] = []
        self._parents, self._sources, self._targets = array("I", [0]), array("I"), array("I")
        self._run(budget, most, wanted, final, edges, following or space.following)

    @property
    def exhausted(self) -> bool:
        return not (self.cut or self.unknown or self.space.unbounded)

    def path(self, at: int) -> list[int]:
        path = [self.states[at]]
        while at:
            at = self._parents[at]
            path.append(self.states[at])
        return path[::-1]

    def edges(self) -> Iterable[tuple[int, int]]:
        return zip(self._sources, self._targets, strict=True)

    def cannot_reach(self, goal: Test) -> list[int]:
        """The states from which `goal` is surely out of reach, nearest the start first."""
        targets = np.frombuffer(self._targets, np.uint32)
        starts = np.concatenate([[0], np.bincount(targets, minlength=len(self.states)).cumsum()])
        sources = array("I", np.frombuffer(self._sources, np.uint32)[targets.argsort()].tobytes())
        bounds = array("q", starts.astype(np.int64).tobytes())
        can = bytearray(map(goal, self.states))
        for at in self.unknown:
            can[at] = True
        waiting = [at for at, reaches in enumerate(can) if reaches]
        for at in waiting:
            for source in sources[bounds[at] : bounds[at + 1]]:
                if not can[source]:
                    can[source] = True
                    waiting.append(source)
        return [at for at, reaches in enumerate(can) if not reaches]

    def _run(
        self,
        budget: Budget,
        most: int,
        wanted: Test | None,
        final: Test | None,
        edges: bool,
        following: Callable[[int], Sequence[int]],
    ) -> None:
        space, states, targets = self.space, self.states, self._targets
        seen, transitions, spent = {states[0]: 0}, 0, 0
        for at, state in enumerate(states):
            if not at % 512:
                budget.spend(len(states) - spent, transitions)
                spent, transitions, self.cut = len(states), 0, budget.late
            if self.cut or len(states) > most or len(targets) > FAN_OUT * most:
                self.cut = True
                self.unknown += range(at, len(states))
                break
            if space.unbounded and space.is_blind(state):
                self.unknown.append(at)
            elif wanted and wanted(state):
                self.found = at
                break
            elif not (final and final(state)):
                after = following(state)
                transitions += len(after)
                for other in after:
                    number = seen.get(other)
                    if number is None:
                        number = seen[other] = len(states)
                        states.append(other)
                        self._parents.append(at)
                    if edges:
                        self._sources.append(at)
                        targets.append(number)
        budget.spend(len(states) - spent, transitions)


def wander(
    space: Space, wanted: Test, final: Test | None = None, walks: int = 30, steps: int = 1000
) -> bool:
    """Whether a random walk finds it. In a wide world this goes deep where a search cannot."""
    chance = random.Random(0)
    for _ in range(walks):
        state = space.start
        for _ in range(steps):
            if space.is_blind(state):
                break
            if wanted(state):
                return True
            if (final and final(state)) or not (after := space.following(state)):
                break
            state = chance.choice(after)
    return False
