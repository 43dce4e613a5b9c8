"""Openers for plain talk, where there is no verdict to carry: each must take up what was said."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import regex

from lazzi.languages.words import is_question, stems, words
from lazzi.narration.brief import Narrator
from lazzi.narration.cue import Cue, cue_from, lean_cue
from lazzi.narration.speech import fill, find
from lazzi.narration.subjects import Subjects
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict
from lazzi.world.model import Outcome

MOST_TOPICS = 12
# A shorter sentence, such as "Not much", answers one question and fits no other.
FEWEST_WORDS = 3
# Two capitals in a row, or one in mid-sentence.
_NAME = regex.compile(r"(?:\p{Lu}\p{Ll}+ )+\p{Lu}\p{Ll}+|(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}")


class SmallTalk:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._speech = narrator, narrator.speech
        # A long talk has a thread of its own, which a remark written beforehand would break.
        self._loose = not narrator.world.long_replies
        self.subjects = Subjects(narrator.locale, narrator.speech, self._loose)
        self._topics = cache(self._find_topics)

    def cues(self, talk: Verdict, state: State) -> Iterator[Cue]:
        for occasion in self._speech.occasions:
            yield lean_cue(self._narrator, talk, state, occasion.say)
        yield from (self._about(talk, state, topic) for topic in self._topics(talk.npc))
        yield from (self._on(talk, state, subject) for subject in self.subjects.lines)

    def fitting(self, talk: Verdict, state: State, text: str) -> Iterator[Cue]:
        """The nearest to what was said first."""
        speech, subjects = self._speech, self.subjects
        said, content = tuple(words(text)), subjects.content(text)
        if not said:
            yield lean_cue(self._narrator, talk, state, speech.occasions[0].say)
            return
        named = [t for t in self._topics(talk.npc) if content & subjects.content(t)]
        named.sort(key=lambda topic: len(content ^ subjects.content(topic)))
        yield from (self._about(talk, state, t) for t in named if content <= subjects.content(t))
        best = max(speech.occasions, key=lambda occasion: find(occasion.cues, said))
        if find(best.cues, said):
            yield lean_cue(self._narrator, talk, state, best.say)
        if not self._loose:
            return
        if subject := subjects.of(text):
            yield self._on(talk, state, subject)
        yield from (self._about(talk, state, topic) for topic in named)

    def is_apt(self, cue: Cue, opener: str) -> bool:
        """One that is rare answers no question in particular, so it must stand by itself."""
        speech = self._speech
        first = tuple(words(regex.split("[,，]", opener)[0]))
        answers = any(
            first in speech.cues.get(cue, ()) for cue in ("agree", "confirms", "negation")
        )
        if not cue.rare:
            # An offer may follow "How much is it?" as well as "I'll take one."
            return not (answers and cue.verdict.outcome is Outcome.OFFER)
        if answers or speech.length(opener) < FEWEST_WORDS or is_question(opener):
            return False
        if cue.names:
            return bool(cue.names & self.subjects.content(opener))
        return self.subjects.is_on(cue.subject, opener)

    def _about(self, talk: Verdict, state: State, topic: str) -> Cue:
        """A feeling leads into any answer on the topic, as a fact would not."""
        prompt = self._speech.prompt
        text = fill(prompt["about"], {"topic": topic})
        cue = lean_cue(self._narrator, talk, state, text, prompt.get("opinion", ""))
        return replace(cue, names=self.subjects.content(topic))

    def _on(self, talk: Verdict, state: State, subject: str) -> Cue:
        """With only the facts that bear on it, so that the opener outlives a change in the rest."""
        text, about = self.subjects.lines[subject][0], self.subjects.stems[subject]
        brief = self._narrator.brief(talk, state, text)
        facts = (row for row in brief.facts.splitlines() if about & self.subjects.content(row))
        brief = replace(brief, facts="\n".join(facts))
        return replace(cue_from(self._narrator, talk, brief, text), subject=subject)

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
        topics = [name for name in names if find([stems(name, locale)], known)]
        # Such as a captain who is spoken of and never met.
        told = (world.setting.get(locale), world.characters[npc].persona.get(locale))
        listed = {*stems(" ".join([*names, world.characters[npc].name.get(locale)]), locale)}
        found = (name for text in told for name in _NAME.findall(text))
        topics += [name for name in found if listed.isdisjoint(stems(name, locale))]
        return list(dict.fromkeys(topics))[:MOST_TOPICS]
