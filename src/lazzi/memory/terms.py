"""The words that a text is found by, in any inflection, with or without spaces."""

import re
from functools import cache
from itertools import pairwise

from lazzi import languages
from lazzi.languages.words import UNSPACED, stem, words
from lazzi.validation.dictionary import frequencies

# Russian drops this vowel when an ending follows, as in колодец, колодца. The stemmer leaves it.
_FLEETING = re.compile("(?<=[а-я][бвгджзклмнпрстфхцчшщ])[ео](?=[кцлнр]$)")
_CYRILLIC_ROOT = 7


def terms(text: str, locale: str) -> list[str]:
    return [term for term, _ in _terms(text, locale)]


def weighed(text: str, locale: str) -> dict[str, float]:
    """Each term, and from 0.2 to 1 how rare its word is in the language at large.

    A small chronicle cannot tell by itself that "kind" and "likely" say little.
    """
    zipf = frequencies(locale[:2])
    return {
        term: min(1, max(0.2, (7 - zipf.get(word, 0)) / 3)) for term, word in _terms(text, locale)
    }


def _terms(text: str, locale: str) -> list[tuple[str, str]]:
    common, found = _common(locale), words(text)
    kept = [(_root(stem(word, locale)), word) for word in found if word not in common]
    if not text.isascii() and UNSPACED.search(text):
        # Where each character counts as a word, most real words are two of them.
        pairs = (a + b for a, b in pairwise(found) if a not in common and b not in common)
        kept += [(pair, pair) for pair in pairs if len(UNSPACED.findall(pair)) == 2]
    return kept


def _root(stemmed: str) -> str:
    """In Cyrillic also without the suffixes that make one word of another."""
    if not "а" <= stemmed[:1] <= "я":
        return stemmed
    return _FLEETING.sub("", stemmed)[:_CYRILLIC_ROOT]


@cache
def _common(locale: str) -> frozenset[str]:
    speech = languages.read(locale, "speech") if languages.has(locale, "speech") else {}
    return frozenset(speech.get("cues", {}).get("common", ()))
