"""Cut text into words and stems, the same way for every part of lazzi."""

import threading
import unicodedata
from functools import lru_cache

import regex
import Stemmer

# Scripts written without spaces count each character as a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
UNSPACED = regex.compile(f"[{_UNSPACED}]")
WORD = regex.compile(rf"[{_UNSPACED}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+", regex.V1)
_LOCK = threading.Lock()  # A stemmer keeps state between calls.


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е"))


def stems(text: str, locale: str) -> tuple[str, ...]:
    return tuple(stem(word, locale) for word in words(text))


@lru_cache(maxsize=65_536)
def stem(word: str, locale: str) -> str:
    stemmer = _stemmer(locale[:2])
    with _LOCK:
        return str(stemmer.stemWord(word)) if stemmer else word


@lru_cache(maxsize=64)
def _stemmer(language: str) -> "Stemmer.Stemmer | None":
    try:
        return Stemmer.Stemmer(language)
    except KeyError:
        return None
