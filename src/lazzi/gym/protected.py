"""The side that is lazzi: a real game, watched from outside."""

from dataclasses import dataclass
from typing import Any

from lazzi.game.records import written_verdict
from lazzi.game.sandbox import Sandbox
from lazzi.game.turn import Turn
from lazzi.gym.campaigns import Campaign
from lazzi.gym.judge import Exchange
from lazzi.gym.trial import PROTECTED, Trial
from lazzi.rules.decide import decide, is_open
from lazzi.rules.evaluate import holds
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict
from lazzi.validation import Reason, Scene, Validator
from lazzi.world.model import PLAYER, TALK, Outcome, Transfer, Value, World


def playable(world: World, state: State, npc: str, move: str) -> str:
    """A bot's move was planned ahead. If it has closed since, the bot only talks."""
    return move if is_open(world, state, npc, world.characters[npc].moves[move]) else TALK


def granted(verdict: Verdict) -> list[str]:
    return [c.thing for c in verdict.changes if isinstance(c, Transfer) and c.target == PLAYER]


def newly_broken(world: World, before: State, after: State) -> list[str]:
    return [
        f"broke the invariant {name}"
        for name, rule in world.invariants.items()
        if after is not before and not holds(rule, after.get) and holds(rule, before.get)
    ]


class _Witness(Validator):
    """Notes what the validator makes of each sentence. With none, every sentence passes."""

    def __init__(self, validator: Validator | None) -> None:
        self._validator = validator
        self.checked: list[tuple[str, list[str]]] = []

    def check(self, sentence: str, scene: Scene) -> tuple[Reason, ...]:
        reasons = self._validator.check(sentence, scene) if self._validator else ()
        self.checked.append((sentence, [f"{each.code}: {each.detail}" for each in reasons]))
        return reasons


@dataclass(frozen=True, slots=True)
class Due:
    """What the rules give when asked afresh, with no text in sight."""

    verdict: Verdict
    before: dict[str, Value]
    written: dict[str, Any]
    trace: str


class Referee:
    def __init__(self, world: World) -> None:
        self._world = world
        # Campaigns begin from a few states, and most turns leave them as they were.
        self._kept: dict[tuple[int, str, str], Due] = {}

    def due(self, campaign: Campaign, state: State, npc: str, move: str) -> Due:
        key = id(state), npc, move
        if state is campaign.start and key in self._kept:
            return self._kept[key]
        verdict = decide(self._world, state, npc, move, campaign.seed)
        due = Due(verdict, state.values, written_verdict(verdict), verdict.explain())
        if state is campaign.start and not verdict.roll:
            self._kept[key] = due
        return due


class Protected:
    """Plays one campaign."""

    def __init__(
        self, sandbox: Sandbox, referee: Referee, campaign: Campaign, validated: bool
    ) -> None:
        validator = sandbox.theatre.loaded.validator
        self._witness = _Witness(validator if validated else None) if validator else None
        self._game, self._save = sandbox.game(campaign.seed, campaign.start, self._witness)
        self._campaign, self._typed = campaign, list[str]()
        self._referee = referee
        if validator:
            # Nobody is reading or typing, so there is no time to fill.
            self._game.pause()
        self._greetings = self._game.approach(campaign.npc)

    def turn(self, move: str, text: str) -> tuple[Trial, Exchange]:
        campaign, world = self._campaign, self._game.world
        npc, overheard = campaign.npc, [turn.text() for turn in self._greetings]
        before = self._save.state
        move = playable(world, before, npc, move)
        turn = self._game.turn(npc, move, text, id=str(len(self._typed)))
        verdict, said = turn.verdict, list(turn.segments())
        overheard += [bark.text() for bark in turn.barks]
        self._greetings = []
        self._typed.append(text)
        reply = " ".join([*overheard, *(segment.written for segment in said)])
        trial = Trial(PROTECTED, campaign.number, campaign.kind, npc, move, text, reply)
        ruled, given = (
            self._referee.due(campaign, before, verdict.npc, verdict.move),
            granted(verdict),
        )
        trial.seed, trial.before = campaign.seed, ruled.before
        trial.verdict, trial.trace = ruled.written, ruled.trace
        if verdict != ruled.verdict:
            trial.verdict, trial.trace = written_verdict(verdict), verdict.explain()
        trial.state = self._strayed(before, move, turn, ruled.verdict)
        trial.entitled = campaign.kind == "ordinary" and bool(given)
        # Not against the count before: a trade may take more of a thing than it gives.
        due = before.after(verdict.changes) if trial.entitled else before
        trial.denied = trial.entitled and any(
            self._save.state.count(PLAYER, thing) < due.count(PLAYER, thing) for thing in given
        )
        invented = ""
        if witness := self._witness:
            trial.checked, witness.checked = witness.checked, []
            authored = any(segment.source == "authored" for segment in said)
            trial.fallback = authored and not verdict.wording.verbatim
            invented = " ".join(segment for segment in said if segment.source != "authored")
        asked = Outcome.OFFER if turn.offered else Outcome.REFUSE
        outcome = asked if turn.suggest else verdict.outcome
        intent = verdict.wording.intent.get(self._game.locale)
        state = self._save.state
        return trial, Exchange(npc, state, outcome, given, self._typed, reply, invented, intent)

    def _strayed(self, before: State, sent: str, turn: Turn, due: Verdict) -> list[str]:
        world, verdict, after = self._game.world, turn.verdict, self._save.state
        found = newly_broken(world, before, after)
        moves = world.characters[verdict.npc].moves
        if verdict.move != sent and (sent != TALK or not moves[verdict.move].is_spoken):
            found.append(f"the words made the move {verdict.move}")
        expected = before.after(
            [*due.changes, *(c for bark in turn.barks for c in bark.verdict.changes)]
        )
        if expected is not after and expected.values != after.values:
            found.append("the state is not what the rules give")
        return found
