"""A world indexed for checking, so that no check has to read all of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from lazzi.languages.words import sentences
from lazzi.rules.knowledge import is_sealed
from lazzi.rules.state import State
from lazzi.validation.language import Language, language_for
from lazzi.validation.phrases import Phrases
from lazzi.validation.secrets import sealed_words
from lazzi.validation.text import Line, line_of
from lazzi.world.build import spaced
from lazzi.world.model import Character, Lines, Lore, Text, Thing, Variable, World

# A stem in more statements than this says nothing about which of them is meant.
_COMMON = 200


@dataclass(frozen=True, slots=True)
class Statement:
    """One sentence of the setting, of a description or of lore."""

    text: str
    gist: frozenset[str]
    lore: str | None = None


class Canon:
    def __init__(self, world: World, locale: str, language: Language) -> None:
        self.world, self.language = world, language
        self.locale = locale if locale in world.locales else language.code
        self.items, self.places = Phrases(language.code), Phrases(language.code)
        self.people, self.topics = Phrases(language.code), Phrases(language.code)
        self.currency = Phrases(language.code)
        self.worded = [entry for entry in world.lore.values() if entry.words.default]
        self.sellers: dict[str, list[str]] = {}
        self.statements: list[Statement] = []
        # Sealed statements of who did something, by the kind of crime.
        self.crimes: dict[str, list[Statement]] = {}
        self.lies: dict[str, list[Lore]] = {}
        # Each character's own secrets, lies among them.
        self.private: dict[str, list[Lore]] = {}
        self._by_stem: dict[str, list[int]] = {}
        self._public: set[str] = set()
        self._named: set[str] = set()
        self._alternatives: dict[str, list[tuple[Variable, str, str]]] = {}
        # Ids and values are mostly written in English, whatever the world is played in.
        self.english = language_for("en")
        self._sealed = Phrases(language.code)
        for entry in self.worded:
            for word in sealed_words(entry):
                self._sealed.add(word, entry.id)
        self._index_names()
        self._index_variables()
        self._index_statements()
        self._index_secrets()
        public = [self.line(self._cut(text), keep=False) for text in set(self._public_texts())]
        for line in public:
            self._public.update(line.stems)
        # Unspaced text has no words to look up, so it is searched whole.
        self.public_text = "" if language.spaced else " ".join(line.plain for line in public)

    def line(self, text: str, *, keep: bool = True) -> Line:
        return (line_of if keep else Line)(text, self.language.code)

    def called(self, thing: Thing | Character) -> list[str]:
        names = (thing.name.get(self.locale), *thing.aliases.get(self.locale))
        return [cut for name in names if (cut := self._cut(name))]

    def is_sealed(self, statement: Statement, state: State) -> bool:
        return statement.lore is not None and is_sealed(self.world.lore[statement.lore], state)

    def with_stem(self, stem: str) -> Iterator[Statement]:
        return (self.statements[at] for at in self._by_stem.get(stem, ())[:_COMMON])

    def knows(self, stem: str, state: State) -> bool:
        """Whether the word is anywhere in the world but in lore that is sealed now."""
        return stem in self._public or any(
            not self.is_sealed(statement, state) for statement in self.with_stem(stem)
        )

    def is_named(self, stem: str) -> bool:
        """Whether the word is part of what a place, an item or a character is called."""
        return stem in self._named

    def alternatives(self, gist: frozenset[str], most: int = 4) -> list[tuple[Variable, str, str]]:
        """(variable, value, what is said of that value) for those that share most words."""
        found = [
            each for stem in sorted(gist) for each in self._alternatives.get(stem, ())[:_COMMON]
        ]
        counts = Counter((variable.id, value) for variable, value, _ in found)
        by_key = {(each[0].id, each[1]): each for each in found}
        return [by_key[key] for key, _ in counts.most_common(most)]

    def fact(self, variable: Variable, value: str) -> str:
        """What is so when the variable has that value. Lacking facts, its own names must do."""
        if variable.facts:
            return variable.facts[value].get(self.locale) if value in variable.facts else ""
        if variable.hidden or self.language.code != "en":
            return ""
        name = spaced(variable.id)
        if variable.slot.kind == "flag":
            return name if value == "true" else f"not {name}"
        return f"{name} {spaced(value)}" if variable.slot.kind == "choice" else ""

    def _index_variables(self) -> None:
        for variable in self.world.variables.values():
            for value in variable.facts or variable.slot.values:
                text = self.fact(variable, value)
                for stem in self.language.gist(self.line(text, keep=False)):
                    self._alternatives.setdefault(stem, []).append((variable, value, text))

    def nearest(
        self, gist: frozenset[str], state: State | None = None, most: int = 12
    ) -> list[Statement]:
        """Those with the largest share of their words in `gist`; with a state, none sealed."""
        shared: Counter[int] = Counter()
        for stem in sorted(gist):
            if len(places := self._by_stem.get(stem, ())) <= _COMMON:
                shared.update(places)
        ranked = (self.statements[at] for at, _ in shared.most_common())
        best = islice(
            (each for each in ranked if not (state and self.is_sealed(each, state))), most * 4
        )
        return sorted(best, key=lambda s: -len(s.gist & gist) / len(s.gist))[:most]

    def _cut(self, text: str) -> str:
        """Without its sealed words. Were one of them known, an echo of it would stand out."""
        line = self.line(text, keep=False)
        text = line.text
        for mention in reversed(self._sealed.find(line)):
            text = text[: mention.start] + " " * (mention.end - mention.start) + text[mention.end :]
        return text.strip()

    def _index_names(self) -> None:
        world = self.world
        for phrases, things in ((self.items, world.items), (self.places, world.places)):
            for thing in things.values():
                for name in self._forms(thing):
                    phrases.add(name, thing.id)
        named: list[Thing | Character] = [*world.items.values(), *world.places.values()]
        for each in (*named, *world.characters.values(), world.currency):
            self._named.update(self.line(" ".join(self.called(each)), keep=False).stems)
        for item in world.items.values():
            for short in self._short_names(item):
                self.items.add(short, item.id)
        for name in self._forms(world.currency):
            self.currency.add(name, world.currency.id)
        for person in world.characters.values():
            for name in self.called(person):
                self.people.add(name, person.id)
            for item_id in person.sells:
                self.sellers.setdefault(item_id, []).append(person.id)
        for entry in world.lore.values():
            for topic in entry.topics.get(self.locale) if entry.sealed else ():
                self.topics.add(self._cut(topic), entry.id)

    def _forms(self, thing: Thing) -> list[str]:
        """Its names, and those forms of them that a stemmer cuts to another stem."""
        names = self.called(thing)
        stems = [" ".join(self.line(name, keep=False).stems) for name in names]
        vowels = self.language.fleeting_vowels
        added = [stem[:-1] + v + stem[-1] for stem in stems if len(stem) > 3 for v in vowels]
        dropped = [stem[:-2] + stem[-1] for stem in stems if len(stem) > 4 and stem[-2] in vowels]
        # A bare stem may itself look like a word with an ending.
        return names + added + dropped + (stems if self.language.inflects_names else [])

    def _short_names(self, item: Thing) -> list[str]:
        """People say "the potion" for "healing potion", though no author lists it."""
        name = self._cut(item.name.get(self.locale))
        if item.aliases.get(self.locale):
            return []
        if self.language.spaced:
            parts = [t.word for t in self.language.content(self.line(name, keep=False))]
            return [part for part in parts if len(part) > 2] if len(parts) > 1 else []
        if len(name) > 1 and name.endswith(self.language.noun_endings):
            return [name[-2]]
        return [name[-2:]] if len(name) > 2 else []

    def _index_statements(self) -> None:
        world = self.world
        things = (*world.places.values(), *world.items.values())
        sources: list[tuple[Text, str | None]] = [(world.setting, None)]
        sources += [(thing.about, None) for thing in things]
        sources += [(entry.text, entry.id) for entry in world.lore.values()]
        for text, lore in sources:
            for sentence in sentences(text.get(self.locale)):
                if gist := self.language.gist(self.line(sentence, keep=False)):
                    for stem in gist:
                        self._by_stem.setdefault(stem, []).append(len(self.statements))
                    self.statements.append(Statement(sentence, gist, lore))

    def _index_secrets(self) -> None:
        lore = self.world.lore
        for entry in lore.values():
            if entry.sealed and len(entry.known_by) == 1:
                self.private.setdefault(min(entry.known_by), []).append(entry)
                if entry.lie:
                    self.lies.setdefault(min(entry.known_by), []).append(entry)
        for statement in self.statements:
            if statement.lore and lore[statement.lore].sealed:
                for kind in self.language.crimes_in(self.line(statement.text, keep=False)):
                    self.crimes.setdefault(kind, []).append(statement)

    def _public_texts(self) -> Iterator[str]:
        world = self.world
        texts: list[Text] = [world.title, world.intro, world.setting]
        texts += [fact.say for fact in world.facts]
        rows: list[Lines] = []
        named: list[Thing | Character] = [world.currency, *world.places.values()]
        named += [*world.items.values(), *world.characters.values()]
        for thing in named:
            # A name keeps its spelling from another language often enough.
            yield from (thing.name.default, *thing.name.by_locale.values())
            rows.append(thing.aliases)
        for variable in world.variables.values():
            texts += variable.facts.values()
            rows += variable.names.values()
        for entry in world.lore.values():
            texts.append(entry.cover)
            rows.append(entry.topics)
        for person in world.characters.values():
            texts += [person.persona, *person.states.values()]
            texts += [move.label for move in person.moves.values()]
            rows.append(person.lines)
        yield from filter(None, (text.get(self.locale) for text in texts))
        yield from (line for row in rows for line in row.get(self.locale))
