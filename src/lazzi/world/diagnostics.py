"""Problems in a world, each with its place, a stable code and a fix."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rapidfuzz import fuzz, process

from lazzi.errors import LazziError

KeyPath = tuple[str | int, ...]


class Code(StrEnum):
    UNREADABLE = "LZ001"
    SYNTAX = "LZ002"
    LIMIT = "LZ003"
    DUPLICATE = "LZ004"
    UNKNOWN_KEY = "LZ005"
    WRONG_TYPE = "LZ006"
    MISSING = "LZ007"
    BAD_ID = "LZ008"
    UNKNOWN_NAME = "LZ010"
    BAD_CONDITION = "LZ011"
    MISMATCH = "LZ012"
    CONFLICT = "LZ013"
    BAD_VALUE = "LZ014"
    UNREACHABLE = "LZ020"
    LEAK = "LZ021"


@dataclass(frozen=True, slots=True, order=True)
class Span:
    file: str
    line: int = 1
    column: int = 1
    width: int = 1
    source: str = ""

    def narrow(self, part: str) -> "Span":
        at = self.source.find(part, self.column - 1) if part else -1
        return self if at < 0 else replace(self, column=at + 1, width=len(part))


@dataclass(frozen=True, slots=True, order=True)
class Diagnostic:
    span: Span
    code: Code
    message: str
    fix: str

    def __str__(self) -> str:
        at = self.span
        rows = [f"{at.file}:{at.line}:{at.column}: error {self.code}: {self.message}"]
        if at.source:
            skip = max(0, at.column - 100)
            shown = at.source[skip : skip + 160].replace("\t", " ")
            gutter = f"  {at.line} | "
            carets = " " * (at.column - 1 - skip) + "^" * max(1, min(at.width, 60))
            rows += ["", gutter + shown, "| ".rjust(len(gutter)) + carets]
        return "\n".join([*rows, f"  {self.fix}"])


class WorldError(LazziError):
    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(sorted(set(diagnostics)))
        super().__init__("\n\n".join(map(str, self.diagnostics)))


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "") -> str:
    names = list(known)
    near = process.extractOne(name, names, scorer=fuzz.ratio, processor=str.lower, score_cutoff=65)
    if near:
        return f'Did you mean "{near[0]}"?'
    listed = ", ".join(names[:20]) + (", …" if len(names) > 20 else "")
    return f"{f'Choose from: {listed}.' if names else ''} {otherwise}".strip()


def fold(path: KeyPath) -> KeyPath:
    return tuple(step.casefold() if isinstance(step, str) else step for step in path)


@dataclass
class Report:
    """Collects diagnostics, and knows where in the files each key and value stands."""

    top: Span
    keys: dict[KeyPath, Span] = field(default_factory=dict)
    values: dict[KeyPath, Span] = field(default_factory=dict)
    found: list[Diagnostic] = field(default_factory=list)
    # Parts with a malformed child. What then seems missing from them is not reported again.
    damaged: set[KeyPath] = field(default_factory=set)

    # For each part of a character that comes from a template, where it is written.
    origins: dict[KeyPath, KeyPath] = field(default_factory=dict)

    def _written(self, path: KeyPath) -> KeyPath:
        path = fold(path)
        for length in (4, 3):
            if origin := self.origins.get(path[:length]):
                return fold(origin) + path[len(origin) :]
        return path

    def span(self, path: KeyPath) -> Span:
        path = self._written(path)
        while path and path not in self.values and path not in self.keys:
            # One value may be written where a list of them is allowed.
            shorter = [path[:at] + path[at + 1 :] for at, step in enumerate(path) if step == 0]
            path = next((other for other in shorter if other in self.values), path[:-1])
        return self.values.get(path) or self.keys.get(path) or self.top

    def holds_key(self, path: KeyPath) -> bool:
        return self._written(path) in self.keys

    def add(self, path: KeyPath, code: Code, message: str, fix: str, part: str = "") -> None:
        if code is not Code.MISSING or path not in self.damaged:
            self.found.append(Diagnostic(self.span(path).narrow(part), code, message, fix))

    def add_at_key(self, path: KeyPath, code: Code, message: str, fix: str) -> None:
        span = self.keys.get(self._written(path)) or self.span(path)
        self.found.append(Diagnostic(span, code, message, fix))

    def knows(self, path: KeyPath, kind: str, name: str, known: Iterable[str]) -> bool:
        """Whether `name` is declared. If not, that is reported."""
        if name in known:
            return True
        fix = did_you_mean(name, known, f"Declare the {kind} first.")
        self.add(path, Code.UNKNOWN_NAME, f'there is no {kind} "{name}"', fix, name)
        return False
