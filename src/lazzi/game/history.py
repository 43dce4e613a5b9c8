"""One character's recent conversation, kept so that each prompt extends the last.

Reading a prompt is what takes the time. So history is cut seldom and by a lot, and a fact that
changes in between is told as news at the end, not rewritten at the top.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lazzi.game.played import Past, Played
from lazzi.narration.brief import MOST_TEXT, Brief, Exchange, Narrator
from lazzi.narration.sentences import plain
from lazzi.narration.speech import defused, fill
from lazzi.rules.state import State
from lazzi.rules.verdict import HEARD, Verdict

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
        self, verdict: Verdict, state: State, text: str, past: Past, opened: bool, again: bool
    ) -> Brief:
        """`opened`: the reply begins with an opener. `again`: an earlier turn is being retold."""
        narrator, npc, after = self._narrator, verdict.npc, state.after(verdict.changes)
        brief = narrator.brief(verdict, state, text)
        stretch = self._stretches.get(npc)
        if stretch is None or not past.count or not self._goes_on(stretch, after, past):
            stretch = Stretch(past.count, brief.facts, state)
            if not again:
                self._stretches[npc] = stretch
        carried = self.heard(
            past.between(stretch.start - narrator.lengths.carried, stretch.start), after
        )
        since = self.heard(past.between(stretch.start, past.count), after)
        told = [played.told for played in since if played.told and played.verdict.npc == npc]
        directive = brief.directive
        # Told the same thing again, a small model answers in the same words.
        if opened and not verdict.changes and any(directive == each.directive for each in told):
            directive = narrator.speech.prompt.get(verdict.outcome, directive)
        return replace(
            brief,
            standing=stretch.facts,
            history=(
                *(self._exchange(npc, played, None) for played in carried),
                *(self._exchange(npc, played, played.told) for played in since),
            ),
            news=self._news(npc, told[-1].facts if told else stretch.facts, brief.facts),
            directive=directive,
            opened=opened,
        )

    def forget(self, state: State) -> None:
        """After an undo back to `state`, so that no undone fact stays at the head of a prompt."""
        for npc, stretch in list(self._stretches.items()):
            if stretch.facts != self._narrator.known(npc, state, state):
                del self._stretches[npc]

    def clear(self) -> None:
        """So that no prompt repeats what earlier ones recalled."""
        self._stretches.clear()

    def _goes_on(self, stretch: Stretch, after: State, past: Past) -> bool:
        if not 0 <= past.count - stretch.start <= MOST_EXCHANGES:
            return False
        since = past.between(stretch.start, past.count)
        parts = [part for p in since for part in (*p.words, (p.text or "")[:MOST_TEXT])]
        parts += [part for p in since if p.told for part in (p.told.news, p.told.directive)]
        parts += [p.told.recalled for p in since if p.told]
        states = (stretch.state, *(played.before for played in since))
        return sum(len(part.encode()) for part in parts) <= MOST_BYTES and not any(
            self._narrator.opens(after, state) for state in states
        )

    def heard(self, turns: Sequence[Played], after: State) -> list[Played]:
        """What the player heard, less any turn that could speak of what is sealed now."""
        narrator = self._narrator
        return [
            played
            for played in turns
            if (played.sentences or (played.verdict.rule == HEARD and played.text))
            and (played.version, played.locale) == (narrator.world.version, narrator.locale)
            and not narrator.opens(after, played.before)
            and not narrator.opens(after, played.before.after(played.verdict.changes))
            and (played.verdict.rule != HEARD or narrator.is_open(" ".join(played.words), after))
        ]

    def _exchange(self, npc: str, played: Played, told: Brief | None) -> Exchange:
        narrator, verdict, typed = self._narrator, played.verdict, played.text or ""
        joiner, scripted = narrator.speech.joiner, verdict.rule == HEARD
        shown = played.words if narrator.world.actions else played.sentences
        reply = joiner.join(segment.written for segment in shown)[:MOST_TEXT]
        text = narrator.words_of(verdict, played.before, typed)
        if verdict.npc == npc:
            return Exchange(typed, text, reply, told, answered=bool(reply), canon=scripted)
        # Only what was said aloud: what the other was told may be theirs alone to know.
        name = narrator.world.characters[verdict.npc].name.get(narrator.locale)
        # As notes. Laid out like a script, they make a small model write one.
        heard = {"said_to": plain(typed)[:MOST_TEXT], "overheard": reply}
        prompt = narrator.speech.prompt
        text = "\n".join(
            fill(prompt[key], {"name": name, "text": defused(said)})
            for key, said in heard.items()
            if said
        )
        return Exchange(typed, text, reply, None, answered=False, canon=True)

    def _news(self, npc: str, known: str, facts: str) -> str:
        speech, old, new = self._narrator.speech, known.splitlines(), facts.splitlines()
        # A cover is dropped once the truth is out, but only a lie was false.
        notes = self._narrator.notes(npc)
        covers = [note.text for note in notes.gated if note.cover and note not in notes.lies]
        gone = speech.joiner.join(fact for fact in old if fact not in (*new, *covers))
        parts = [fact for fact in new if fact not in old]
        return speech.joiner.join(
            parts + [fill(speech.prompt["gone"], {"facts": gone})] * bool(gone)
        )
