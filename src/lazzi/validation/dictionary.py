"""How common a word is in a language, by wordfreq's lists as hatch_build.py packs them."""

from array import array
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from lazzi.validation.language import Language


class Words:
    """A table of words that can only be asked about, in a tenth of a dict's memory."""

    def __init__(self, table: Mapping[str, float]) -> None:
        words = sorted(table, key=_key)
        self._hashes = array("q", map(_key, words))
        self._zipfs = array("d", map(table.__getitem__, words))

    def __len__(self) -> int:
        return len(self._hashes)

    def __contains__(self, word: str) -> bool:
        return self.get(word, 0) > 0

    def get(self, word: str, default: float) -> float:
        at = bisect_left(self._hashes, key := _key(word))
        return self._zipfs[at] if key in self._hashes[at : at + 1] else default


def _key(word: str) -> int:
    # As text, "と" has the hash of "h0".
    return hash(word.encode(errors="replace"))


def dictionary_of(language: Language) -> Words:
    """Empty for unspaced text, whose tokens are not words."""
    return words_of(language.dictionary, "rare", "common") if language.spaced else Words({})


@cache
def words_of(language: str, *parts: str) -> Words:
    """The "common" words go down to 3, and the "rare" ones on to 1.8."""
    return Words({word: zipf for part in parts for word, zipf in _part(language, part).items()})


@cache
def frequencies(language: str) -> Mapping[str, float]:
    """The common words on the Zipf scale: 3 is once in a million words, 6 once in a thousand.

    Empty for a language that wordfreq lacks.
    """
    return _part(language, "common")


def _part(language: str, part: str) -> dict[str, float]:
    with (files("lazzi_words") / "lists.zip").open("rb") as file, ZipFile(file) as lists:
        if f"{language}/{part}.words" not in lists.namelist():
            return {}
        rows, buckets = (
            lists.read(f"{language}/{part}.{x}").decode() for x in ("words", "buckets")
        )
    zipf = {mark: 9 - (ord(mark) - 48) / 100 for mark in set(buckets)}
    table, word = {}, ""
    for row, mark in zip(rows.split("\n"), buckets, strict=False):
        word = word[: ord(row[0]) - 48] + row[1:]
        table[word] = zipf[mark]
    return table
