"""Which first sentences can be written before the player speaks, and which fits what they said."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from lazzi.languages.words import stem, stems, words
from lazzi.narration.brief import Brief, Narrator
from lazzi.narration.keys import digest
from lazzi.narration.speech import fill, find
from lazzi.rules.company import barks
from lazzi.rules.decide import decide, legal_moves, preview
from lazzi.rules.state import State
from lazzi.rules.verdict import SAID, Verdict
from lazzi.world.model import APPROACH, TALK, Outcome, Wording

MOST_TOPICS = 12


@dataclass(frozen=True, slots=True)
class Cue:
    """Something a player may do or say. Its brief holds no words of any real player."""

    verdict: Verdict
    brief: Brief
    text: str

    @property
    def key(self) -> str:
        brief = self.brief
        return digest(brief.facts, brief.directive, brief.text)[:24]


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
        self._topics = cache(self._find_topics)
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
        if npc in self.directed or len(world.characters[npc].moves) == 1:
            verdicts += [_bare(npc, Outcome.REFUSE), _bare(npc, Outcome.ACCEPT)]
        for verdict in verdicts:
            if not narrator.unseals(verdict, state) and _takes_opener(verdict):
                yield self._for_move(verdict, state)
        talk = decide(world, state, npc, TALK, 0)
        for occasion in narrator.speech.occasions:
            yield self._lean(talk, state, occasion.say)
        for topic in self._topics(npc):
            yield self._about(talk, state, topic)

    def fitting(self, verdict: Verdict, state: State, text: str) -> Cue | None:
        """On plain talk, only an opener that answers the text: anything else would be filler."""
        speech, locale = self._narrator.speech, self._narrator.locale
        if not _takes_opener(verdict):
            return None
        if verdict.rule == SAID:
            self.directed.add(verdict.npc)
            return self._for_move(_bare(verdict.npc, verdict.outcome), state)
        if verdict.move != TALK:
            return self._for_move(verdict, state)
        said = tuple(words(text))
        if not said:
            return self._lean(verdict, state, speech.occasions[0].say)
        content = {stem(word, locale) for word in said if word not in speech.common}
        for topic in self._topics(verdict.npc):
            if content and content <= set(stems(topic, locale)):
                return self._about(verdict, state, topic)
        best = max(speech.occasions, key=lambda occasion: find(occasion.cues, said))
        return self._lean(verdict, state, best.say) if find(best.cues, said) else None

    def _for_move(self, verdict: Verdict, state: State) -> Cue:
        # An authored line shows the model who speaks to whom, which an intent alone does not.
        narrator, after = self._narrator, state.after(verdict.changes)
        line = narrator.speech.joiner.join(narrator.wordings.authored(verdict, after, (), (), 0))
        return self._lean(verdict, state, "", fill(narrator.speech.prompt["like"], {"line": line}))

    def _lean(self, verdict: Verdict, state: State, text: str, example: str = "") -> Cue:
        """Without the blackboard, so that the opener outlives a change in the weather."""
        narrator = self._narrator
        directive = narrator.wordings.directive(verdict, state.after(verdict.changes))
        said = narrator.words_of(verdict, state, text)
        return self._cue(
            verdict, Brief(narrator.portrait(verdict.npc), "", directive, said), text, example
        )

    def _about(self, verdict: Verdict, state: State, topic: str) -> Cue:
        text = fill(self._narrator.speech.prompt["about"], {"topic": topic})
        return self._cue(verdict, self._narrator.brief(verdict, state, text), text)

    def _cue(self, verdict: Verdict, brief: Brief, text: str, example: str = "") -> Cue:
        speech = self._narrator.speech
        parts = filter(None, (brief.directive, example, speech.prompt["short"]))
        return Cue(verdict, replace(brief, directive=speech.joiner.join(parts)), text)

    def _find_topics(self, npc: str) -> list[str]:
        """The people, places and things that this character's own portrait speaks of."""
        world, locale = self._narrator.world, self._narrator.locale
        known = stems(self._narrator.portrait(npc), locale)
        others = (character for character in world.characters.values() if character.id != npc)
        things = (*world.places.values(), *world.items.values())
        names = [
            *(thing.name.get(locale) for thing in things),
            *(c.name.get(locale) for c in others),
        ]
        return [name for name in names if find([stems(name, locale)], known)][:MOST_TOPICS]
