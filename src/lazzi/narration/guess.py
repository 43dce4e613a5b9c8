"""Guess the word that the player is typing, so that a draft is the whole line some keys early."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache
from math import log10

import regex

from lazzi.narration.sentences import plain
from lazzi.narration.speech import Speech, defused
from lazzi.validation.dictionary import frequencies

# On the Zipf scale: what it adds that a word is in the conversation, is whole, or is a name.
AT_HAND, WHOLE, NAME = 2.0, 0.7, 6.0
UNKNOWN = 2.5
# What the dictionary's figures lose beside the model's, which has read the line.
OUT_OF_CONTEXT = 1.5
_BEGUN = regex.compile(r"(?r)(?<![\p{L}'’])[\p{Latin}\p{Cyrillic}]+$")
_MID_SENTENCE = regex.compile(r"(?r)[\w,] $")


def whole_words(text: str, speech: Speech) -> str:
    """The player's row of a prompt so far, if the text has broken off between two words."""
    if not regex.fullmatch(r"[\w,] ", text[-2:]):
        return ""
    return speech.prompt["says"].partition("{text}")[0] + defused(plain(text))


def completed(
    text: str,
    language: str,
    at_hand: Collection[str],
    foreseen: Mapping[str, float],
    names: Collection[str] = (),
) -> str:
    """`at_hand` are words of the prompt, `foreseen` the model's chances, and `names` the cast's.

    A wrong guess is only work thrown away.
    """
    found = _BEGUN.search(text)
    if not found:
        return text
    begun, table, ordered = found[0].lower(), frequencies(language), _ordered(language)
    known = ordered[bisect_left(ordered, begun) : bisect_left(ordered, begun + "\uffff")]
    near = {word for word in map(str.lower, at_hand) if word.startswith(begun)}
    named = {name for name in names if name.startswith(begun)}
    # A capital in mid-sentence most likely begins a name.
    sure = found[0][0].isupper() and bool(_MID_SENTENCE.search(text, endpos=found.start()))
    near |= named
    chances: Counter[str] = Counter()
    for word in (word for word in foreseen if word.lower().startswith(begun)):
        chances[word.lower()] += round(foreseen[word] * 1e9)

    def likelihood(word: str) -> float:
        # Very common words are at hand in any conversation.
        usual = table.get(word, UNKNOWN)
        usual = max(usual, min(usual + AT_HAND, 5.9) * (word in near)) - OUT_OF_CONTEXT
        bonus = WHOLE * (word == begun) + NAME * (sure and word in named)
        return max(usual, log10(chances[word] or 1)) + bonus

    return text + max([*known, *sorted(near)], key=likelihood, default=begun)[len(begun) :]


@cache
def _ordered(language: str) -> list[str]:
    return sorted(word for word in frequencies(language) if word.isalpha())
