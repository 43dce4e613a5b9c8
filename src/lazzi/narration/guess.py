"""Guess the word that the player is typing, so that a draft is the whole line some keys early."""

from bisect import bisect_left
from collections.abc import Collection
from functools import cache

import regex

from lazzi.validation.dictionary import frequencies

# On the Zipf scale: what it adds that a word is in the conversation, or is whole as it stands.
AT_HAND, WHOLE = 2.0, 0.7
UNKNOWN = 2.5
FEWEST_LETTERS = 2
_BEGUN = regex.compile(r"(?r)(?<![\p{L}'’])[\p{Latin}\p{Cyrillic}]+$")


def completed(text: str, language: str, at_hand: Collection[str]) -> str:
    """`at_hand` are words of the prompt, as written. A wrong guess is only work thrown away."""
    found = _BEGUN.search(text)
    if not found or len(found[0]) < FEWEST_LETTERS:
        return text
    begun, table, ordered = found[0].lower(), frequencies(language, "small"), _ordered(language)
    known = ordered[bisect_left(ordered, begun) : bisect_left(ordered, begun + "\uffff")]
    near = {word for word in map(str.lower, at_hand) if word.startswith(begun)}

    def likelihood(word: str) -> float:
        # Very common words are at hand in any conversation.
        usual = table.get(word, UNKNOWN)
        return max(usual, min(usual + AT_HAND, 5.9) * (word in near)) + WHOLE * (word == begun)

    return text + max([*known, *sorted(near)], key=likelihood, default=begun)[len(begun) :]


@cache
def _ordered(language: str) -> list[str]:
    return sorted(word for word in frequencies(language, "small") if word.isalpha())
