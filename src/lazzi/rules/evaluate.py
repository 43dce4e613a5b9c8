"""Evaluate a parsed condition or score."""

import operator
from collections.abc import Callable
from typing import Any

from lazzi.world.model import Const, Expression, Node, Read, Value

Lookup = Callable[[str], Value]

_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    # Floats, so that a long product cannot grow without bound.
    "*": lambda a, b: float(a) * b,
    # A rule must always give an answer.
    "/": lambda a, b: a / b if b else 0,
}


def evaluate(node: Node, get: Lookup) -> Any:
    if isinstance(node, Read):
        return get(node.key)
    if isinstance(node, Const):
        return node.value
    if binary := _BINARY.get(node.name):
        return binary(evaluate(node.args[0], get), evaluate(node.args[1], get))
    if node.name == "not":
        return not evaluate(node.args[0], get)
    return {"and": all, "or": any, "sum": sum}[node.name](evaluate(a, get) for a in node.args)  # type: ignore[operator]


def holds(condition: Expression | None, get: Lookup) -> bool:
    return condition is None or bool(evaluate(condition.root, get))
