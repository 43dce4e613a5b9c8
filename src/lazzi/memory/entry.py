"""One thing remembered."""

from dataclasses import dataclass
from typing import Literal

# A fact is the game's word and an event the rules'. A claim holds what a player said, true or not.
Kind = Literal["fact", "event", "claim", "speech"]


@dataclass(frozen=True, slots=True)
class Memory:
    id: str
    text: str
    kind: Kind = "fact"
    when: str = ""
    place: str = ""
    # The characters who saw it or were told. None: it is common knowledge.
    witnesses: tuple[str, ...] | None = None
    # How many steps the game had taken.
    step: int = 0
    pinned: bool = False
    # Whether the game gave it to `remember`, out of the player's sight.
    told: bool = False

    @property
    def is_true(self) -> bool:
        return self.kind in ("fact", "event")
