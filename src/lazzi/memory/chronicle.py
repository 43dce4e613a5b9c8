"""All that one game remembers, and finding in it: gather by words and by meaning, then rank."""

import hashlib
from array import array
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from lazzi.memory.entry import Memory
from lazzi.memory.index import Floats, Matches, Places, WordIndex, best
from lazzi.memory.terms import terms, weighed

# Candidates from each search, for local and for global memories each.
GATHERED = 40
# Fitted on half of LoCoMo, and rounded.
MEANING, NEAR, EPISODE, DATED, NAMED, LENGTH, ANSWERS, ASKS = 4.5, 2, 0.9, 1.4, 0.9, 1.5, 0.6, -0.5
TRUE, UNUSUAL = 1.5, 3
# Beyond this many terms, being longer is no merit.
LONG = 40
# A memory is to the point if it shares so telling a word with the query, or means so much the same.
TELLING, ALIKE = 0.5, 0.3


class Likeness(Protocol):
    """Of one query to the memories. 0 is as alike as any two sentences, and 1 the same."""

    def nearest(self, among: Places, count: int) -> Places:
        """Indexes into `among`."""

    def of(self, places: Places) -> Floats: ...


@dataclass(frozen=True, slots=True)
class Mind:
    """Who is recalling. With no `npc` it is the game, which knows everything."""

    npc: str | None = None
    place: str = ""
    # The ids of the lore that is sealed now.
    sealed: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Audience:
    witnesses: tuple[str, ...] | None
    place: str
    # Lore that must be open for the memory to be recalled.
    gates: frozenset[str]

    def admits(self, mind: Mind) -> bool:
        saw = mind.npc is None or self.witnesses is None or mind.npc in self.witnesses
        return saw and self.gates.isdisjoint(mind.sealed)

    def is_local(self, mind: Mind) -> bool:
        if self.place and mind.place:
            return self.place == mind.place
        return mind.npc in (self.witnesses or ())


@dataclass(frozen=True, slots=True)
class Found:
    memory: Memory
    local: bool
    to_the_point: bool


@dataclass(slots=True)
class Chronicle:
    """A memory keeps its place for good. One that is undone or replaced is only not `alive`."""

    memories: list[Memory] = field(default_factory=list)
    # What each is searched by, without the words that frame it, and a hash of that.
    gists: list[str] = field(default_factory=list)
    digests: "array[int]" = field(default_factory=lambda: array("q"))
    alive: bytearray = field(default_factory=bytearray)
    pins: set[str] = field(default_factory=set)
    by_id: dict[str, list[int]] = field(default_factory=dict)
    words: WordIndex = field(default_factory=WordIndex)
    _asks: bytearray = field(default_factory=bytearray)
    _lengths: bytearray = field(default_factory=bytearray)
    _true: bytearray = field(default_factory=bytearray)
    _audiences: dict[Audience, int] = field(default_factory=dict)
    _audience: "array[int]" = field(default_factory=lambda: array("i"))

    def add(
        self, memory: Memory, locale: str, gist: str = "", gates: frozenset[str] = frozenset()
    ) -> int:
        place, gist = len(self.memories), gist or memory.text
        audience = Audience(memory.witnesses, memory.place, gates)
        found = terms(gist, locale)
        self._lengths.append(min(len(found), LONG))
        self._true.append(memory.is_true)
        self.words.add(found, terms(memory.when, locale), (memory.when, audience))
        # What the game wrote of a secret must not sway the others.
        self.words.rate(found, not (memory.told and gates))
        self.memories.append(memory)
        self.gists.append(gist)
        hashed = hashlib.blake2b(gist.encode(), digest_size=8).digest()
        self.digests.append(int.from_bytes(hashed, signed=True))
        self.alive.append(1)
        self._asks.append("?" in gist or "？" in gist)
        self._audience.append(self._audiences.setdefault(audience, len(self._audiences)))
        self.by_id.setdefault(memory.id, []).append(place)
        return place

    def living(self, id: str) -> list[int]:
        return [place for place in self.by_id.get(id, ()) if self.alive[place]]

    def known(self, mind: Mind) -> Iterator[Memory]:
        """Oldest first."""
        return map(self._at, self._seen(mind).tolist())

    def pinned(self, mind: Mind) -> list[Memory]:
        places = sorted(place for id in self.pins for place in self.living(id))
        audiences = list(self._audiences)
        return [self._at(p) for p in places if audiences[self._audience[p]].admits(mind)]

    def search(
        self,
        text: str,
        locale: str,
        mind: Mind,
        count: int,
        likeness: Likeness | None = None,
        without: Collection[str] = (),
        unasked: bool = False,
    ) -> list[Found]:
        """Best first: at least `count` local ones and `count` global, if there are so many.

        `unasked` is for a text that is no question about the past, but may bring it to mind.
        """
        seen = self._seen(mind)
        if not len(seen):
            return []
        matches = self.words.search(weighed(text, locale), seen)
        scores = self._reminders(matches, seen) if unasked else self._answers(matches, seen)
        # Merit alone must not fill the candidates with what has nothing to do with the text.
        worded = np.where(matches.own > 0, scores, 0) if unasked else scores

        local = self._flags(lambda audience: audience.is_local(mind))[seen]
        wanted, gathered = max(GATHERED, count) + len(without), []
        for side in (np.flatnonzero(local), np.flatnonzero(~local)):
            gathered.append(side[best(worded[side], wanted)])
            if likeness and len(side):
                gathered.append(side[likeness.nearest(seen[side], wanted)])
        at = np.unique(np.concatenate(gathered))

        alike = likeness.of(seen[at]) if likeness else np.zeros(len(at), np.float32)
        apt = (matches.telling[at] >= TELLING) | (alike >= ALIKE)
        # With no likeness to go by, one that has none of the words comes after all that have.
        ranked = scores[at] + MEANING * alike + 100 * (not likeness) * (matches.near[at] > 0)
        # Of two that are as good, the later.
        order = np.lexsort((-at, -ranked))
        found = (Found(self._at(seen[at[i]]), bool(local[at[i]]), bool(apt[i])) for i in order)
        return [each for each in found if each.memory.id not in without]

    def _answers(self, matches: Matches, seen: Places) -> Floats:
        asks, lengths = (np.array(each, np.float32)[seen] for each in (self._asks, self._lengths))
        scores = NEAR * matches.near + EPISODE * matches.episode + DATED * matches.dated
        scores += NAMED * matches.named + LENGTH * np.log1p(lengths) + ASKS * asks
        scores[1:] += ANSWERS * (matches.own * asks)[:-1]
        return np.asarray(scores, np.float32)

    def _reminders(self, matches: Matches, seen: Places) -> Floats:
        """Facts come before talk, and what was unusual before the daily round."""
        true, rarities = (np.array(a, np.float32)[seen] for a in (self._true, self.words.rarities))
        merit = TRUE * true + UNUSUAL * np.minimum(rarities, 2) / 2
        return np.asarray(NEAR * matches.own + DATED * matches.dated + merit, np.float32)

    def _at(self, place: int) -> Memory:
        memory = self.memories[place]
        return replace(memory, pinned=True) if memory.id in self.pins else memory

    def _seen(self, mind: Mind) -> Places:
        admitted = self._flags(lambda audience: audience.admits(mind))
        return np.flatnonzero(admitted & np.array(self.alive, bool))

    def _flags(self, test: Callable[[Audience], bool]) -> np.ndarray:
        flags = np.array([test(audience) for audience in self._audiences], bool)
        return flags[np.array(self._audience, np.intp)]
