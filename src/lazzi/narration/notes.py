"""What one character may be told of the lore, and which of it a player's text brings up."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lazzi.languages.words import words
from lazzi.memory.index import WordIndex
from lazzi.memory.terms import terms, weighed
from lazzi.narration.speech import Speech, fill
from lazzi.rules.knowledge import is_sealed, knows
from lazzi.rules.state import State
from lazzi.validation.secrets import sealed_words
from lazzi.world.model import Lore, World

# Up to this many characters of notes stand in the system prompt; more are looked up by topic.
STANDING = 900
# A world of long talks would look them up at every turn, and reading them once is quicker.
STANDING_BYTES_IF_LONG = 3000
RECALLED = 3
# A word among a note's topics counts so many times one in its text.
TOPIC = 4
# Characters of them in one turn, if there are several. The player waits while they are read.
MOST_RECALLED = 500


@dataclass(frozen=True, slots=True, eq=False)
class Note:
    text: str
    topics: tuple[str, ...]
    lore: Lore | None = None
    # Shown in the entry's place while it is sealed.
    cover: bool = False

    @property
    def gated(self) -> bool:
        return self.lore is not None and self.lore.until is not None

    def visible(self, state: State) -> bool:
        return self.lore is None or is_sealed(self.lore, state) == self.cover


class Notes:
    def __init__(self, world: World, locale: str, speech: Speech, npc: str) -> None:
        self._locale = locale
        self.all = list(_notes(world, locale, speech, npc))
        self.gated = [note for note in self.all if note.gated]
        self.lies = [note for note in self.all if note.cover and note.lore and note.lore.lie]
        constant = [note for note in self.all if not note.gated]
        text = "".join(note.text for note in constant)
        roomy = world.long_replies and len(text.encode()) <= STANDING_BYTES_IF_LONG
        self.standing = constant if roomy or len(text) <= STANDING else []

    def opened(self, before: State, after: State) -> list[Note]:
        if before is after:
            return []
        return [n for n in self.gated if not n.cover and n.visible(after) and not n.visible(before)]

    def current(self, before: State, after: State) -> list[Note]:
        """The gated notes that may stand in the system prompt during this turn."""
        shown, size = [], 0
        for note in self.gated:
            if note.visible(before) and note.visible(after):
                shown.append(note)
                size += len(note.text)
                if size > STANDING:
                    return []
        return shown

    def recall(self, text: str, state: State) -> list[Note]:
        """Those that it mentions, best first, and then those that they link to.

        Sealed notes are not searched, so they cannot sway the order, and no link leads through one.
        """
        hidden = {note for note in self.gated if not note.visible(state)}
        seen = np.flatnonzero([note not in hidden for note in self.all])
        if not (len(seen) and (query := weighed(text, self._locale))):
            return []
        texts, topics = self._indexes
        scores = texts.search(query, seen).own + TOPIC * topics.search(query, seen).own
        order = np.argsort(-scores, kind="stable")[:RECALLED]
        found = [self.all[seen[at]] for at in order if scores[at] > 0]
        # The list grows as it is read, so the nearest links come first.
        for note in found:
            for link in note.lore.links if note.lore and len(found) <= RECALLED else ():
                found += [n for n in self._by_id[link] if n not in hidden and n not in found]
        found = found[: RECALLED + 1]
        while len(found) > 1 and sum(len(note.text) for note in found) > MOST_RECALLED:
            found.pop()
        return found

    @cached_property
    def _indexes(self) -> tuple[WordIndex, WordIndex]:
        texts, topics = WordIndex(), WordIndex()
        for note in self.all:
            texts.add(terms(note.text, self._locale))
            topics.add(terms(" ".join(note.topics), self._locale))
        return texts, topics

    @cached_property
    def _by_id(self) -> dict[str, list[Note]]:
        found = defaultdict(list)
        for note in self.all:
            if note.lore:
                found[note.lore.id].append(note)
        return found


def _notes(world: World, locale: str, speech: Speech, npc: str) -> Iterable[Note]:
    for entry in world.lore.values():
        if not knows(entry, npc):
            continue
        topics = entry.topics.get(locale)
        text, cover = entry.text.get(locale), entry.cover.get(locale)
        if entry.lie:
            # Nothing tells the model that the story is false.
            before, after = ("believes", "corrected") if entry.mistaken else ("claims", "admits")
            cover = fill(speech.prompt[before], {"text": cover})
            text = fill(speech.prompt[after], {"text": text})
        if not entry.sealed or entry.until is not None:
            yield Note(text, topics, entry)
        if cover:
            # A right guess must not bring up what a wrong one would not.
            secret = {word for row in sealed_words(entry) for word in words(row)}
            unsealed = tuple(topic for topic in topics if secret.isdisjoint(words(topic)))
            yield Note(cover, unsealed, entry, cover=True)
    for thing in (*world.places.values(), *world.items.values()):
        if about := thing.about.get(locale):
            name = thing.name.get(locale)
            yield Note(f"{name}: {about}", (name, *thing.aliases.get(locale)))
