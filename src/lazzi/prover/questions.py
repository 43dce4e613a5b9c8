"""The three things that can be asked of a condition: always, ever, and always within reach."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from lazzi.prover.search import Budget, Search, wander
from lazzi.prover.space import Space
from lazzi.prover.system import System
from lazzi.world.model import Const, Node, Op

# A search this small is tried on the whole of a question before it is taken apart.
GLANCE = 20_000
MARGINS = (4, 32, 256)


@dataclass(frozen=True, slots=True)
class Answer:
    # None: too little was explored to tell.
    holds: bool | None
    # From a new game to where it fails.
    steps: list[dict[str, Any]] = field(default_factory=list)
    # The keys that grow without bound, if that is why it could not tell.
    unbounded: Collection[str] = ()


YES = Answer(True)


class Questions:
    """`most` is the number of states that any one search may hold."""

    def __init__(self, system: System, budget: Budget, most: int) -> None:
        self._system, self._budget, self._most = system, budget, most
        self._glance = min(most, GLANCE)

    def always(self, node: Node) -> Answer:
        return _all([self._never(Op("not", (part,))) for part in _parts(node, "and")])

    def ever(self, node: Node) -> Answer:
        never = self._never(node, self._glance // 10)
        if never.holds is None:
            space = Space(self._system, [node], MARGINS[-1])
            if wander(space, space.test(node)):
                return YES
            parts = _parts(node, "and")
            if len(parts) > 1 and any(self._never(p, self._glance).holds for p in parts):
                return Answer(False)
            never = self._never(node)
        return _negated(never)

    def in_time(self, node: Node, over: Node | None) -> Answer:
        """Whether it can come to hold with the game not `over` before."""
        answer = self.ever(node)
        if not (over and answer.holds):
            return answer

        def ask(space: Space) -> tuple[Search, int | None]:
            search = Search(space, self._budget, self._most, space.test(node), space.test(over))
            return search, search.found

        space = Space(self._system, [node, over], MARGINS[-1])
        if wander(space, space.test(node), space.test(over)):
            return YES
        return _negated(self._ask([node, over], ask))

    def within_reach(self, goal: Node, over: Node | None = None) -> Answer:
        """Until it is reached, or the game is `over`."""
        answer = self._within_reach(goal)
        if not over or answer.holds is None:
            return answer
        if not answer.holds:
            return self._whole(goal, over, self._most)
        # The only way may lead through an ending. The endings may drag in much of the world.
        answer = self._whole(goal, over, self._glance)
        return self.in_time(goal, over) if answer.holds is None else answer

    def _within_reach(self, goal: Node) -> Answer:
        answer = self._whole(goal, None, self._glance)
        if answer.holds is None and len(parts := _parts(goal, "and")) > 1:
            answer = self._by_parts(parts)
        if answer.holds is None and len(parts := _parts(goal, "or")) > 1:
            glancing = Questions(self._system, self._budget, self._glance)
            if any(glancing._within_reach(part).holds for part in parts):
                return YES
        again = answer.holds is None and self._most > self._glance
        return self._whole(goal, None, self._most) if again else answer

    def _by_parts(self, parts: Sequence[Node]) -> Answer:
        """Parts that stay true once they are true can be reached one after another."""
        answers, fickle = [], []
        for part in parts:
            lasts, answer = self._lasting(part)
            if lasts:
                answers.append(answer)
            else:
                fickle.append(part)
        # The rest are reached last, together, and only if that can always be done again.
        if fickle and (
            len(fickle) == len(parts) or not self._lasting(Op("and", (*fickle,)))[1].holds
        ):
            answers.append(Answer(None))
        return _all(answers)

    def _lasting(self, node: Node) -> tuple[bool, Answer]:
        """Whether it stays true once it is, and whether it is within reach of every state."""
        space = Space(self._system, [node], MARGINS[-1])
        search, test = Search(space, self._budget, self._most, edges=True), space.test(node)
        if not search.exhausted:
            return False, Answer(None)
        true = list(map(test, search.states))
        lasts = all(true[after] for before, after in search.edges() if true[before])
        lost = search.cannot_reach(test)
        return lasts, _fails(search, lost[0]) if lost else YES

    def _whole(self, goal: Node, over: Node | None, most: int) -> Answer:
        def ask(space: Space) -> tuple[Search, int | None]:
            reached, ended = space.test(goal), space.test(over or Const(False))
            final = (lambda state: reached(state) or ended(state)) if over else reached
            search = Search(space, self._budget, most, final=final, edges=True)
            lost = () if space.sampled else search.cannot_reach(reached)
            return search, next((at for at in lost if not ended(search.states[at])), None)

        return self._ask([goal, *filter(None, [over])], ask)

    def _never(self, node: Node, most: int | None = None) -> Answer:
        def ask(space: Space) -> tuple[Search, int | None]:
            search = Search(space, self._budget, most or self._most, wanted=space.test(node))
            return search, search.found

        answer = self._ask([node], ask)
        if answer.holds is None and answer.unbounded:
            # What never happens though a number may be anything never happens in play.
            search, found = ask(Space(self._system, [node], MARGINS[0], answer.unbounded))
            return YES if found is None and search.exhausted else answer
        return answer

    def _ask(self, nodes: list[Node], ask: Callable[[Space], tuple[Search, int | None]]) -> Answer:
        unbounded: Collection[str] = ()
        for margin in MARGINS:
            search, failing = ask(space := Space(self._system, nodes, margin))
            if failing is not None:
                return _fails(search, failing)
            if search.exhausted:
                return YES
            unbounded = space.unbounded or unbounded
            if search.cut or space.sampled:
                break
        return Answer(None, unbounded=unbounded)


def _negated(answer: Answer) -> Answer:
    return answer if answer.holds is None else Answer(not answer.holds)


def _fails(search: Search, at: int) -> Answer:
    return Answer(False, search.space.scenario(search.path(at)))


def _all(answers: Sequence[Answer]) -> Answer:
    broken = [answer for answer in answers if answer.holds is False]
    if broken:
        return min(broken, key=lambda answer: len(answer.steps))
    return next((answer for answer in answers if answer.holds is None), YES)


def _parts(node: Node, how: str) -> list[Node]:
    return list(_split(node, how))


def _split(node: Node, how: str) -> Iterator[Node]:
    match node:
        case Op("and" | "or" as name, args) if name == how or len(args) == 1:
            yield from (part for arg in args for part in _split(arg, how))
        case Op("not", (Op("and" | "or" as name, args),)) if name != how:
            yield from (part for arg in args for part in _split(Op("not", (arg,)), how))
        case _:
            yield node
