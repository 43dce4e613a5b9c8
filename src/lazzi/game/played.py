"""A turn as the save remembers it."""

from dataclasses import dataclass, field
from typing import Any

from lazzi.game.turn import Sentence, speech_in
from lazzi.narration.brief import Brief
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict

# No prompt looks further back than this many turns with one character.
RECENT = 16


@dataclass(slots=True, eq=False)
class Played:
    id: str
    verdict: Verdict
    text: str | None
    before: State
    version: str
    locale: str
    suggest: str | None
    offered: bool
    # What was sent, before the rules picked a speaker or the text a move. A repeat must match it.
    sent: tuple[str, ...]
    # Who else heard it.
    present: tuple[str, ...] = ()
    # How many turns the speaker had spoken or heard before.
    place: int = 0
    # For `say`: what the game asked for, as JSON.
    order: str | None = None
    segments: list[Sentence] = field(default_factory=list)
    done: bool = False
    undone: bool = False
    barks: list["Played"] = field(default_factory=list)
    # The turn that this one words again; and the turns that word this one again.
    of: "Played | None" = None
    takes: list["Played"] = field(default_factory=list)
    # What the model was told. Kept so that later prompts extend this one; never stored.
    told: Brief | None = None
    # For a game master's turn: what was proposed and trimmed; and what followed the narration.
    tale: dict[str, Any] = field(default_factory=dict)
    aside: dict[str, Any] = field(default_factory=dict)

    @property
    def words(self) -> list[Sentence]:
        """As last told."""
        return next(
            (take.segments for take in reversed(self.takes) if take.segments), self.segments
        )

    @property
    def earlier_takes(self) -> list[list[Sentence]]:
        """The words that this one is to differ from."""
        first = self.of
        return (
            [take.segments for take in (first, *first.takes) if take is not self] if first else []
        )

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return speech_in(self.words)


@dataclass(frozen=True, slots=True)
class Past:
    """The turns that one character spoke or heard: how many, and the last of them."""

    count: int = 0
    recent: tuple[Played, ...] = ()

    def between(self, start: int, end: int) -> tuple[Played, ...]:
        lost = self.count - len(self.recent)
        return self.recent[max(0, start - lost) : max(0, end - lost)]
