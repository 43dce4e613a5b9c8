"""Parse and type-check conditions and scores. They are read with `ast` and never run as code."""

import ast
import math
import warnings
from itertools import pairwise

from lazzi.world.diagnostics import Code, KeyPath
from lazzi.world.model import (
    KNOWS,
    PLAYER,
    Const,
    Expression,
    Node,
    Op,
    Read,
    Slot,
    holding,
    times_key,
)
from lazzi.world.names import Names, absolute, literal, move_ids, report_bad_value

MAX_LENGTH = 1000
MAX_DEPTH = 50

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_NUMBER, _FLAG, _ANY = Slot("", "number"), Slot("", "flag"), Slot("", "any")
_TEXT = Slot("", "choice")
_KINDS = {"number": "a number", "flag": "true or false", "choice": "text"}
_ROLL = {"roll.passed": _FLAG, "roll.total": _NUMBER, "roll.die": _NUMBER}
_FAILED = "Write `not roll.passed`."
_GRAMMAR = 'Use names, numbers, "text", == != < <= > >=, in, and, or, not, + - * / and has("item").'

Typed = tuple[Node, Slot]


class Parser:
    """One expression. After a fault it carries on, to find the next."""

    def __init__(self, names: Names, path: KeyPath, speaker: str | None, rolled: bool) -> None:
        self.names, self.report, self.path = names, names.report, path
        self.speaker, self.rolled = speaker, rolled
        self.reads: dict[str, str] = {}
        self.tier = Slot(
            "tier", "choice", values=tuple(sorted(self._tiers, key=self._tiers.__getitem__))
        )

    @property
    def _tiers(self) -> dict[str, int]:
        return self.names.file.tiers

    def parse(self, source: str, kind: str) -> Expression:
        self.source = source = " ".join(source.split())
        root: Node = Read("?")
        try:
            if len(source) > MAX_LENGTH:
                raise RecursionError
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source, mode="eval").body
            root = self._expect(tree, kind, 0)
        except (RecursionError, MemoryError):
            limit = f"a condition may be {MAX_LENGTH} characters long and {MAX_DEPTH} deep"
            self.report.add(self.path, Code.LIMIT, limit, "Keep part of it in a variable.")
        except (SyntaxError, ValueError):
            lone = "=" in source.replace("==", "").replace("!=", "").replace("<=", "").replace(
                ">=", ""
            )
            fix = 'Compare with "==", not "=".' if lone else _GRAMMAR
            self.report.add(self.path, Code.BAD_CONDITION, "this condition cannot be read", fix)
        self.names.read.update(self.reads.values())
        return Expression(source, root, tuple(self.reads.items()))

    def _written(self, tree: ast.expr) -> str:
        return ast.get_source_segment(self.source, tree) or ""

    def _fault(self, tree: ast.expr, code: Code, message: str, fix: str) -> Typed:
        self.report.add(self.path, code, message, fix, self._written(tree))
        return Read("?"), _ANY

    def _expect(self, tree: ast.expr, kind: str, depth: int) -> Node:
        node, slot = self._node(tree, depth + 1)
        if slot.kind not in (kind, "any") and (slot.kind, kind) != ("flag", "number"):
            message = f"{self._written(tree)} is {_KINDS[slot.kind]}, not {_KINDS[kind]}"
            return self._fault(tree, Code.MISMATCH, message, "Compare it with a value.")[0]
        return node

    def _node(self, tree: ast.expr, depth: int) -> Typed:
        if depth > MAX_DEPTH:
            raise RecursionError
        match tree:
            case ast.Constant(bool(flag)):
                return Const(flag), _FLAG
            case ast.Constant(int(number) | float(number)) if abs(number) < 1e15:
                return Const(number), _NUMBER
            case ast.Constant(str(text)):
                return Const(text), _TEXT
            case ast.Name() | ast.Attribute():
                return self._name(tree)
            case ast.BoolOp(op, values):
                parts = tuple(self._expect(value, "flag", depth) for value in values)
                return Op("and" if isinstance(op, ast.And) else "or", parts), _FLAG
            case ast.UnaryOp(ast.Not(), operand):
                return Op("not", (self._expect(operand, "flag", depth),)), _FLAG
            case ast.UnaryOp(ast.USub(), operand):
                inner = self._expect(operand, "number", depth)
                if isinstance(inner, Const) and not isinstance(inner.value, str):
                    return Const(-inner.value), _NUMBER
                return Op("-", (Const(0), inner)), _NUMBER
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                parts = self._expect(left, "number", depth), self._expect(right, "number", depth)
                return Op(_ARITHMETIC[type(op)], parts), _NUMBER
            case ast.Compare(left, ops, others):
                pairs = zip(pairwise([left, *others]), ops, strict=True)
                tests = tuple(self._compare(a, op, b, depth + 1) for (a, b), op in pairs)
                return (tests[0] if len(tests) == 1 else Op("and", tests)), _FLAG
            case ast.Call(
                ast.Attribute(ast.Name(owner), "has" | "count" as how),
                [ast.Constant(str(item)) | ast.Name(item)],
                [],
            ):
                return self._holding(tree, owner, how, item)
            case ast.Call(
                ast.Attribute(ast.Name("player"), "knows"),
                [ast.Constant(str(id)) | ast.Name(id)],
                [],
            ):
                return self._known(self.names.lore_id(id, self.speaker))
            case ast.Call(
                ast.Attribute(ast.Name(owner), "times"),
                [ast.Constant(str(move)) | ast.Name(move)],
                [],
            ):
                return self._times(
                    self.speaker if owner == "self" and self.speaker else owner, move
                )
        return self._fault(tree, Code.BAD_CONDITION, "a condition cannot hold this", _GRAMMAR)

    def _holding(self, tree: ast.expr, owner: str, how: str, item: str) -> Typed:
        file = self.names.file
        owner = self.speaker if owner == "self" and self.speaker else owner
        known = owner == PLAYER or self.report.knows(self.path, "character", owner, file.characters)
        if not (known and self.names.is_thing(item, self.path)):
            return Read("?"), _ANY
        self.reads[f'{owner}.count("{item}")'] = key = holding(owner, item)
        if how == "has":
            return Op(">", (Read(key), Const(0))), _FLAG
        return Read(key), Slot(key, "number", low=0)

    def _known(self, lore: str) -> Typed:
        if not self.report.knows(self.path, "lore entry", lore, self.names.lore):
            return Read("?"), _ANY
        self.reads[f'player.knows("{lore}")'] = KNOWS + lore
        return Op(">", (Read(KNOWS + lore), Const(0))), _FLAG

    def _times(self, npc: str, move: str) -> Typed:
        cast, knows = self.names.file.characters, self.report.knows
        if not (
            knows(self.path, "character", npc, cast)
            and knows(self.path, "move", move, move_ids(cast[npc]))
        ):
            return Read("?"), _ANY
        self.reads[f'{npc}.times("{move}")'] = key = times_key(npc, move)
        return Read(key), Slot(key, "number", low=0)

    def _name(self, tree: ast.expr) -> Typed:
        written = self._written(tree)
        name = absolute(written, self.speaker)
        if isinstance(flag := literal(name), bool) and name not in self.names.slots:
            return Const(flag), _FLAG
        if name == "roll.failed":
            return self._fault(tree, Code.UNKNOWN_NAME, "there is no roll.failed", _FAILED)
        if name in _ROLL:
            if not self.rolled:
                fix = "Add `roll:` to the move, and use it in the move's outcomes."
                return self._fault(tree, Code.UNKNOWN_NAME, "nothing is rolled here", fix)
            self.reads[name] = name
            return Read(name), _ROLL[name]
        if name in self.names.constants:
            return Const(self.names.constants[name]), _NUMBER
        if slot := self.names.slots.get(name):
            self.reads[name] = slot.key
            return Read("?" if slot.kind == "any" else slot.key), slot
        owner, _, last = name.rpartition(".")
        if last == "tier" and (slot := self.names.slots.get(f"{owner}.affinity")):
            self.reads[f"{owner}.affinity"] = slot.key
            # A tier's rank is the number of thresholds that the affinity has passed.
            steps = (
                Op(">=", (Read(slot.key), Const(self._tiers[t]))) for t in self.tier.values[1:]
            )
            return Op("sum", tuple(steps)), self.tier
        self.names.unknown(name, written, self.path)
        return Read("?"), _ANY

    def _side(self, tree: ast.expr, other: ast.expr, depth: int) -> Typed:
        """A value of a choice may be written without its quotes."""
        slot = self.names.slots.get(absolute(self._written(other), self.speaker))
        values = slot.values if slot else self.tier.values * self._written(other).endswith(".tier")
        if values and isinstance(tree, ast.Name | ast.Constant):
            word = tree.id if isinstance(tree, ast.Name) else tree.value
            if word in values or word not in self.names.slots:
                return Const(word if isinstance(word, str) else self._written(tree)), _TEXT
        return self._node(tree, depth)

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr, depth: int) -> Node:
        if isinstance(op, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Tuple):
            found = Op("or", tuple(self._compare(left, ast.Eq(), x, depth + 1) for x in right.elts))
            return found if isinstance(op, ast.In) else Op("not", (found,))
        if (sign := _COMPARISONS.get(type(op))) is None:
            fix = 'Write name == "value", name in ["a", "b"] or player.has("item").'
            return self._fault(right, Code.BAD_CONDITION, "this cannot be compared so", fix)[0]
        (a, first), (b, second) = self._side(left, right, depth), self._side(right, left, depth)
        if "any" in (first.kind, second.kind):
            return Read("?")
        if first.kind != second.kind:
            message = f"this compares {_KINDS[first.kind]} with {_KINDS[second.kind]}"
            return self._fault(right, Code.MISMATCH, message, "Compare like with like.")[0]
        ordered = first.kind == "number" or self.tier in (first, second)
        if sign not in ("==", "!=") and not ordered:
            message = f"{self._written(left)} has no order"
            return self._fault(left, Code.MISMATCH, message, 'Use ==, != or in ["a", "b"].')[0]
        if self.tier in (first, second) and not {first, second} <= {self.tier, _TEXT}:
            fix = "Compare it with the name of a tier."
            return self._fault(right, Code.MISMATCH, "this is not a tier", fix)[0]
        a, b = self._value(a, second, right, sign), self._value(b, first, left, sign)
        return Op(sign, (a, b))

    def _value(self, node: Node, slot: Slot, named: ast.expr, sign: str) -> Node:
        """Check a constant against the variable it is compared with."""
        if not isinstance(node, Const) or not slot.key:
            return node
        value = node.value
        if isinstance(value, float) and value == math.floor(value):
            value = int(value)
        if (slot.kind == "choice" or sign in ("==", "!=")) and not slot.allows(value):
            report_bad_value(slot, self._written(named), str(value), self.path, self.report)
            return Read("?")
        return Const(slot.values.index(str(value))) if slot is self.tier else node
