"""Everything the model may know for one reply. Sealed lore never gets in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from lazzi.languages.words import words
from lazzi.memory.entry import Memory
from lazzi.narration.lengths import lengths_of
from lazzi.narration.listener import Listener
from lazzi.narration.notes import Notes
from lazzi.narration.sentences import plain
from lazzi.narration.speech import defused, fill, speech_for
from lazzi.narration.suggest import Suggester
from lazzi.narration.wording import Wordings
from lazzi.rules.decide import legal_moves, preview
from lazzi.rules.evaluate import holds
from lazzi.rules.knowledge import is_sealed
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict
from lazzi.validation import Secrets
from lazzi.world.build import spaced
from lazzi.world.model import APPROACH, GENDER, NAME, TALK, Outcome, World, spell, state_key

# Characters of blackboard facts in one prompt.
MOST_FACTS = 1200
# The model sees this many characters of each thing a player says.
MOST_TEXT = 600


@dataclass(frozen=True, slots=True)
class Brief:
    portrait: str
    facts: str
    directive: str
    # What the player says or does.
    text: str
    # The facts as the head of the prompt has them, if they are older, and what has changed since.
    standing: str | None = None
    news: str = ""
    history: tuple["Exchange", ...] = ()
    # Whether the reply begins with a rehearsed opener.
    opened: bool = False
    # What the character recalls at this, and in what words.
    memories: tuple[Memory, ...] = ()
    recalled: str = ""


@dataclass(frozen=True, slots=True)
class Exchange:
    typed: str
    # As `Brief.text`.
    text: str
    reply: str
    # What the model was told then, if it is to read the same again.
    told: Brief | None
    # If not, this character only listened, and `text` holds all that was said.
    answered: bool = True
    # Whether the reply is another's or the game's, and so may be spoken of.
    canon: bool = False


class Narrator:
    def __init__(self, world: World, locale: str) -> None:
        self.world, self.locale = world, locale
        self.speech = speech_for(locale)
        self.lengths = lengths_of(world)
        self.wordings = Wordings(world, locale, self.speech)
        self.listener = Listener(world, locale, self.speech)
        self._suggester = Suggester(world, locale, self.speech)
        self.notes = cache(lambda npc: Notes(world, locale, self.speech, npc))
        self._gates = {entry.until for entry in world.lore.values() if entry.until}
        self.portrait = cache(self._portrait)

    def to_word(self, verdict: Verdict, state: State, text: str) -> Verdict:
        """The verdict to put into words: under `talk`, a preview of any move the text asks for."""
        # Words that come once must not be spent unsaid.
        if not verdict.small_talk or not text or verdict.wording.once:
            return verdict
        # Most talk asks for no move at all, and then it does not matter which are legal.
        if not self._suggester.asks_for_any(verdict.npc, text):
            return verdict
        moves = legal_moves(self.world, state, verdict.npc)
        asked = self._suggester.suggest(verdict.npc, moves, text)
        return preview(self.world, state, verdict.npc, asked) if asked else verdict

    def brief(self, verdict: Verdict, state: State, text: str) -> Brief:
        """`state` is the one before the verdict: the prefix that is already warm."""
        npc, after = verdict.npc, state.after(verdict.changes)
        notes, tells = self.notes(npc), verdict.wording.tells
        shown = {*notes.standing, *notes.current(state, after)}
        extra = dict.fromkeys([*notes.opened(state, after), *notes.recall(text, after)])
        told = [n.text for n in extra if n not in shown and not (n.lore and n.lore.id in tells)]
        directive = self.speech.joiner.join([*told, self.wordings.directive(verdict, after)])
        facts, text = self.known(npc, state, after), self.words_of(verdict, state, text)
        return Brief(self.portrait(npc), facts, directive.strip(), text)

    def known(self, npc: str, state: State, after: State) -> str:
        """The facts that may change, less whatever the step to `after` seals again."""
        notes = (note.text for note in self.notes(npc).current(state, after))
        facts = (row for row in self.facts(npc, state).splitlines() if self.is_open(row, after))
        return "\n".join([*notes, *facts, *self._of_player(state)])

    def _of_player(self, state: State) -> Iterable[str]:
        """Not among the facts: whether a name is dropped must not show that it is a secret."""
        prompt = self.speech.prompt
        if name := state.get(NAME) or self.world.player_name.get(self.locale):
            yield fill(prompt["called"], {"name": defused(str(name))})
        if state.get(GENDER) in ("male", "female"):
            yield prompt[str(state.get(GENDER))]

    def unseals(self, verdict: Verdict, state: State) -> bool:
        """If so, its words may tell a secret, and no prompt holds them until it is committed."""
        return self.opens(state, state.after(verdict.changes))

    def withholds(self, state: State) -> bool:
        """Whether any lore has yet to be unsealed."""
        return not all(holds(until, state.get) for until in self._gates)

    def opens(self, one: State, other: State) -> bool:
        """Whether any lore is sealed in one state and open in the other."""
        return other is not one and any(
            not holds(until, one.get) and holds(until, other.get) for until in self._gates
        )

    def words_of(self, verdict: Verdict, state: State, text: str) -> str:
        """What the player said or, if nothing, did, as the model is told it."""
        speech = self.speech
        if text := plain(text) or speech.occasions[0].say * verdict.small_talk:
            return fill(speech.prompt["says"], {"text": defused(speech.finished(text)[:MOST_TEXT])})
        move = self.world.characters[verdict.npc].moves[verdict.move]
        if move.bark and APPROACH in move.bark.on:
            return speech.prompt["comes"]
        if move.hidden or move.id == TALK:
            asked = not move.bark and verdict.outcome is not Outcome.TALK
            return speech.prompt["asks" if asked else "silent"]
        return fill(speech.prompt["does"], {"label": self.wordings.label(verdict.npc, move, state)})

    def _portrait(self, npc: str) -> str:
        world, locale, prompt = self.world, self.locale, self.speech.prompt
        character = world.characters[npc]
        samples = [line for line in character.lines.get(locale) if "{" not in line][:2]
        manner = plain(self.speech.joiner.join(character.examples.get(locale) or samples))
        rows = [
            # What all characters share comes first, so that the model reads it once.
            prompt["system_long" if world.long_replies else "system"],
            prompt["keep_to_facts"] * (world.long_replies and world.canon == "strict"),
            prompt["actions"] * world.actions,
            world.setting.get(locale),
            fill(prompt["name"], {"name": character.name.get(locale)}),
            character.persona.get(locale),
            manner and fill(prompt["manner"], {"lines": manner}),
            *(note.text for note in self.notes(npc).standing),
        ]
        if character.at:
            place = world.places[character.at].name.get(locale)
            rows.append(fill(prompt["place"], {"place": place}))
        return "\n".join(filter(None, rows))

    def facts(self, npc: str, state: State) -> str:
        rows, room = [], MOST_FACTS
        for fact in filter(None, self._all_facts(npc, state)):
            if not self.is_open(fact, state):
                continue
            room -= len(fact)
            if room < 0:
                break
            rows.append(fact)
        return "\n".join(rows)

    def is_open(self, text: str, state: State) -> bool:
        """An item's name or a variable's value may itself be a sealed word."""
        return not any(is_sealed(self.world.lore[name], state) for name in self.secrets_in(text))

    @cached_property
    def cast_names(self) -> frozenset[str]:
        """The words that the characters are called by."""
        return frozenset(
            words(" ".join(each.name.get(self.locale) for each in self.world.characters.values()))
        )

    @cached_property
    def secrets_in(self) -> Callable[[str], list[str]]:
        return lru_cache(4096)(Secrets(self.world).find)

    def _all_facts(self, npc: str, state: State) -> Iterable[str]:
        world, locale, prompt = self.world, self.locale, self.speech.prompt
        character = world.characters[npc]
        for item in character.sells:
            template = prompt["sells" if state.count(npc, item) else "sold_out"]
            yield fill(template, self.wordings.sale(npc, item, state))
        held = (i for i in world.items if i not in character.sells and state.count(npc, i))
        names = (world.items[item].name.get(locale) for item in held)
        if carried := ", ".join(name for name in names if self.is_open(name, state)):
            yield fill(prompt["holds"], {"items": carried})
        if mood := character.states.get(str(state.get(state_key(npc)))):
            yield mood.get(locale)
        yield from (fact.say.get(locale) for fact in world.facts if holds(fact.when, state.get))
        for variable in world.variables.values():
            value = spell(state.get(variable.slot.key))
            if variable.hidden:
                continue
            if value in variable.facts:
                yield variable.facts[value].get(locale)
            elif not variable.facts:
                called = self.wordings.names(variable, state)[0]
                yield fill(prompt["variable"], {"name": spaced(variable.id), "value": called})
