"""A loaded world: frozen, typed, its conditions parsed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

if TYPE_CHECKING:
    from lazzi.world.campaign import Campaign

T = TypeVar("T")
Value = bool | int | float | str

PLAYER = "player"
GOLD = "gold"
TALK = "talk"
# The owner with no end of anything: where a game event's rewards come from.
NOBODY = "world"
APPROACH = "approach"
NAME, GENDER = "player.name", "player.gender"
# What lazzi counts for itself: rolls, visits, moves made and outcomes spent.
TALLIES = ("player.tries.", "player.visits.", "player.times.", "player.once.")
KNOWS = "player.knows."


def holding(owner: str, thing: str) -> str:
    """The state key that counts an owner's gold or one of their items."""
    return f"{owner}.has.{thing}"


def price_key(seller: str, item: str) -> str:
    return f"{seller}.price.{item}"


def state_key(npc: str) -> str:
    return f"{npc}.state"


def visits_key(npc: str) -> str:
    return f"player.visits.{npc}"


def times_key(npc: str, move: str) -> str:
    return f"player.times.{npc}.{move}"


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


class Line(str):
    """An authored line, with what a voice actor and an animator need to know of it."""

    id: str = ""
    emotion: str = ""

    def like(self, text: str, id: str | None = None) -> "Line":
        """Other words with the same tags."""
        line = Line(text)
        line.id, line.emotion = self.id if id is None else id, self.emotion
        return line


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


def compare(name: str, key: str, sign: str, value: Value) -> Expression:
    root = Op(sign, (Read(key), Const(value)))
    return Expression(f"{name} {sign} {spell(value)}", root, ((name, key),))


def joined(how: Literal["and", "or"], first: Expression | None, second: Expression) -> Expression:
    if first is None:
        return second
    root = Op(how, (first.root, second.root))
    return Expression(f"({first.source}) {how} {second.source}", root, first.reads + second.reads)


def negated(condition: Expression) -> Expression:
    return Expression(f"not ({condition.source})", Op("not", (condition.root,)), condition.reads)


@dataclass(frozen=True, slots=True)
class Slot:
    """One typed value in the state. Keys that begin "player." are in the player's scope."""

    key: str
    kind: Literal["number", "flag", "choice", "any"]
    start: Value = 0
    low: int | None = None
    high: int | None = None
    values: tuple[str, ...] = ()
    # The state key of a maximum that play can move, within `high`.
    cap: str = ""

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
    # The cover is false, and the one character in `known_by` says it as if it were true.
    lie: bool = False
    # They believe it, too.
    mistaken: bool = False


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


@dataclass(frozen=True, slots=True)
class Emit:
    """A command for the game. It changes nothing in lazzi."""

    name: str
    arguments: Mapping[str, Value] = field(default_factory=dict, hash=False)


Effect = Assign | Add | Transfer | Pay | Emit


@dataclass(frozen=True, slots=True)
class Wording:
    """How a verdict is to be put into words. Texts may hold {placeholders}."""

    intent: Text = NO_TEXT
    lines: Lines = NO_LINES
    tone: Text = NO_TEXT
    mention: str | None = None
    # Names the built-in wording in the language files, which fills in for what is unwritten.
    stock: str = ""
    # The lines are spoken as written, and no model is asked.
    verbatim: bool = False
    # Lore that the reply must say.
    tells: tuple[str, ...] = ()
    emotion: str = ""
    once: bool = False


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    outcome: Outcome
    wording: Wording
    when: Expression | None = None
    score: Expression | None = None
    effects: tuple[Effect, ...] = ()
    # Where the author wrote it; empty if it is built in.
    path: tuple[str | int, ...] = ()


@dataclass(frozen=True, slots=True)
class Bark:
    """When a character speaks first. After that they keep quiet for both `seconds` and `turns`."""

    on: frozenset[str]
    seconds: float
    turns: int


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
    # Examples of what a player says to make this move without picking it.
    spoken: Lines = NO_LINES
    keywords: Lines = NO_LINES
    # A tone's name. The language files have examples of the common ones.
    tone: str = ""
    hidden: bool = False
    # Speaking of it only gets an offer, which the player must take up.
    confirm: bool = False
    # The character makes this move, not the player.
    bark: Bark | None = None
    # The prover is not to call it a loop.
    endless: bool = False

    @property
    def is_spoken(self) -> bool:
        return bool(self.spoken.default or self.tone)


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
    emotion: str = ""
    examples: Lines = NO_LINES
    # As written. `portrait_file` finds it.
    portrait: str = ""


@dataclass(frozen=True, slots=True)
class Group:
    """A scene: while `when` holds, its cast hear all that is said to any of them."""

    id: str
    name: Text
    cast: tuple[str, ...]
    when: Expression | None
    # Who answers what is said to nobody in particular: the first whose condition holds.
    answers: tuple[tuple[Expression | None, str], ...]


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
    long_replies: bool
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
    groups: Mapping[str, Group]
    actions: bool
    emotions: tuple[str, ...]
    player_name: Text
    invariants: Mapping[str, Expression]
    goals: Mapping[str, Expression]
    campaign: "Campaign | None"
    # The state keys that `set` may write. None: the world does not say, and it may write any.
    game_owns: frozenset[str] | None
    slots: Mapping[str, Slot]
    # The state key behind each name that an author may write.
    keys: Mapping[str, str]
    # The visits and moves that something reads. No others are counted.
    counted: frozenset[str]
    # Every state key's first value. Keys that are absent count as 0.
    opening: Mapping[str, Value]
    # The files' data as JSON, and its hash. Comments and layout change neither.
    source: str = field(repr=False)
    version: str
    # Where its files are, if it was read from any.
    folder: Path | None = None

    def emotion_of(self, npc: str) -> str:
        """For a line that has none of its own."""
        return self.characters[npc].emotion or next(iter(self.emotions), "neutral")
