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
        name = f"{language}/{part}.txt"
        buckets = lists.read(name).decode().split("\n") if name in lists.namelist() else []
    table: dict[str, float] = {}
    # The rarest first, since a word with two spellings is as common as the commoner.
    for index, bucket in reversed(list(enumerate(buckets))):
        table |= dict.fromkeys(bucket.split("\t") if bucket else (), 9 - index / 100)
    return table
