"""Find many phrases in a line at once, in any inflection."""

from collections.abc import Iterator
from dataclasses import dataclass

from lazzi.validation.text import Line


@dataclass(frozen=True, slots=True)
class Mention:
    id: str
    start: int
    end: int


class Phrases:
    """The cost of a search does not grow with the number of phrases."""

    def __init__(self, locale: str) -> None:
        self._locale = locale
        self._ids: dict[tuple[str, ...], dict[str, None]] = {}
        self._lengths: dict[str, list[int]] = {}

    def add(self, phrase: str, name: str) -> None:
        if key := Line(phrase, self._locale).stems:
            self._ids.setdefault(key, {})[name] = None
            self._lengths[key[0]] = sorted({*self._lengths.get(key[0], ()), len(key)}, reverse=True)

    def every(self, line: Line) -> Iterator[Mention]:
        """In order of position, the longer first."""
        for at, first in enumerate(line.stems):
            for length in self._lengths.get(first, ()):
                if at + length <= len(line.stems):
                    for name in self._ids.get(line.stems[at : at + length], ()):
                        yield Mention(name, line.tokens[at].start, line.tokens[at + length - 1].end)

    def find(self, line: Line) -> list[Mention]:
        """Without those that lie within a longer one, as "key" does in "iron key"."""
        found: list[Mention] = []
        for mention in self.every(line):
            last = found[-1] if found else None
            if (
                not last
                or mention.end > last.end
                or (mention.start, mention.end)
                == (
                    last.start,
                    last.end,
                )
            ):
                found.append(mention)
        return found
