"""A language's checks.yaml, compiled. docs/languages.md describes the file."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import regex

from lazzi.errors import CommandError
from lazzi.languages import language_of, read
from lazzi.languages.words import stem
from lazzi.validation.text import Line, Span, Token

Pattern = regex.Pattern[str]


def listed(entries: str) -> list[str]:
    return [entry.strip().replace("ё", "е") for entry in entries.split(",") if entry.strip()]


class Language:
    def __init__(self, code: str, data: Mapping[str, Any]) -> None:
        self.code = code
        self.spaced = data.get("spaced", "yes") == "yes"
        self.capitals_mark_names = data.get("capitals_mark_names", "yes") == "yes"
        self.inflects_names = data.get("inflects_names", "no") == "yes"
        scripts = "".join(rf"\p{{{name}}}" for name in listed(data["scripts"]))
        self.script = regex.compile(f"[{scripts}]")
        self.dictionary: str = data.get("dictionary", code)
        self.neighbours = listed(data.get("neighbours", ""))
        self.stop_words = self._words(data["stop_words"])
        self.capitalised = {stem(word, code) for word in self._words(data.get("capitalised", ""))}
        self.sound_characters = frozenset(data.get("sound_characters", "")) - {" "}
        self.noun_endings = tuple(listed(data.get("noun_endings", "")))
        self.fleeting_vowels = listed(data.get("fleeting_vowels", ""))
        self.letters = self._table(data.get("letters", {}))
        self.numbers = {word: int(n) for word, n in self._table(data["numbers"]).items()}
        self.scales = {word: int(n) for word, n in self._table(data["scales"]).items()}
        self.compounds = data.get("compound_numbers", "no") == "yes"
        self.drops_last_scale = data.get("drops_last_scale", "no") == "yes"
        self._cues = self._patterns(data["cues"])
        self.trades = self._patterns(data.get("trades", {}))
        self._crimes = self._patterns(data.get("crimes", {}))
        self.weather = self._patterns(data.get("weather", {}))
        self.times = self._patterns(data.get("times", {}))
        self.opposites = [
            (self.compile(one), self.compile(other))
            for one, other in data.get("opposites", {}).items()
        ]

    def compile(self, entries: str) -> Pattern:
        """Regular expressions, in which `*` is any ending, `~` a few words and `;` a comma."""
        gap = r"(?: [\w']+){0,3}? " if self.spaced else r"\w{0,5}?"
        body = "|".join(sorted(listed(entries), key=len, reverse=True)) or "(?!)"
        body = regex.sub(r" ?~ ?", lambda _: gap, body.replace("*", r"\w*").replace(";", ","))
        # In unspaced text, only two Latin letters in a row are sure to be within one word.
        letter = r"\w" if self.spaced else "[a-z]"
        edge = rf"(?!(?<={letter}){letter})"
        return regex.compile(f"{edge}(?:{body}){edge}")

    def cue(self, name: str) -> Pattern:
        return self._cues.get(name, _NEVER)

    def says(self, name: str, line: Line, span: Span | None = None) -> str:
        """The cue's words, if they are in the line or in that part of it."""
        match = self.cue(name).search(line.plain, *(span or ()))
        return match[0] if match else ""

    def spans(self, name: str, line: Line, span: Span | None = None) -> list[Span]:
        return [match.span() for match in self.cue(name).finditer(line.plain, *(span or ()))]

    def ends_with(self, name: str, line: Line, position: int) -> bool:
        """Whether the cue comes just before `position`."""
        start = line.clause(position)[0]
        return any(
            not line.plain[match.end() : position].strip()
            for match in self.cue(name).finditer(line.plain, start, position, overlapped=True)
        )

    def starts_with(self, name: str, line: Line, position: int) -> bool:
        """Whether the cue comes just after `position`."""
        return self.cue(name).match(line.plain[position:].lstrip(" -'")) is not None

    def denies(self, line: Line, span: Span | None = None) -> bool:
        text = line.plain[slice(*span)] if span else line.plain
        return self.cue("negation").search(self.cue("not_negation").sub(" ", text)) is not None

    def asserts(self, line: Line, position: int) -> bool:
        """Whether the clause at `position` is offered as true, not asked, wished or denied."""
        return not (
            line.asks or self.says("unreal", line) or self.denies(line, line.clause(position))
        )

    def crimes_in(self, line: Line, span: Span | None = None) -> set[str]:
        return {kind for kind, cue in self._crimes.items() if cue.search(line.plain, *(span or ()))}

    def content(self, line: Line, span: Span | None = None) -> list[Token]:
        start, end = span or (0, len(line.plain))
        return [t for t in line.tokens if start <= t.start < end and t.word not in self.stop_words]

    def gist(self, line: Line, span: Span | None = None) -> frozenset[str]:
        return frozenset(token.stem for token in self.content(line, span))

    def _words(self, text: str) -> frozenset[str]:
        return frozenset(Line(text, self.code).words)

    def _patterns(self, section: Mapping[str, str]) -> dict[str, Pattern]:
        return {name: self.compile(entries) for name, entries in section.items()}

    @staticmethod
    def _table(section: Mapping[str, str]) -> dict[str, str]:
        return {word: value for value, entries in section.items() for word in listed(entries)}


_NEVER = regex.compile("(?!)")


@lru_cache(maxsize=32)
def language_for(locale: str) -> Language:
    data = read(locale, "checks")
    try:
        return Language(language_of(locale) or locale, data)
    except (KeyError, ValueError, AttributeError, regex.error) as error:
        raise CommandError(
            f"checks.yaml for {locale} has a missing or malformed entry: {error}. "
            "docs/languages.md lists what it needs."
        ) from error
