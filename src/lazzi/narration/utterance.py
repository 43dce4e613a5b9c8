"""A line of a player's, or an example of one, read for comparison."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from lazzi import languages
from lazzi.errors import CommandError
from lazzi.languages.words import WORD, is_question, stem, words
from lazzi.models.encoder import Encoder
from lazzi.narration.sentences import cut, plain
from lazzi.narration.speech import Phrase, Speech, find, phrases_of

Vectors = NDArray[np.float32]
ADAPTER = Path(__file__).parent / "weights" / "adapter.safetensors"
# Bounds on the time that one line takes.
MOST_PARTS = 3
LONGEST_PART = 200
_CLAUSE = regex.compile(r"[^,;:，；：—]+")
_SIGNS = ("denial", "no_denial", "aside", "me", "you")


@dataclass(frozen=True, slots=True)
class Listening:
    """A language's listening.yaml."""

    tones: dict[str, list[str]]
    chatter: list[str]
    signs: dict[str, tuple[Phrase, ...]]


@cache
def listening_for(locale: str) -> Listening:
    """The encoder is multilingual, so English examples serve a language that has none."""
    data = languages.read(locale if languages.has(locale, "listening") else "en", "listening")
    try:
        return Listening(data["tones"], data["chatter"], {k: phrases_of(data[k]) for k in _SIGNS})
    except (KeyError, TypeError) as error:
        raise CommandError(f"listening.yaml for {locale} lacks {error}.") from error


@dataclass(frozen=True, slots=True, eq=False)
class Utterance:
    # Of unit length: the whole, and each telling word.
    meaning: Vectors
    words: Vectors
    stems: frozenset[str]
    denies: bool
    # Which of "asks", "aside", "me" and "you" it shows.
    signs: frozenset[str]


class Ear:
    def __init__(self, encoder: Encoder, locale: str, speech: Speech) -> None:
        self._encoder, self._locale, self._speech = encoder, locale, speech
        self._signs = listening_for(locale).signs

    def parts(self, text: str) -> list[str]:
        """The ways to take a line: whole, and by the sentence or clause, the last first."""
        sentences = cut(plain(text), self._speech.abbreviations)
        clauses = [c.strip() for s in sentences for c in _CLAUSE.findall(s) if words(c)]
        if not clauses or (len(clauses) > 1 and self._takes_back(clauses[-1])):
            return []
        pieces = clauses if any(map(self._denies, clauses)) or len(sentences) == 1 else sentences
        # A short clause alone, such as a name or "please", is too little to go by.
        worth = (piece for piece in reversed(pieces) if self._speech.length(piece) >= 3)
        parts = dict.fromkeys([" ".join(sentences), *worth])
        return [part for part in parts if len(part) <= LONGEST_PART][:MOST_PARTS]

    def read(self, text: str, vectors: Vectors | None = None) -> Utterance:
        """`vectors` is what `encode` gave for this text before."""
        vectors = self.encode(text) if vectors is None else vectors
        text = tidy(text, self._speech)
        said, common = tuple(words(text)), self._speech.common
        signs = {name for name in ("aside", "me", "you") if find(self._signs[name], said)}
        return Utterance(
            meaning=vectors[0],
            words=vectors[1:],
            stems=frozenset(stem(word, self._locale) for word in said if word not in common),
            denies=any(map(self._denies, _CLAUSE.findall(text))),
            signs=frozenset(signs | ({"asks"} if is_question(text) else set())),
        )

    def encode(self, text: str) -> Vectors:
        """The meaning of the whole, and then of each telling word."""
        text = tidy(text, self._speech)
        window = self._encoder.read(text)[0]
        spans, meaning = np.array(window.spans), window.vectors.mean(0)
        found = [
            window.vectors[inside].mean(0)
            for start, end in self._telling(text)
            if (inside := (spans[:, 0] < end) & (spans[:, 1] > start)).any()
        ]
        return unit(np.array([meaning, *(found or [meaning])]))

    def _telling(self, text: str) -> Iterator[tuple[int, int]]:
        found = WORD.finditer(text)
        return (word.span() for word in found if word[0].casefold() not in self._speech.common)

    def _denies(self, clause: str) -> bool:
        """ "Won't you sell me one?" denies nothing."""
        said = f" {' '.join(words(clause))} "
        for phrase in self._signs["no_denial"]:
            said = said.replace(f" {' '.join(phrase)} ", " ")
        own = tuple(said.split())
        asking = is_question(self._speech.finished(clause.strip())) and not find(
            self._signs["me"], own[:1]
        )
        return bool(find(self._signs["denial"], own)) and not asking

    def _takes_back(self, clause: str) -> bool:
        """As the end of "Oil? No thanks." does."""
        return self._denies(clause) and self._speech.length(clause) <= 3


def tidy(text: str, speech: Speech) -> str:
    """With the capital and the last mark that players leave out."""
    return speech.finished(text[:1].upper() + text[1:])


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32)
