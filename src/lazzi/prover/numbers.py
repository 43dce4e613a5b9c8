"""Keep numbers finite and change no answer: fold together values that nothing tells apart."""

import math
from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from lazzi.prover.actions import shifts
from lazzi.prover.marks import MOST_MARKS, Marks
from lazzi.prover.system import Cone, System
from lazzi.world.model import Value


class Beyond(NamedTuple):
    """`number`, or anything further in the direction of `sign`."""

    number: int
    sign: int


Folded = Value | Beyond


@dataclass(slots=True)
class Fold:
    """For one key. Each table is by direction."""

    # Past this, a value is folded.
    edge: dict[int, int] = field(default_factory=dict)
    # A folded value that comes back to this could give either answer, so it cannot be followed.
    blind: dict[int, int] = field(default_factory=dict)
    # For a value that the game owns: one of each kind that the conditions can tell apart.
    choices: list[Value] | None = None
    # Whether those are too many to try.
    sampled: bool = False
    # Whether a rule's change to it is followed as it is, and not to the nearest choice.
    exact: bool = False

    def of(self, value: Value, sign: int) -> Folded:
        """`sign` is the direction in which the value is only a bound, or 0 if it is exact."""
        if type(value) is not int or self.exact:
            return value
        if self.choices is not None:
            at = bisect_left(self.choices, value)
            return min(self.choices[max(0, at - 1) : at + 1], key=lambda c: abs(int(c) - value))
        for side, edge in self.edge.items():
            if side * value >= side * edge and sign != -side:
                return Beyond(edge, side)
        return Beyond(value, sign) if sign else value

    def is_blind(self, value: Folded) -> bool:
        return isinstance(value, Beyond) and (
            value.sign * value.number <= value.sign * self.blind[value.sign]
        )


def folds(
    system: System, cone: Cone, free: Collection[str], exact: Collection[str], margin: int
) -> dict[str, Fold]:
    """`margin` is how many steps back a folded value may take before it is lost sight of."""
    marks = Marks(
        lambda key: None if key in free and key not in system.free else system.values(key)
    )
    for node in cone.conditions:
        marks.survey(node)
    found = {}
    for key in cone.keys:
        points = None if key in marks.tangled else marks.of[key]
        if key in free:
            found[key] = _owned(system, key, points)
        elif system.slot(key).kind == "number" and points is not None and key not in exact:
            found[key] = _thresholds(system, key, points, margin)
        else:
            found[key] = Fold()
        found[key].exact = key in exact
    return found


def _offsets(system: System, key: str) -> set[int] | None:
    """How far one action can have moved the key by the time a condition reads it."""
    offsets = {0}
    for way in system.ways(key):
        reached = {0}
        for effect in way:
            for by in (by for moved, by in shifts(effect) if moved == key):
                sizes = (1,) if isinstance(by, int) else system.values(by[1])
                if sizes is None or len(sizes) * len(reached) > MOST_MARKS:
                    return None
                unit = by if isinstance(by, int) else by[0]
                reached = {at + unit * int(size) for at, size in product(reached, sizes)}
                offsets |= reached
    return offsets


def _thresholds(system: System, key: str, points: set[float], margin: int) -> Fold:
    fold, slot, offsets = Fold(), system.slot(key), _offsets(system, key)
    for side, end, other in ((1, slot.high, slot.low), (-1, slot.low, slot.high)):
        if offsets is None or max(side * offset for offset in offsets) <= 0:
            continue
        back = max(-side * offset for offset in offsets)
        # The far end of the range is a threshold too, since a step back stops there.
        marks = [*points, *([other] if back and other is not None else [])]
        last = max((math.ceil(side * mark) for mark in marks), default=0) + back
        given = max(side * int(value) for value in system.assigned(key))
        edge = max(last, given) + 1 + margin * back
        if end is None or edge < side * end:
            fold.edge[side], fold.blind[side] = side * edge, side * last
    return fold


def _owned(system: System, key: str, points: set[float] | None) -> Fold:
    slot, opening = system.slot(key), system.opening(key)
    if slot.kind != "number":
        return Fold(choices=list(slot.values or (False, True)))
    offsets = _offsets(system, key)
    if points is not None and offsets is not None:
        near = product(points, offsets, (-1, 0, 1))
        values = {slot.clamp(math.floor(mark) - offset + step) for mark, offset, step in near}
        return Fold(choices=sorted({int(opening), *values}))
    if slot.low is not None and slot.high is not None and slot.high - slot.low <= MOST_MARKS:
        return Fold(choices=list(range(slot.low, slot.high + 1)))
    samples = {slot.clamp(number) for number in (-1000, -10, 0, 1, 10, 100, 10_000)}
    return Fold(choices=sorted({int(opening), *samples}), sampled=True)
