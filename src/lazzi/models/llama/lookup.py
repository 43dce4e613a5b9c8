"""Speculation without a second model: guess that a phrase goes on as it did before.

A guess is kept only if it is the token that is drawn, so it does not sway the words.
"""

from collections import Counter

from cachetools import LRUCache

PHRASE_TOKENS = 3
MOST_PHRASES = 8000


class Phrases:
    """What the model has written after each run of a few tokens, since it was loaded."""

    def __init__(self) -> None:
        self._next: LRUCache[tuple[int, ...], Counter[int]] = LRUCache(MOST_PHRASES)

    def note(self, tokens: list[int]) -> None:
        """The last token has just been written."""
        for length in range(1, PHRASE_TOKENS + 1):
            self._next.setdefault(tuple(tokens[-length - 1 : -1]), Counter())[tokens[-1]] += 1

    def guess(self, tokens: list[int], most: int) -> list[int]:
        guessed = list(tokens)
        while len(guessed) < len(tokens) + most and (token := self._one(guessed)) is not None:
            guessed.append(token)
        return guessed[len(tokens) :]

    def _one(self, tokens: list[int]) -> int | None:
        """By the longest phrase that is known, from earlier replies or else from the prompt."""
        places = [at for at in range(len(tokens) - 1, 0, -1) if tokens[at - 1] == tokens[-1]]
        for length in range(PHRASE_TOKENS, 0, -1):
            phrase = tokens[-length:]
            if written := self._next.get(tuple(phrase)):
                return max(reversed(written), key=written.__getitem__)
            for at in places:
                if tokens[max(at - length, 0) : at] == phrase:
                    return tokens[at]
        return None
