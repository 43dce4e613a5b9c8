"""Cut text into sentences, words and stems, the same way for every part of lazzi."""

import threading
import unicodedata
from functools import lru_cache

import regex
import Stemmer

# Scripts written without spaces count each character as a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
UNSPACED = regex.compile(f"[{_UNSPACED}]")
WORD = regex.compile(rf"[{_UNSPACED}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+", regex.V1)
_SENTENCE = regex.compile(r"(?:[^.!?。！？\n]|\.(?=\w))+[.!?。！？]*[\"»”」]?")
_LOCK = threading.Lock()  # A stemmer keeps state between calls.


def sentences(text: str) -> list[str]:
    """To read a whole text by. What is spoken is cut as it streams, in `narration.sentences`."""
    return [found for match in _SENTENCE.finditer(text) if (found := match[0].strip())]


def is_question(text: str) -> bool:
    return text.rstrip().rstrip('!！"»”」 ').endswith(("?", "？"))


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
