"""The ways in which a line is compared with a move's examples."""

from collections.abc import Sequence

import numpy as np

from lazzi.narration.utterance import Utterance, Vectors, unit


def dots(rows: Vectors, columns: Vectors) -> Vectors:
    # Not `@`: that wakes the BLAS threads, which then spin on the language model's cores.
    return np.asarray(np.einsum("ai,bi->ab", rows, columns), np.float32)


def measures(
    line: Utterance, examples: Sequence[Utterance], chatter: float, rival: float
) -> dict[str, float]:
    """`chatter` and `rival` are how near the line is to small talk, and to any other move."""
    meanings = np.array([example.meaning for example in examples])
    near = dots(line.meaning[None], meanings)[0]
    # For each example: how well each word of the line matches each of its words.
    pairs = [dots(line.words, example.words) for example in examples]
    explained = np.max([pair.max(1) for pair in pairs], 0)
    echoed = [pair.max(0) for pair in pairs]
    stems = frozenset().union(*(example.stems for example in examples))
    always = frozenset.intersection(*(example.signs for example in examples))
    ever = frozenset().union(*(example.signs for example in examples))
    found = {
        "base": 1,
        "nearest": near.max(),
        "middle": dots(line.meaning[None], unit(meanings.mean(0))[None])[0, 0],
        "chatter": chatter,
        "rival": rival,
        "explained": explained.mean(),
        "least explained": explained.min(),
        "most explained": explained.max(),
        "echoed": max(each.mean() for each in echoed),
        "least echoed": max(each.min() for each in echoed),
        "key word": np.mean([each.max() for each in echoed]),
        "shared": len(line.stems & stems) / (len(line.stems) or 1),
        "aside": "aside" in line.signs - ever,
        "other mood": ("asks" in line.signs - ever) or ("asks" in always - line.signs),
        "not you": "you" in always - line.signs,
        "me": "me" in line.signs - ever,
        "you": "you" in line.signs - ever,
    }
    return {name: float(value) for name, value in found.items()}
