"""What the model is asked, when it writes an opener."""

from dataclasses import dataclass, replace

from lazzi.narration.brief import Brief, Narrator
from lazzi.narration.keys import digest
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Cue:
    """Something a player may do or say. Its brief holds no words of any real player."""

    verdict: Verdict
    brief: Brief
    text: str
    # The subject that it must be on.
    subject: str = ""
    # Stems of which it must have one, since "I like her" cannot open just any answer.
    names: frozenset[str] = frozenset()

    @property
    def rare(self) -> bool:
        """Whether it is one of many that seldom come up, for which one opener will do."""
        return bool(self.subject or self.names)

    @property
    def key(self) -> str:
        brief = self.brief
        return digest(brief.facts, brief.directive, brief.text)[:24]


def cue_from(narrator: Narrator, verdict: Verdict, brief: Brief, text: str, how: str = "") -> Cue:
    speech = narrator.speech
    parts = filter(None, (brief.directive, how, speech.prompt["short"]))
    return Cue(verdict, replace(brief, directive=speech.joiner.join(parts)), text)


def lean_cue(narrator: Narrator, verdict: Verdict, state: State, text: str, how: str = "") -> Cue:
    """Without the blackboard, so that the opener outlives a change in the weather."""
    directive = narrator.wordings.directive(verdict, state.after(verdict.changes))
    said = narrator.words_of(verdict, state, text)
    brief = Brief(narrator.portrait(verdict.npc), "", directive, said)
    return cue_from(narrator, verdict, brief, text, how)
