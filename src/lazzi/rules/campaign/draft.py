"""A turn's changes while they are being worked out, with the scene's budgets."""

from dataclasses import dataclass
from typing import Literal

from lazzi.rules.campaign.tale import Tale
from lazzi.rules.state import Change
from lazzi.world.campaign import SPENT
from lazzi.world.model import NOBODY, PLAYER, Assign, Transfer, Value

Why = Literal[
    "unknown",
    "label",
    "budget",
    "bound",
    "armour",
    "lacking",
    "unpaid",
    "authored",
    "no_road",
    "barred",
    "dead",
    "absent",
    "no_rest",
    "full",
    "held",
    "down",
]


@dataclass(frozen=True, slots=True)
class Note:
    """Why a proposed change was refused, or made smaller."""

    type: str
    name: str
    why: Why
    asked: int | None = None
    given: int = 0
    # If so, the story that was written for it is not the one that happened.
    refused: bool = True

    def __str__(self) -> str:
        asked = "" if self.asked is None else f" {self.asked:+}"
        result = "refused" if self.refused else f"cut to {self.given:+}"
        result = "not kept" if self.asked is None and not self.refused else result
        return f"{self.type} {self.name}{asked}: {result} ({self.why})"


class Draft:
    def __init__(self, tale: Tale) -> None:
        self.tale = self.before = tale
        self.changes: list[Change] = []
        self.notes: list[Note] = []

    def put(self, key: str, value: Value) -> None:
        if self.tale.state.get(key) != value:
            self._apply(Assign(key, value))

    def add(self, key: str, amount: int) -> None:
        self.put(key, self.tale.number(key) + amount)

    def hand(self, thing: str, amount: int) -> None:
        """To the hero, or below zero from them."""
        if amount:
            source, target = (NOBODY, PLAYER) if amount > 0 else (PLAYER, NOBODY)
            self._apply(Transfer(thing, abs(amount), source, target))

    def spend(self, what: str, budget: int, asked: int) -> int:
        """As much of `asked` as the scene has left."""
        given = max(0, min(asked, left(self.tale, what, budget)))
        self.add(SPENT + what, given)
        return given

    def refuse(self, type: str, name: str, why: Why, asked: int | None = None) -> None:
        self.notes.append(Note(type, name, why, asked))

    def trim(self, type: str, name: str, why: Why, asked: int, given: int) -> None:
        if asked != given:
            self.notes.append(Note(type, name, why, asked, given, refused=not given))

    def take_over(self, other: "Draft") -> None:
        """`other` began where this one stands."""
        self.tale = other.tale
        self.changes += other.changes
        self.notes += other.notes

    def _apply(self, change: Change) -> None:
        self.changes.append(change)
        self.tale = Tale(self.tale.world, self.tale.state.after([change]))


def left(tale: Tale, what: str, budget: int) -> int:
    return max(0, budget - tale.number(SPENT + what))
