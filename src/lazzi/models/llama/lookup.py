"""Speculation without a second model: guess that a phrase goes on as it did before."""

PHRASE_TOKENS = 2


def guess(tokens: list[int], most: int) -> list[int]:
    """What followed the last few tokens when they were last seen together."""
    if most > 0:
        phrase = tokens[-PHRASE_TOKENS:]
        for end in range(len(tokens) - 1, PHRASE_TOKENS - 1, -1):
            if tokens[end - PHRASE_TOKENS : end] == phrase:
                return tokens[end : end + most]
    return []
