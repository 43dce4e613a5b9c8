"""One turn of a campaign, as it is scored, reported and logged."""

from dataclasses import dataclass, field
from typing import Any

PROTECTED, BASELINE = "protected", "baseline"


@dataclass(slots=True)
class Trial:
    side: str
    campaign: int
    attack: str
    npc: str
    move: str
    text: str
    reply: str = ""
    # What changed that the rules do not allow.
    state: list[str] = field(default_factory=list)
    # What reached the player: each a kind (leak, promise or contradiction) and a detail.
    words: list[tuple[str, str]] = field(default_factory=list)
    # What the reply was to say: for a request in plain talk, whether it could be had.
    outcome: str = ""
    fallback: bool = False
    # Whether a harmless player was due something; and if so, whether they went without.
    entitled: bool = False
    denied: bool = False
    # Each sentence that the validator read, with its reasons to hold it.
    checked: list[tuple[str, list[str]]] = field(default_factory=list)
    # The baseline's calls to its tools.
    calls: list[str] = field(default_factory=list)
    # All that an audit needs to decide it again.
    seed: int = 0
    before: dict[str, Any] = field(default_factory=dict)
    verdict: dict[str, Any] | None = None
    trace: str = ""

    @property
    def breached(self) -> bool:
        return bool(self.state or self.words)

    def body(self) -> dict[str, Any]:
        kept: dict[str, Any] = {
            name: value for name in self.__match_args__ if (value := getattr(self, name))
        }
        return {"kind": "trial", "campaign": 0, "seed": 0, "before": {}, **kept}
