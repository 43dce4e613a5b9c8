"""From a card or a lorebook to the sections of a world."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import Any

import regex
from anyascii import anyascii

from lazzi import languages
from lazzi.authoring.importing.formats import Book, Card, Entry
from lazzi.authoring.importing.prose import USER, Prose
from lazzi.errors import CommandError
from lazzi.languages.words import words
from lazzi.narration.sentences import plain
from lazzi.narration.speech import fill, find, speech_for
from lazzi.narration.utterance import listening_for
from lazzi.world.build import is_reserved
from lazzi.world.model import World
from lazzi.world.schema import MAX_TEXT

# Every prompt holds these, and a local model reads slowly. The first two are in UTF-8, which
# follows the count of tokens across scripts.
LONGEST_PERSONA = 3000
LONGEST_SETTING = 1200
LONGEST_EXAMPLE = 360
MOST_EXAMPLES = 2
LONGEST_LORE = 240
LONGEST_NAME = 100
MOST_TOPICS = 30
MOST_GREETINGS = 100
COMMON_SHARE = 0.2
_SCENARIO = regex.compile(r"(?:^|[;.] )scenario ?: ?", regex.I)
_PATTERN = regex.compile(r"/(.+)/[a-z]*")
_UNUSED = {
    "system_prompt": "its system prompt, since lazzi writes its own",
    "post_history_instructions": "its post-history instructions, since lazzi writes its own",
    "group_only_greetings": "its greetings for group chats",
    "creator_notes": "the creator's notes",
    "tags": "its tags",
}
Sections = dict[str, Any]


def language_of(text: str) -> tuple[str, bool]:
    """The language whose small words are commonest in it, and whether they are as many as usual."""
    found = Counter(words(text[:20_000]))

    def count(code: str) -> int:
        return sum(found[word] for word in speech_for(code).common)

    best = max(sorted(languages.folders(), key=lambda code: code != "en"), key=count)
    return best, count(best) >= COMMON_SHARE * found.total()


def new_id(name: str, taken: Container[str], otherwise: str) -> str:
    base = regex.sub(r"[^a-z0-9]+", "_", anyascii(name).casefold())[:40].strip("_")
    if not base.isidentifier() or is_reserved(base):
        base = f"{otherwise}_{base}".strip("_")
    numbered = (f"{base}_{number}" for number in range(2, 10**9))
    return base if base not in taken else next(id for id in numbered if id not in taken)


class Converter:
    """`into` is the world that this will be added to, if it is not to be a new one."""

    def __init__(self, source: Card | Book, title: str, locale: str, into: World | None) -> None:
        self._source, self._into, self._locale = source, into, locale
        self._words = languages.read(locale if languages.has(locale, "cards") else "en", "cards")
        self._card = source if isinstance(source, Card) else Card(name=self._keeper(into))
        self._book = source.character_book if isinstance(source, Card) else source
        self.name = plain(self._card.name)
        if not 0 < len(self.name) <= LONGEST_NAME:
            raise CommandError(f"The card needs a name of at most {LONGEST_NAME} characters.")
        self.title = self.name if source is self._card else plain(source.name or title)[:100]
        self.npc = new_id(self.name, into.characters if into else (), "character")
        called = plain(self._card.nickname)[:LONGEST_NAME] or self.name
        self._prose = Prose(called, self._words["visitor"], speech_for(locale))
        self._lore: Sections = {}
        self._ids = set(into.lore if into else ())
        self._texts: Sections = {e.text.default: None for e in into.lore.values()} if into else {}
        self._counts: Counter[str] = Counter()
        self._left_out: list[str] = []

    def _keeper(self, into: World | None) -> str:
        """Who {{char}} is in a lorebook that comes alone."""
        if into and len(into.characters) == 1:
            return next(iter(into.characters.values())).name.default
        return str(self._words["keeper"])

    @property
    def left_out(self) -> list[str]:
        counted = (f"{what}: {count}" for what, count in self._counts.items())
        return [*self._left_out, *counted, *sorted(self._prose.dropped)[:20]]

    def sections(self, portrait: str) -> Sections:
        alone, card = self._source is self._book, self._card
        standing = self._entries(None if alone or not self._into else self.npc)
        if self._into and alone:
            return {"lore": self._lore}
        persona, scenario, examples = self._described(card)
        shared = [*scenario, *standing]
        setting = "" if self._into else self._kept(shared, LONGEST_SETTING)
        if alone:
            persona = [fill(self._words["keeps"], {"title": self.title})]
        character: Sections = {
            "name": self.name,
            "aliases": [plain(card.nickname)[:LONGEST_NAME]] * bool(plain(card.nickname)),
            "portrait": portrait,
            "persona": self._kept(persona + shared * bool(self._into), LONGEST_PERSONA),
            "examples": self._examples(examples),
            "lines": list(self._words["lines"]),
        }
        variables, character["barks"] = self._greetings(card)
        self._note_unused(card)
        head: Sections = {"title": self.title, "locales": [self._locale], "setting": setting}
        head |= {"canon": "open", "replies": "long", "actions": True}
        body = {"variables": variables, "characters": {self.npc: _set(character)}}
        return ({} if self._into else _set(head) | {"openers": False}) | _set(
            body | {"lore": self._lore}
        )

    def _described(self, card: Card) -> tuple[list[str], list[str], list[str]]:
        """Paragraphs of the persona and of the scenario, and the character's example turns."""
        prose = self._prose
        paragraphs, turns = prose.parted(f"{card.description}\n<START>\n{card.personality}")
        loose, examples = prose.parted(card.mes_example, dialogue=True)
        persona, scenes = [], prose.expand(card.scenario).split("\n")
        for paragraph in paragraphs:
            own, *scene = _SCENARIO.split(
                paragraph.rstrip("] ") if "[" in paragraph[:1] else paragraph, 1
            )
            persona.append(prose.told(own))
            scenes += scene
        scenario = [
            # A card's "you" is the player, where lazzi's is the character.
            fill(self._words["addressed"], {"text": prose.told(scene)})
            if USER not in scene and self._speaks_to_reader(scene)
            else prose.told(scene)
            for scene in scenes
        ]
        # Many cards describe by an interview. What is no example still tells who this is.
        examples = examples or loose
        shown = max(0, MOST_EXAMPLES - len(examples))
        persona += map(prose.gist, turns[shown:] if any(persona) else turns)
        return list(filter(None, persona)), list(filter(None, scenario)), examples + turns[:shown]

    def _speaks_to_reader(self, text: str) -> bool:
        return bool(find(listening_for(self._locale).signs["you"], tuple(words(text))))

    def _kept(self, paragraphs: list[str], longest: int) -> str:
        """As much as fits. The rest becomes lore, which is looked up when it is spoken of."""
        parts = [part for each in paragraphs for part in self._prose.pieces(each, LONGEST_EXAMPLE)]
        size, fitting = 0, 0
        while (
            fitting < len(parts)
            and (size := size + len(parts[fitting].encode()) + 1) <= longest + 1
        ):
            fitting += 1
        if rest := parts[fitting:]:
            self._add_lore(f"{self.npc}_more", rest, [], self.npc)
            moved = f"{sum(map(len, rest)):,} characters of description"
            self._left_out.append(f"{moved} from the standing prompt; they are lore instead")
        return "\n".join(parts[:fitting])

    def _examples(self, turns: list[str]) -> list[str]:
        prose, kept = self._prose, []
        for turn in turns[:MOST_EXAMPLES]:
            # Shown its long gestures, a small model writes little else.
            parts = prose.pieces(prose.said(turn), LONGEST_EXAMPLE)
            kept += parts[:1]
            self._counts.update(["example replies that were shortened"] * (len(parts) > 1))
        self._counts.update(["example replies past the first two"] * len(turns[MOST_EXAMPLES:]))
        if turns:
            self._left_out.append("the player's side of the example dialogue, and its gestures")
        return kept

    def _greetings(self, card: Card) -> tuple[Sections, Sections]:
        """The variable that picks among several, and a bark for each."""
        prose, barks, written = self._prose, {}, [card.first_mes, *card.alternate_greetings]
        self._counts.update(["greetings past the first 100"] * len(written[MOST_GREETINGS:]))
        lines = [
            prose.line(prose.unlabelled(text), "{player}") for text in written[:MOST_GREETINGS]
        ]
        self._counts.update("greetings that were too long" for x in lines if len(x) > MAX_TEXT)
        lines = [line for line in lines if 0 < len(line) <= MAX_TEXT]
        choice = f"{self.npc}_greeting"
        for number, line in enumerate(lines, 1):
            when = {"when": f"{choice} == {number}"} if len(lines) > 1 else {}
            barks[f"greeting_{number}"] = {"on": "approach", **when, "once": True, "lines": [line]}
        variable = {"min": 1, "max": len(lines), "start": 1, "hidden": True}
        return ({choice: variable} if len(lines) > 1 else {}), barks

    def _entries(self, known_by: str | None) -> list[str]:
        """Add the keyed entries to the lore, and return the text of those that always apply."""
        prose, standing = self._prose, []
        for entry in self._book.entries:
            paragraphs, turns = prose.parted(entry.content)
            texts = list(filter(None, [*map(prose.told, paragraphs), *map(prose.gist, turns)]))
            if entry.disable or not entry.enabled or not texts:
                self._counts["lore entries that are switched off or empty"] += 1
                continue
            self._counts.update(
                ["lore entries written as dialogue, all but the answers"] * bool(turns)
            )
            self._counts.update(["lore entries' secondary keys"] * bool(entry.secondary_keys))
            if entry.constant and not (self._into and self._source is self._book):
                standing += texts
            else:
                topics = self._topics(entry)
                self._add_lore(entry.name or "".join(topics[:1]), texts, topics, known_by)
        if self._book.entries:
            self._left_out.append("the lorebook's order, positions, chances and budgets")
        return standing

    def _topics(self, entry: Entry) -> list[str]:
        topics = []
        for key in entry.keys:
            pattern = _PATTERN.fullmatch(key)
            options = (
                regex.sub(r"\\b|\(\?:|[()^$]", "", pattern[1]).split("|") if pattern else [key]
            )
            if pattern and not all(regex.fullmatch(r"[\w '-]+", each) for each in options):
                self._counts["keys that are patterns, and not plain words"] += 1
            else:
                topics += [self._prose.key(option) for option in options]
        topics = [topic for topic in dict.fromkeys(topics) if 0 < len(topic) <= LONGEST_NAME]
        self._counts.update(["keys past an entry's first 30"] * len(topics[MOST_TOPICS:]))
        return topics[:MOST_TOPICS]

    def _add_lore(
        self, name: str, texts: Iterable[str], topics: list[str], known_by: str | None
    ) -> None:
        """In short parts, so that a turn reads only those that bear on it."""
        stem = new_id(name, (), "lore")
        for part in self._prose.pieces(
            " ".join(map(speech_for(self._locale).finished, texts)), LONGEST_LORE
        ):
            if part in self._texts:
                self._counts["pieces of lore that the world has already"] += 1
                # Under other keys too, it is still to be found by them.
                if topics and (same := self._texts[part]):
                    same["topics"] = [*dict.fromkeys([*same.get("topics", ()), *topics])]
                    del same["topics"][MOST_TOPICS:]
                continue
            id = new_id(
                stem if stem not in self._ids else f"{stem}_{len(self._ids)}", self._ids, "lore"
            )
            self._ids.add(id)
            entry = _set({"text": part, "topics": list(topics), "known_by": known_by})
            self._texts[part] = self._lore[id] = entry

    def _note_unused(self, card: Card) -> None:
        self._left_out += [why for key, why in _UNUSED.items() if getattr(card, key)]
        if isinstance(card.assets, list) and len(card.assets) > 1:
            self._left_out.append("its assets, but for a main picture that is in the file")
        if isinstance(card.extensions, dict):
            self._left_out.append(f"its extensions: {plain(', '.join(card.extensions))[:200]}")


def _set(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
