"""What the rules decided, and why."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lazzi.rules.state import Change
from lazzi.world.model import TALK, Emit, Outcome, Value, Wording, spell

# In place of a rule's id, where the game and not the rules decided.
SAID, HEARD = "say", "heard"


def emitted(changes: Iterable[Change]) -> list[Emit]:
    return [change for change in changes if isinstance(change, Emit)]


@dataclass(frozen=True, slots=True)
class Rolled:
    die: int
    total: int
    against: float

    @property
    def passed(self) -> bool:
        return self.total >= self.against


@dataclass(frozen=True, slots=True)
class Step:
    """One rule that was tried."""

    rule: str
    when: str
    values: tuple[tuple[str, Value], ...]
    applies: bool
    score: float | None = None
    lacking: str = ""  # What somebody would have had to hand over, and had not.

    def __str__(self) -> str:
        values = ", ".join(f"{name} = {spell(value)}" for name, value in self.values)
        parts = [f"{self.rule}: {self.when or 'always'}", f"[{values}]" if values else ""]
        parts.append("-> applies" if self.applies else f"-> no {self.lacking}".rstrip())
        parts.append("" if self.score is None else f"with score {self.score:g}")
        return " ".join(filter(None, parts))


@dataclass(frozen=True, slots=True)
class Verdict:
    npc: str
    move: str
    outcome: Outcome
    changes: tuple[Change, ...] = ()
    rule: str = ""
    roll: Rolled | None = None
    trace: tuple[Step, ...] = ()
    wording: Wording = field(default=Wording(), compare=False, repr=False)

    @property
    def small_talk(self) -> bool:
        """Whether nothing was asked of the character, and nothing decided."""
        return self.move == TALK and self.rule not in (SAID, HEARD)

    @property
    def emitted(self) -> list[Emit]:
        """The commands for the game, each with a `name` and `arguments`."""
        return emitted(self.changes)

    def explain(self) -> str:
        """The trace, for an author. It may name sealed things, so keep it from players."""
        roll = self.roll
        rows = [f"rolled {roll.die}, total {roll.total} against {roll.against:g}"] if roll else []
        return "\n".join([*rows, *map(str, self.trace), f"{self.outcome} by {self.rule}"])
