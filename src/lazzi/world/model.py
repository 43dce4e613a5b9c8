"""A loaded world: frozen, typed, its conditions parsed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, Literal, TypeVar

T = TypeVar("T")
Value = bool | int | float | str

PLAYER = "player"
GOLD = "gold"
TALK = "talk"
# The owner with no end of anything: where a game event's rewards come from.
NOBODY = "world"


def holding(owner: str, thing: str) -> str:
    """The state key that counts an owner's gold or one of their items."""
    return f"{owner}.has.{thing}"


def price_key(seller: str, item: str) -> str:
    return f"{seller}.price.{item}"


def state_key(npc: str) -> str:
    return f"{npc}.state"


class Outcome(StrEnum):
    ACCEPT = "accept"
    REFUSE = "refuse"
    TALK = "talk"
    # Willing, but nothing has changed hands. Only ever worded, never logged.
    OFFER = "offer"


@dataclass(frozen=True, slots=True)
class Local(Generic[T]):
    """Something an author wrote, in each language they wrote it in."""

    by_locale: Mapping[str, T]
    # The world's first language, or else any; empty if nothing was written.
    default: T

    def get(self, locale: str) -> T:
        return self.by_locale.get(locale, self.default)


Text = Local[str]
Lines = Local[tuple[str, ...]]
NO_TEXT: Text = Local({}, "")
NO_LINES: Lines = Local({}, ())


@dataclass(frozen=True, slots=True)
class Const:
    value: Value


@dataclass(frozen=True, slots=True)
class Read:
    key: str


@dataclass(frozen=True, slots=True)
class Op:
    name: str
    args: tuple["Node", ...]


Node = Const | Read | Op


@dataclass(frozen=True, slots=True)
class Expression:
    source: str
    root: Node
    # Each name in the source, with the state key it reads.
    reads: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Slot:
    """One typed value in the state. Keys that begin "player." are in the player's scope."""

    key: str
    kind: Literal["number", "flag", "choice", "any"]
    start: Value = 0
    low: int | None = None
    high: int | None = None
    values: tuple[str, ...] = ()

    def allows(self, value: Value) -> bool:
        if self.kind == "number":
            return type(value) is int and value == self.clamp(value)
        if self.kind == "flag":
            return isinstance(value, bool)
        return self.kind == "any" or value in self.values

    def clamp(self, number: int) -> int:
        number = number if self.low is None else max(self.low, number)
        return number if self.high is None else min(self.high, number)

    def describe(self) -> str:
        if self.kind == "choice":
            return " or ".join(f'"{value}"' for value in self.values)
        if self.kind == "flag":
            return "true or false"
        low = "" if self.low is None else f" from {self.low}"
        return f"a whole number{low}" + ("" if self.high is None else f" up to {self.high}")


@dataclass(frozen=True, slots=True)
class Variable:
    id: str
    slot: Slot
    hidden: bool
    # Both are keyed by the value as `spell` writes it.
    facts: Mapping[str, Text]
    names: Mapping[str, Lines]


def spell(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True, slots=True)
class Thing:
    """A place, an item or the currency."""

    id: str
    name: Text
    aliases: Lines
    about: Text


@dataclass(frozen=True, slots=True)
class Fact:
    when: Expression | None
    say: Text


@dataclass(frozen=True, slots=True)
class Lore:
    id: str
    text: Text
    topics: Lines
    known_by: frozenset[str]  # Empty: everyone.
    links: tuple[str, ...]
    sealed: bool  # With no `until`, for good.
    until: Expression | None
    words: Lines
    cover: Text


@dataclass(frozen=True, slots=True)
class Assign:
    key: str
    value: Value


@dataclass(frozen=True, slots=True)
class Add:
    slot: Slot
    amount: int


@dataclass(frozen=True, slots=True)
class Transfer:
    thing: str
    amount: int
    source: str
    target: str


@dataclass(frozen=True, slots=True)
class Pay:
    """The player pays what the seller asks for an item now."""

    seller: str
    item: str


Effect = Assign | Add | Transfer | Pay


@dataclass(frozen=True, slots=True)
class Wording:
    """How a verdict is to be put into words. Texts may hold {placeholders}."""

    intent: Text = NO_TEXT
    lines: Lines = NO_LINES
    tone: Text = NO_TEXT
    mention: str | None = None
    # Names the built-in wording in the language files, which fills in for what is unwritten.
    stock: str = ""


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    outcome: Outcome
    wording: Wording
    when: Expression | None = None
    score: Expression | None = None
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Roll:
    die: int
    stat: str | None  # A state key.
    against: Expression


@dataclass(frozen=True, slots=True)
class Move:
    id: str
    label: Text
    phrases: Lines
    rules: tuple[Rule, ...]
    when: Expression | None = None
    roll: Roll | None = None
    buy: str | None = None


@dataclass(frozen=True, slots=True)
class Transition:
    npc: str
    on: frozenset[str]
    sources: frozenset[str]  # Empty: from any state.
    outcome: Outcome | None
    when: Expression | None
    to: str


@dataclass(frozen=True, slots=True)
class Character:
    id: str
    name: Text
    aliases: Lines
    persona: Text
    voice: Text
    at: str | None
    sells: tuple[str, ...]  # Prices are in the state, under `price_key`.
    states: Mapping[str, Text]
    transitions: tuple[Transition, ...]
    lines: Lines
    moves: Mapping[str, Move]


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    when: Expression | None
    effects: tuple[Effect, ...]
    transitions: tuple[Transition, ...]


@dataclass(frozen=True, slots=True)
class Content:
    enabled: bool
    block: Lines
    allow: Lines


@dataclass(frozen=True, slots=True, eq=False)
class World:
    title: Text
    intro: Text
    setting: Text
    locales: tuple[str, ...]
    canon: Literal["strict", "open"]
    openers: bool
    content: Content
    currency: Thing  # An empty name stands for each language's word for gold.
    variables: Mapping[str, Variable]
    stats: Mapping[str, Slot]
    facts: tuple[Fact, ...]
    places: Mapping[str, Thing]
    items: Mapping[str, Thing]
    lore: Mapping[str, Lore]
    characters: Mapping[str, Character]
    events: Mapping[str, Event]
    endings: tuple[Fact, ...]
    slots: Mapping[str, Slot]
    # Every state key's first value. Keys that are absent count as 0.
    opening: Mapping[str, Value]
    # The files' data as JSON, and its hash. Comments and layout change neither.
    source: str = field(repr=False)
    version: str
