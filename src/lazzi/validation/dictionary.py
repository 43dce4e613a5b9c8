"""How common a word is in a language."""

from collections.abc import Mapping
from functools import cache

from lazzi.validation.language import Language

# On the Zipf scale: 3 is once in a million words, 6 once in a thousand.
RAREST = 1.8


def dictionary_of(language: Language) -> Mapping[str, float]:
    """Empty for unspaced text, whose tokens are not words."""
    return frequencies(language.dictionary) if language.spaced else {}


@cache
def frequencies(language: str, size: str = "best") -> Mapping[str, float]:
    """Empty for a language that wordfreq lacks."""
    import wordfreq

    path = wordfreq.available_languages(size).get(language)
    table: dict[str, float] = {}
    # Read directly: wordfreq's own lookups would keep every rare word in memory too.
    for index, bucket in enumerate(wordfreq.read_cBpack(path) if path else ()):
        zipf = 9 - index / 100
        if zipf < RAREST:
            break
        for word in bucket:
            table.setdefault(word.replace("ё", "е"), zipf)
    return table
