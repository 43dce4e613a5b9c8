"""The values at which a condition's answer can change."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from itertools import product

from lazzi.rules.evaluate import evaluate
from lazzi.world.model import Const, Node, Op, Read, Value

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
MOST_MARKS = 2000


def keys_of(node: Node) -> set[str]:
    if isinstance(node, Op):
        return set().union(*map(keys_of, node.args))
    return {node.key} if isinstance(node, Read) else set()


class Marks:
    """A number that is only ever compared with known values matters only near them.

    Any other that is read is tangled. `values` gives all that a key can be, if that is known.
    """

    def __init__(self, values: Callable[[str], Collection[Value] | None] = lambda _: None) -> None:
        self.of: dict[str, set[float]] = defaultdict(set)
        self.tangled: set[str] = set()
        self._values = values

    def survey(self, node: Node) -> None:
        if isinstance(node, Const):
            return
        if isinstance(node, Read):
            self.of.setdefault(node.key, set())
            self.tangled.add(node.key)
            return
        if node.name not in _COMPARISONS:
            for argument in node.args:
                self.survey(argument)
            return
        for one, other in (node.args, node.args[::-1]):
            if isinstance(one, Read) and (results := self._results(other)) is not None:
                self.of[one.key].update(results)
            else:
                self.survey(one)

    def _results(self, node: Node) -> list[float] | None:
        keys = sorted(keys_of(node))
        domains = [domain for key in keys if (domain := self._values(key)) is not None]
        if len(domains) < len(keys) or math.prod(map(len, domains)) > MOST_MARKS:
            return None
        states = (dict(zip(keys, values, strict=True)) for values in product(*domains))
        results = (evaluate(node, state.__getitem__) for state in states)
        return [value for value in results if not isinstance(value, str) and math.isfinite(value)]
