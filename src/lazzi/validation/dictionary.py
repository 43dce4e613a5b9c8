"""How common a word is in a language, by wordfreq's lists as hatch_build.py packs them."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from lazzi.validation.language import Language


def dictionary_of(language: Language) -> Mapping[str, float]:
    """Empty for unspaced text, whose tokens are not words."""
    return frequencies(language.dictionary) if language.spaced else {}


@cache
def frequencies(language: str, size: str = "best") -> Mapping[str, float]:
    """On the Zipf scale: 3 is once in a million words, 6 once in a thousand.

    They go down to 1.8, or to 3 if `size` is "small". Empty for a language that wordfreq lacks.
    """
    if size == "small":
        return _part(language, "common")
    return {**_part(language, "rare"), **frequencies(language, "small")}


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
