"""Find moves that a player can go round again and again, richer each time."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from lazzi.prover.actions import FIRED, Action, shifts
from lazzi.prover.questions import GLANCE, MARGINS, YES, Answer, Questions
from lazzi.prover.search import Budget, Search
from lazzi.prover.space import Space
from lazzi.prover.system import System
from lazzi.world.model import PLAYER, Const, Effect, Op, Read, holding

# Fewer rounds than this is a gift, not a loop.
ROUNDS = 3
MOST_TRADES = 5000
_OWN = holding(PLAYER, "")
Trade = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Loop(Answer):
    # What grows, and how much of it the player has in the end.
    thing: str = ""
    amount: int = 0


def no_loops(system: System, budget: Budget, most: int) -> Answer:
    paying = {
        (action, rule.id): trade
        for action in system.actions
        if action.move
        for rule in action.move.rules
        if max((trade := _trade(system, rule.effects)).values(), default=0) > 0
    }
    gains = {at: trade for at, trade in paying.items() if at[0].move and not at[0].move.endless}
    questions = Questions(system, budget, min(most, GLANCE))
    # Outright gifts first: once those are known to run out, most shops need no search.
    for free in (True, False):
        for (action, rule), trade in list(gains.items()):
            if budget.late:
                return Answer(None)
            often = Op(">=", (Read(FIRED + rule), Const(ROUNDS)))
            if (min(trade.values()) > 0) == free and questions.ever(often).holds is False:
                del gains[action, rule]
        if not _could_profit(list(gains.values())):
            return YES
    purse = sorted({key for trade in gains.values() for key in trade})
    spent = {action for action, _ in paying} - {action for action, _ in gains}
    return _Rounds(system, budget, purse, spent).find(most)


def _trade(system: System, effects: Iterable[Effect]) -> Trade:
    """The best that it can do to the player's things."""
    trade: Counter[str] = Counter()
    for key, by in (shift for effect in effects for shift in shifts(effect)):
        if key.startswith(_OWN):
            cheapest = 0 if isinstance(by, int) else min(map(int, system.values(by[1]) or [0]))
            trade[key] += by if isinstance(by, int) else -cheapest
    return {key: amount for key, amount in trade.items() if amount}


def _could_profit(trades: list[Trade]) -> bool:
    """Whether any mix of them gains something and costs nothing, by Fourier-Motzkin elimination."""
    while costs := Counter(key for trade in trades for key, n in trade.items() if n < 0):
        key = min(costs, key=lambda k: costs[k] * sum(trade.get(k, 0) > 0 for trade in trades))
        payers = [trade for trade in trades if trade.get(key, 0) < 0]
        trades = [trade for trade in trades if trade.get(key, 0) >= 0]
        trades += [_cancel(key, a, b) for a in trades if key in a for b in payers]
        trades = [dict(each) for each in {frozenset(trade.items()) for trade in trades}]
        if len(trades) > MOST_TRADES:
            return True
    return any(trades)


def _cancel(key: str, gain: Trade, cost: Trade) -> Trade:
    mix = {k: gain.get(k, 0) * -cost[key] + cost.get(k, 0) * gain[key] for k in {*gain, *cost}}
    divisor = math.gcd(*mix.values()) or 1
    return {k: amount // divisor for k, amount in mix.items() if amount}


class _Rounds:
    """A round ends where it began, but with more of something and less of nothing."""

    def __init__(
        self, system: System, budget: Budget, purse: list[str], spent: Collection[Action]
    ) -> None:
        """`spent` are the moves whose gains soon run out, or are meant to be endless."""
        # Rounded to the values that are tried, what the game owns would seem to cost nothing.
        exact = {*purse, *system.free}
        space = self._space = Space(system, [*map(Read, purse)], MARGINS[1], exact=exact)
        self._budget, self._cut = budget, False
        self._own = [key for key in space.keys if key.startswith(_OWN)]
        self._story = space.mask(key for key in space.keys if ".has." not in key)
        # A move that gains nothing, or only costs, may set the stage for one that pays.
        moves = {a for _, _, a in space.actions if a.move and a not in spent}
        self._following = partial(space.following, only=moves)

    def find(self, most: int) -> Answer:
        for size in (min(most, GLANCE // 10), min(most, GLANCE), most):
            starts, self._cut = Search(self._space, self._budget, size), False
            for at, state in enumerate(starts.states):
                if rounds := self._rounds(state, ROUNDS, size // 10):
                    value = self._space.value
                    key = next(k for k in self._own if value(rounds[-1], k) > value(state, k))  # type: ignore[operator]
                    steps = self._space.scenario([*starts.path(at), *rounds])
                    thing, amount = key.removeprefix(_OWN), int(value(rounds[-1], key))
                    return Loop(False, steps, (), thing, amount)
                if self._budget.late:
                    return Answer(None)
            if starts.exhausted and not self._cut:
                return YES
        return Answer(None, unbounded=self._space.unbounded)

    def _rounds(self, start: int, left: int, most: int) -> list[int]:
        """The states after `start`, through that many rounds; none if there is no way."""
        onward: list[int] = []

        def goes_on(state: int) -> bool:
            if not self._richer(state, start):
                return False
            onward[:] = self._rounds(state, left - 1, most) if left > 1 else []
            return left == 1 or bool(onward)

        search = Search(
            self._space, self._budget, most, goes_on, following=self._following, start=start
        )
        self._cut |= search.cut
        return [] if search.found is None else [*search.path(search.found)[1:], *onward]

    def _richer(self, state: int, before: int) -> bool:
        if (state ^ before) & self._story:
            return False
        value = self._space.value
        gains = [int(value(state, key)) - int(value(before, key)) for key in self._own]
        return min(gains) >= 0 and max(gains) > 0
