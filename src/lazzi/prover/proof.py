"""Everything that `lazzi prove` asks of a world."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from lazzi.prover.ample import system_of
from lazzi.prover.loops import ROUNDS, Loop, no_loops
from lazzi.prover.questions import GLANCE, Answer, Questions
from lazzi.prover.search import Budget
from lazzi.prover.system import System
from lazzi.world.model import Expression, Node, Op, World

Result = Literal["proved", "counterexample", "incomplete"]
MOST_STATES = 2_000_000
SECONDS = 120


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    name: str
    result: Result
    # What was proved, or else what went wrong and what to do about it.
    message: str
    # For `lazzi test`, where it fails until the world is mended.
    scenario: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Proof:
    findings: list[Finding]
    states: int
    transitions: int

    @property
    def result(self) -> Result:
        results = {finding.result for finding in self.findings}
        worst: tuple[Result, ...] = ("counterexample", "incomplete")
        return next((result for result in worst if result in results), "proved")


@dataclass(frozen=True, slots=True)
class _Claim:
    kind: str
    name: str
    says: str
    otherwise: str
    # Takes the number of states that one search may hold.
    ask: Callable[[int], Answer]
    # What a scenario expects at its end, if a failure has steps that lead to it.
    expect: dict[str, Any] | None = None


def prove(world: World, budget: Budget | None = None) -> Proof:
    budget = budget or Budget(MOST_STATES, SECONDS)
    claims = list(_claims(system_of(world, budget), budget))
    # All get a short search first, so that one vast question does not starve the rest.
    answers = [Answer(None)] * len(claims)
    for most in dict.fromkeys((min(GLANCE, budget.most_states), budget.most_states)):
        for at, claim in enumerate(claims):
            if answers[at].holds is None and not budget.late:
                answers[at] = claim.ask(most)
    findings = list(map(_finding, claims, answers))
    return Proof(findings, budget.states, budget.transitions)


def ended(world: World) -> Expression | None:
    """The condition that the game is over, if it ever is."""
    endings = [ending.when for ending in world.endings if ending.when]
    root = Op("or", tuple(when.root for when in endings))
    return Expression("an ending", root) if endings else None


def can_reach(world: World, values: dict[str, Any], goal: Expression) -> bool | None:
    """From the state that differs from the opening by `values`. None if it cannot tell."""
    system = System(replace(world, opening={**world.opening, **values}))
    questions, over = Questions(system, Budget(MOST_STATES, SECONDS), MOST_STATES), ended(world)
    return questions.in_time(goal.root, over.root if over else None).holds


def _claims(system: System, budget: Budget) -> Iterator[_Claim]:
    world = system.world

    def ask(how: Callable[..., Answer], *nodes: Any) -> Callable[[int], Answer]:
        return lambda most: how(Questions(system, budget, most), *nodes)

    def never(
        kind: str, name: str, says: str, otherwise: str, when: Expression, over: Node | None = None
    ) -> _Claim:
        fixed = [n for n, key in when.reads if key not in system.writers and key not in system.free]
        hint = " Nothing changes {}: add an effect, or list it under game_owns."
        otherwise += hint.format(", ".join(fixed)) * bool(fixed)
        return _Claim(kind, name, says, otherwise, ask(Questions.in_time, when.root, over))

    for name, rule in world.invariants.items():
        always, expect = ask(Questions.always, rule.root), {"holds": rule.source}
        yield _Claim("invariant", name, "always holds", "can be broken.", always, expect)
    endings, over = [ending.when for ending in world.endings if ending.when], ended(world)
    lost = "can be put out of reach for good."
    for name, goal in world.goals.items():
        reach = ask(Questions.within_reach, goal.root, over and over.root)
        yield _Claim("goal", name, "stays within reach", lost, reach, {"can_reach": name})
    if over:
        reach, expect = ask(Questions.within_reach, over.root), {"can_reach": "ending"}
        yield _Claim("soft-lock", "an ending", "stays within reach", lost, reach, expect)
        for at, when in enumerate(endings if len(endings) > 1 else ()):
            # Of several that hold at once, the player is shown the first.
            first = Op("and", (when.root, *(Op("not", (other.root,)) for other in endings[:at])))
            shown, late = replace(when, root=first), "can never be reached before another ending."
            yield never("ending", when.source, "can be reached", late, shown, over.root)
    for entry in world.lore.values():
        if entry.until:
            yield never("lore", entry.id, "can be unsealed", "can never be unsealed.", entry.until)
    loops = partial(no_loops, system, budget)
    yield _Claim("loop", "gold and items", "cannot be made without end", "", loops)


def _finding(claim: _Claim, answer: Answer) -> Finding:
    kind, name, expect, otherwise = claim.kind, claim.name, claim.expect, claim.otherwise
    if answer.holds:
        return Finding(kind, name, "proved", claim.says)
    if answer.holds is None:
        endless = ", ".join(sorted(key.rpartition(".")[2] for key in answer.unbounded))
        why = f"{endless} can take too many values; give it a range, or make its source `once`"
        why = why if endless else "the search ran out; raise --states or --seconds"
        return Finding(kind, name, "incomplete", f"is not settled: {why}.")
    if isinstance(answer, Loop):
        name, count = answer.thing, f'player.count("{answer.thing}")'
        otherwise = (
            f"grows {ROUNDS} times over with nothing else changed. "
            "If that is meant, mark the move `endless: true`."
        )
        expect = {"holds": f"{count} < {answer.amount}"}
    elif expect and "can_reach" in expect and not answer.steps:
        otherwise = "can never be reached."
    scenario = None
    if expect:
        steps = [*answer.steps, {"expect": expect}]
        scenario = {"scenario": f"{kind}: {name}", "steps": steps}
    return Finding(kind, name, "counterexample", otherwise, scenario)
