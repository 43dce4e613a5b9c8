"""Which first sentences can be written before the player speaks, and which fits what they said."""

from collections.abc import Iterable, Iterator

from lazzi.narration.brief import Narrator
from lazzi.narration.cue import Cue, lean_cue
from lazzi.narration.small_talk import SmallTalk
from lazzi.narration.speech import fill
from lazzi.rules.company import barks
from lazzi.rules.decide import decide, legal_moves, preview
from lazzi.rules.state import State
from lazzi.rules.verdict import SAID, Verdict
from lazzi.world.model import APPROACH, TALK, Outcome, Wording


def _takes_opener(verdict: Verdict) -> bool:
    wording = verdict.wording
    aimless = verdict.rule == SAID and verdict.outcome is Outcome.TALK
    return not (wording.verbatim or wording.tells or aimless)


def _bare(npc: str, outcome: Outcome) -> Verdict:
    """A yes or a no, which is all that can be known ahead of what the game will decide."""
    return Verdict(npc, TALK, outcome, rule=SAID, wording=Wording(stock=outcome))


class Cues:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self.small_talk = SmallTalk(narrator)
        # Characters whose verdicts the game has been seen to decide.
        self.directed: set[str] = set()

    def reachable(self, npc: str, state: State, seeds: Iterable[int]) -> Iterator[Cue]:
        """Moves first, since their openers carry a verdict. The same key may come twice."""
        narrator, world = self._narrator, self._narrator.world
        moves = [move for move in legal_moves(world, state, npc) if move.id != TALK]
        # Whatever else sets a bark off may unseal the very thing that it speaks of.
        trigger = APPROACH if narrator.withholds(state) else None
        verdicts = [*barks(world, state, npc, trigger)]
        verdicts += [decide(world, state, npc, move.id, seed) for seed in seeds for move in moves]
        verdicts += [
            preview(world, state, npc, m.id) for m in moves if m.confirm or not m.is_spoken
        ]
        own = world.characters[npc].moves
        if npc in self.directed or len(own) == 1:
            verdicts += [_bare(npc, Outcome.REFUSE), _bare(npc, Outcome.ACCEPT)]
        elif any(rule.outcome is Outcome.REFUSE for move in own.values() for rule in move.rules):
            verdicts.append(_bare(npc, Outcome.REFUSE))
        for verdict in verdicts:
            if not narrator.unseals(verdict, state) and _takes_opener(verdict):
                yield self._for_move(verdict, state)
        yield from self.small_talk.cues(decide(world, state, npc, TALK, 0), state)

    def fitting(self, verdict: Verdict, state: State, text: str) -> Iterator[Cue]:
        """The best first. A plain no stands in for a refusal that has no opener ready.

        Not so a plain yes, after which a small model often forgets what it was to give.
        """
        if not _takes_opener(verdict):
            return
        if verdict.rule == SAID:
            self.directed.add(verdict.npc)
        elif verdict.move == TALK:
            yield from self.small_talk.fitting(verdict, state, text)
            return
        else:
            yield self._for_move(verdict, state)
        if verdict.outcome is Outcome.REFUSE or verdict.rule == SAID:
            yield self._for_move(_bare(verdict.npc, verdict.outcome), state)

    def _for_move(self, verdict: Verdict, state: State) -> Cue:
        # An authored line shows the model who speaks to whom, which an intent alone does not.
        narrator, after = self._narrator, state.after(verdict.changes)
        line = narrator.speech.joiner.join(narrator.wordings.authored(verdict, after, (), (), 0))
        how = fill(narrator.speech.prompt["like"], {"line": line})
        return lean_cue(narrator, verdict, state, "", how)
