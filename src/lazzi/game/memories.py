"""A game's memory: writing to it through the log, and recalling from it."""

import logging
import secrets
import threading
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice

from lazzi.errors import CommandError, NotFoundError, SaveError
from lazzi.game.chronicler import Chronicler
from lazzi.game.inputs import check_name, check_text
from lazzi.game.played import Played
from lazzi.game.save import Save
from lazzi.game.theatre import Theatre
from lazzi.memory.chronicle import Chronicle, Found, Mind
from lazzi.memory.entry import Memory
from lazzi.memory.indexer import CLOSING
from lazzi.memory.meanings import Meanings
from lazzi.memory.quota import choose, tokens_in
from lazzi.memory.terms import terms
from lazzi.narration.sentences import cut
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.decide import character
from lazzi.rules.state import State
from lazzi.store.log import Log, Record
from lazzi.store.vectors import Vectors
from lazzi.world.diagnostics import did_you_mean

MOST_RECALLED = 100
# A turn reads no more records than this into memory, and waits no more seconds for another who is.
LONG_READ, PATIENCE = 20_000, 2
# A prompt quotes no more of one memory than this many tokens, unless it is pinned.
EXCERPT = 60


class Memories:
    """Nothing is read or loaded until it is needed. Never call it inside a server's batch."""

    def __init__(self, theatre: Theatre, save: Save) -> None:
        self._narrator, self._database, self._save = theatre.narrator, theatre.database, save
        self._indexer = theatre.means.indexer
        self._lock = threading.RLock()
        # Held by work on the indexer's thread, which `close` waits for.
        self.working = threading.Lock()
        self._closed = self._asked = False
        self._begin()

    @property
    def retired(self) -> int:
        """Changes when a memory that an earlier prompt may hold was deleted or replaced."""
        return self._chronicler.retired

    def remember(
        self,
        npc: str | Sequence[str] | None,
        text: str,
        id: str | None = None,
        when: str = "",
        place: str = "",
        claim: bool = False,
    ) -> str:
        world, text = self._narrator.world, check_text("memory", text)
        id = secrets.token_hex(8) if id is None else check_name("memory id", id)
        when = " ".join(check_text("time", when, 200).split())
        names = [npc] if isinstance(npc, str) else npc
        witnesses = names and sorted(
            {character(world, check_name("character", n)).id for n in names}
        )
        if not text.strip():
            raise CommandError("There is nothing to remember. Give the text.")
        places = Tale(world, self._save.state).places if world.campaign else world.places
        if check_text("place", place, 200) and place not in places:
            raise CommandError(f'There is no place "{place}". {did_you_mean(place, places)}')
        seen = None if witnesses is None else tuple(witnesses)
        new = Memory(id, text, "claim" if claim else "fact", when, place, seen, told=True)
        with self._current() as chronicle:
            # Sent again, it is not a second step to undo.
            if any(replace(chronicle.memories[at], step=0) == new for at in chronicle.living(id)):
                return id
        body = {"kind": "remember", "memory": id, "witnesses": witnesses, "place": place}
        body |= {"claim": claim, "locale": self._narrator.locale}  # type: ignore[dict-item]
        self._save.keep(Record(body, f"{when}\n{text}"))
        self.stir()
        return id

    def pin(self, id: str, pinned: bool = True) -> None:
        self._save.keep(Record({"kind": "pin", "memory": self._known(id), "on": bool(pinned)}))

    def forget(self, id: str) -> None:
        self._save.keep(Record({"kind": "forget", "memory": self._known(id)}))

    def every(
        self, npc: str | None = None, start: int = 0, limit: int | None = None, sealed: bool = False
    ) -> list[Memory]:
        """Oldest first. With `sealed`, for an author, also those that are withheld now."""
        with self._current() as chronicle:
            mind = self._mind(npc, *[self._save.state] * (not sealed))
            return list(islice(chronicle.known(mind), start, limit and start + limit))

    def lived(self, start: int, limit: int) -> list[Memory]:
        """Those that the player saw come about, and so may read."""
        return [each for each in self.every() if not each.told][start : start + limit]

    def noted(self, last: int, told: bool) -> list[Memory]:
        """The newest facts and events, without conversations. `told` adds what `remember` gave."""
        kept = (each for each in self.every() if each.kind in ("fact", "event"))
        return [each for each in kept if told or not each.told][-last:]

    def turns(self, before: int | None, count: int) -> tuple[int, list[Played]]:
        """Those of the steps just before that one, with the number of the first step."""
        with self._current():
            steps = self._chronicler.fold.steps
            end = len(steps) if before is None else min(before, len(steps))
            start = max(0, end - count)
            return start, [played for step in steps[start:end] for played in step.turns]

    def recall(self, npc: str | None, text: str, count: int = 10) -> list[Memory]:
        """Best first. It waits until all that was remembered has been indexed."""
        text = check_text("text", text)
        if type(count) is not int or not 1 <= count <= MOST_RECALLED:
            raise CommandError(f"Ask for 1 to {MOST_RECALLED} memories, not {str(count)[:20]}.")
        self._mind(npc)
        self._index()
        with self._current():
            return choose(self._search(text, self._mind(npc, self._save.state), count), count)

    def prompted(
        self,
        npc: str | None,
        text: str,
        state: State,
        count: int,
        tokens: int,
        shown: Collection[str] = (),
        terse: bool = False,
        talk: bool = True,
    ) -> list[Memory]:
        """For a prompt: the pinned, and those to the point, less the ids that it has `shown`.

        `terse` quotes only one sentence of long narration. Without `talk`, only what is true.
        It never waits for the embedding model and never raises.
        """
        try:
            if self._behind > LONG_READ or not self._lock.acquire(timeout=PATIENCE):
                return []
            try:
                with self._current() as chronicle:
                    mind = self._mind(npc, state, self._save.state)
                    found = (
                        self._search(text, mind, count, shown, unasked=True) if text.strip() else []
                    )
                    found = [each for each in found if talk or each.memory.is_true]
                    pinned = [each for each in chronicle.pinned(mind) if each.id not in shown]
                    pinned = [self._excerpt(each, text, tokens) for each in pinned]
                    return choose(self._apt(found, text, count, terse), count, tokens, pinned)
            finally:
                self._lock.release()
        except Exception as error:  # The turn goes on without.
            logging.getLogger("lazzi").warning("Nothing is recalled. %s", error)
            return []
        finally:
            self._asked = True
            if self._meanings is None:
                self.stir()

    def after_turn(self) -> None:
        """Index it now, and not during the next, when the model needs the cores."""
        if self._asked:
            self.stir()

    def stir(self) -> None:
        """Index what is new, in the background."""
        self._indexer.soon(self._index_aside)

    def close(self) -> None:
        """It waits a little for the indexing to stop, since the database is closed next."""
        self._closed = True
        if self.working.acquire(timeout=CLOSING):
            self.working.release()

    @property
    def _behind(self) -> int:
        return self._save.length - (self._log.count if self._log else 0)

    def _begin(self) -> None:
        self._chronicler = Chronicler(self._narrator)
        self._log: Log | None = None
        self._meanings: Meanings | None = None

    @contextmanager
    def _current(self) -> Iterator[Chronicle]:
        with self._lock:
            if self._behind > 0:
                self._log = self._log or Log(self._database, self._save.name)
                try:
                    for record in self._log.read_on():
                        self._chronicler.apply(record)
                except SaveError:
                    self._begin()
                    raise
            yield self._chronicler.chronicle

    def _index_aside(self) -> None:
        with self.working:
            self._index()

    def _index(self) -> None:
        if self._closed:
            return
        with self._current() as chronicle:
            size = len(chronicle.memories)
        if not (size and (embedder := self._indexer.load())) or self._closed:
            return
        with self._current() as chronicle:
            if self._meanings is None:
                stored = Vectors(self._database, self._save.name, embedder.key, embedder.width)
                self._meanings = Meanings(chronicle, embedder, stored)
            fill = partial(self._meanings.fill, len(chronicle.memories))
        fill(lambda: self._closed or self._indexer.closed)

    def _search(
        self, text: str, mind: Mind, count: int, shown: Collection[str] = (), unasked: bool = False
    ) -> list[Found]:
        likeness = self._meanings.likeness(text) if self._meanings else None
        chronicle, locale = self._chronicler.chronicle, self._narrator.locale
        # Its several queries in one transaction, since each costs three round trips more.
        with (
            self._database.transaction()
            if self._meanings and self._meanings.graphed
            else nullcontext()
        ):
            return chronicle.search(text, locale, mind, count, likeness, shown, unasked)

    def _apt(self, found: list[Found], text: str, count: int, terse: bool) -> list[Found]:
        """Those to the point, each once. Talk is long and repeats itself, so one of each kind."""
        kept: dict[str, Found] = {}
        sides = Counter[bool]()
        for each in found:
            if each.to_the_point and sides[each.local] < 2 * count:
                memory = self._excerpt(each.memory, text, EXCERPT, terse)
                key = memory.text if memory.is_true else memory.kind
                sides[each.local] += key not in kept
                kept.setdefault(key, replace(each, memory=memory))
        return list(kept.values())

    def _excerpt(self, memory: Memory, text: str, tokens: int, terse: bool = False) -> Memory:
        """Of a long one: the sentence that has most of the text's words, and those after it."""
        if tokens_in(memory.text) <= tokens:
            return memory
        speech, locale = self._narrator.speech, self._narrator.locale
        wanted, rows = set(terms(text, locale)), cut(memory.text, speech.abbreviations) or [""]
        start = rows.index(max(rows, key=lambda row: len(wanted.intersection(terms(row, locale)))))
        end = start + 1 if terse and memory.kind == "speech" else None
        rest = "…" * bool(start) + speech.joiner.join(rows[start:end])
        if tokens_in(rest) > tokens:
            rest = rest.encode()[: 4 * tokens - 3].decode(errors="ignore") + "…"
        return replace(memory, text=rest)

    def _mind(self, npc: str | None, *states: State) -> Mind:
        world = self._narrator.world
        place = None if npc is None else character(world, check_name("character", npc)).at
        if world.campaign and states and not place:
            place = Tale(world, states[0]).at
        return Mind(npc, place or "", self._chronicler.sealed(*states))

    def _known(self, id: str) -> str:
        with self._current() as chronicle:
            if not chronicle.living(check_name("memory id", id)):
                raise NotFoundError(f'There is no memory "{id}". List them to see their ids.')
        return id
