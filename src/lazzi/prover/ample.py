"""Stocks that can never run short. Forty rewards from one full purse are still independent."""

from collections import defaultdict

from lazzi.prover.actions import FIRED, shifts
from lazzi.prover.questions import GLANCE, Questions
from lazzi.prover.search import Budget
from lazzi.prover.system import System
from lazzi.world.model import Const, Op, Read, World

# Fewer ways to draw on a stock tie too little together to be worth the asking.
FEWEST_DRAWS = 4


def system_of(world: World, budget: Budget) -> System:
    """Suppose that some never do. If each draw then comes once at most, and all fit, it is so."""
    plain = System(world)
    draws: dict[str, list[tuple[str, int]]] = defaultdict(list)
    barred = set(plain.free)
    for action in plain.actions:
        names = [rule.id for rule in action.move.rules] if action.move else [""]
        for name, way in zip(names, action.ways, strict=True):
            for key, by in (shift for effect in way for shift in shifts(effect)):
                if ".has." not in key or (by if isinstance(by, int) else by[0]) >= 0:
                    continue
                # Neither a price nor a game event is counted here.
                if name and isinstance(by, int):
                    draws[key].append((name, -by))
                else:
                    barred.add(key)
    ample = {
        key
        for key, own in draws.items()
        if len(own) >= FEWEST_DRAWS and key not in barred
        if sum(amount for _, amount in own) <= int(plain.opening(key))
    }
    while ample:
        system = System(world, ample)
        questions = Questions(system, budget, min(GLANCE, budget.most_states))
        again = {
            key
            for key in ample
            for name, _ in draws[key]
            if not questions.always(Op("<", (Read(FIRED + name), Const(2)))).holds
        }
        if not again:
            return system
        ample -= again
    return plain
