"""A piece of text, cut into tokens and clauses that keep their places."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from lazzi.languages.words import WORD, stem

Span = tuple[int, int]
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cs}\x00-\x08\x0e-\x1f]")
_SAME_LENGTH = str.maketrans("ёЁİ’‘ʼ", "еЕI'''")
_CLAUSE = regex.compile(r"(?:[^,;:.!?。、—–()\n]|(?<=\d)[,.](?=\d))+")


@dataclass(frozen=True, slots=True)
class Token:
    written: str
    word: str  # Lower case.
    stem: str
    start: int
    end: int


class Line:
    def __init__(self, text: str, locale: str) -> None:
        self.locale = locale
        self.text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).translate(_SAME_LENGTH)
        self.plain = self.text.lower()

    @cached_property
    def tokens(self) -> list[Token]:
        return [
            Token(self.text[m.start() : m.end()], m[0], stem(m[0], self.locale), *m.span())
            for m in WORD.finditer(self.plain)
        ]

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens)

    @cached_property
    def stems(self) -> tuple[str, ...]:
        return tuple(token.stem for token in self.tokens)

    @cached_property
    def clauses(self) -> list[Span]:
        return [match.span() for match in _CLAUSE.finditer(self.plain)]

    @property
    def asks(self) -> bool:
        return "?" in self.plain[-3:]

    def clause(self, position: int) -> Span:
        return next((c for c in self.clauses if c[0] <= position < c[1]), (0, len(self.plain)))


@lru_cache(maxsize=2048)
def line_of(text: str, locale: str) -> Line:
    """For text that comes round again: the player's words, earlier replies, authored lines."""
    return Line(text.strip(), locale)


def inside(position: int, span: Span) -> bool:
    return span[0] <= position < span[1]
