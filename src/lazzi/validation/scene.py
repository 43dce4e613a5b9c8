"""What a sentence is checked against, and what the check answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a sentence is held. The detail may name sealed things, so keep it from players."""

    code: str
    detail: str
    # A deterministic finding about a secret or a number. No approval may override one.
    exact: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    state: State  # Before the verdict's changes.
    verdict: Verdict
    player_text: str = ""
    said: Sequence[str] = ()  # The sentences of this reply that are already spoken.
    history: Sequence[tuple[str, str]] = ()  # (player text, whole reply), oldest first.
    action: bool = False  # The sentence is something the speaker does, such as "shrugs".
    # Canon for this turn: the player's name, scripted lines, what others in the scene said.
    known: Sequence[str] = ()
    trimmed: Sequence[int] = ()  # The amounts that a game master asked for, and got less of.
    # Gives the reply's next sentence, or "" at its end. It is asked only about one in doubt.
    following: Callable[[], str] = str
