"""What a game hands in when it has decided, or written, a turn itself."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import regex

from lazzi.errors import CommandError
from lazzi.game.inputs import check_name, check_text
from lazzi.narration.brief import Narrator
from lazzi.narration.sentences import plain
from lazzi.rules.decide import character
from lazzi.rules.state import State
from lazzi.rules.verdict import SAID, Verdict
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import TALK, Local, Outcome, Wording

OUTCOMES = ("accept", "refuse", "talk")
MOST_INTENT = 1000
MOST_LINES = 20
MOST_PLAYER_NAME = 60
_NAME = regex.compile(r"[\p{L}\p{M}\p{N} '’.,·_-]*")


@dataclass(frozen=True, slots=True)
class Order:
    outcome: str
    intent: str = ""
    lines: Sequence[str] = ()
    emotion: str | None = None

    @classmethod
    def read(cls, stored: str) -> "Order":
        return cls(**json.loads(stored))

    def stored(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    def verdict(self, npc: str) -> Verdict:
        wording = Wording(
            intent=Local({}, plain(self.intent)),
            lines=Local({}, tuple(filter(None, map(plain, self.lines)))),
            stock=self.outcome,
            emotion=self.emotion or "",
        )
        return Verdict(npc, TALK, Outcome(self.outcome), rule=SAID, wording=wording)


def check_order(
    narrator: Narrator,
    npc: str,
    outcome: str,
    intent: str,
    lines: Sequence[str] | str = (),
    emotion: str | None = None,
) -> Order:
    world = narrator.world
    character(world, check_name("character", npc))
    if check_name("outcome", outcome) not in OUTCOMES:
        raise CommandError(f'There is no outcome "{outcome}". {did_you_mean(outcome, OUTCOMES)}')
    if emotion is not None and check_name("emotion", emotion) not in world.emotions:
        hint = did_you_mean(emotion, world.emotions, "Or list it under `emotions` in the world.")
        raise CommandError(f'There is no emotion "{emotion}". {hint}')
    lines = [lines] if isinstance(lines, str) else lines
    if not isinstance(lines, Sequence) or len(lines) > MOST_LINES:
        raise CommandError(f"The lines must be a list of at most {MOST_LINES}.")
    rows = [check_text("line", line, MOST_INTENT) for line in lines]
    return Order(str(outcome), check_text("intent", intent, MOST_INTENT), rows, emotion)


def check_unsealed(narrator: Narrator, order: Order, state: State) -> None:
    if not all(narrator.is_open(text, state) for text in (order.intent, *order.lines)):
        raise CommandError(
            "The intent or a line holds a sealed word, which no model or player may see yet. "
            "Unseal its lore first, with `set` or an event; pass the player's words as `text`."
        )


def check_player_name(name: object) -> str:
    text = " ".join(check_text("player's name", name, MOST_PLAYER_NAME).split())
    if not _NAME.fullmatch(text):
        raise CommandError("The player's name may hold letters, digits, spaces and ' . , _ - only.")
    return text
