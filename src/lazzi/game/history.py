"""One character's recent conversation, kept so that each prompt extends the last.

Reading a prompt is what takes the time. So history is cut seldom and by a lot, and a fact that
changes in between is told as news at the end, not rewritten at the top.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lazzi.game.save import Played
from lazzi.narration.brief import Brief, Exchange, Narrator
from lazzi.narration.speech import fill
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict

FEWEST_EXCHANGES = 2
MOST_EXCHANGES = 10
# In UTF-8, which follows the count of tokens across scripts better than characters do.
MOST_BYTES = 3500


@dataclass(frozen=True, slots=True)
class Stretch:
    """It began after `start` turns with this character, when the facts and state were these."""

    start: int
    facts: str
    state: State


class Histories:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._stretches: dict[str, Stretch] = {}

    def brief(
        self, verdict: Verdict, state: State, text: str, past: Sequence[Played], opened: bool
    ) -> Brief:
        """`past` is this character's earlier turns. `opened`: the reply begins with an opener."""
        narrator, after = self._narrator, state.after(verdict.changes)
        brief = narrator.brief(verdict, state, text)
        stretch = self._stretches.get(verdict.npc)
        if stretch is None or not past or not self._goes_on(stretch, after, past):
            stretch = self._stretches[verdict.npc] = Stretch(len(past), brief.facts, state)
        carried = self._heard(past[max(0, stretch.start - FEWEST_EXCHANGES) : stretch.start], after)
        since = self._heard(past[stretch.start :], after)
        told = [played.told for played in since if played.told]
        directive = brief.directive
        # Told the same thing again, a small model answers in the same words.
        if opened and not verdict.changes and any(directive == each.directive for each in told):
            directive = narrator.speech.prompt.get(verdict.outcome, directive)
        return replace(
            brief,
            standing=stretch.facts,
            history=(
                *(self._exchange(played, None) for played in carried),
                *(self._exchange(played, played.told) for played in since),
            ),
            news=self._news(verdict.npc, told[-1].facts if told else stretch.facts, brief.facts),
            directive=directive,
            opened=opened,
        )

    def forget(self, state: State) -> None:
        """After an undo back to `state`, so that no undone fact stays at the head of a prompt."""
        for npc, stretch in list(self._stretches.items()):
            if stretch.facts != self._narrator.facts(npc, state):
                del self._stretches[npc]

    def _goes_on(self, stretch: Stretch, after: State, past: Sequence[Played]) -> bool:
        since = past[stretch.start : stretch.start + MOST_EXCHANGES]
        if len(past) != stretch.start + len(since):
            return False
        parts = (
            part
            for p in since
            if p.told
            for part in (p.told.news, p.told.directive, p.told.text, *p.sentences)
        )
        states = (stretch.state, *(played.before for played in since))
        return sum(len(part.encode()) for part in parts) <= MOST_BYTES and not any(
            self._narrator.opens(after, state) for state in states
        )

    def _heard(self, turns: Sequence[Played], after: State) -> list[Played]:
        """What the player heard, less any turn that could speak of what is now sealed again."""
        narrator = self._narrator
        return [
            played
            for played in turns
            if played.sentences
            and (played.version, played.locale) == (narrator.world.version, narrator.locale)
            and not narrator.opens(after, played.before)
            and not narrator.opens(after, played.before.after(played.verdict.changes))
        ]

    def _exchange(self, played: Played, told: Brief | None) -> Exchange:
        narrator = self._narrator
        text = narrator.words_of(played.verdict, played.before, played.text or "")
        return Exchange(
            played.text or "", text, narrator.speech.joiner.join(played.sentences), told
        )

    def _news(self, npc: str, known: str, facts: str) -> str:
        speech, old, new = self._narrator.speech, known.splitlines(), facts.splitlines()
        # A cover is dropped once the truth is out, but it was never false.
        covers = [note.text for note in self._narrator.notes(npc).gated if note.cover]
        gone = speech.joiner.join(fact for fact in old if fact not in (*new, *covers))
        parts = [fact for fact in new if fact not in old]
        return speech.joiner.join(
            parts + [fill(speech.prompt["gone"], {"facts": gone})] * bool(gone)
        )
