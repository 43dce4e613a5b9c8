"""Choose a reply's next token."""

import math
from typing import Any

from cyllama.llama import llama_cpp as llama

from lazzi.models.base import Request
from lazzi.models.llama.engine import Engine

TOP_K = 40
MIN_P = 0.05
# A small model copies its own last replies, so their longer words are made less likely. Not so
# short words and punctuation: pushed off those, it writes telegrams that trail away in dots.
STALE_BIAS = -1.5
STALE_REPLIES = 3
STALE_BYTES = 5
# After this many tokens of an earlier reply, its next long word is ruled out. Names are not.
COPIED_TOKENS = 4


class Sampler:
    def __init__(self, engine: Engine, request: Request) -> None:
        self._engine = engine
        self._request = request
        words = engine.vocabulary
        self._banned = banned = words.banned(request.banned_characters)
        replies = [m.content for m in request.messages if m.role == "assistant"]
        said = [words.tokenize(words.defuse(f" {text}")) for text in (*replies, request.begun)]
        long = {t for tokens in said for t in tokens if len(words.pieces[t]) >= STALE_BYTES}
        # Nor the words of its facts: pushed off "the pantry", it has been in the bathroom.
        given = (m.content for m in request.messages if m.role == "system")
        long.difference_update(*(words.tokenize(words.defuse(text)) for text in given))
        recent = (token for tokens in said[-STALE_REPLIES - 1 :] for token in tokens)
        self._stale = {token: STALE_BIAS for token in recent if token in long}
        self._copied: dict[tuple[int, ...], set[int]] = {}
        for tokens in said:
            for at in range(COPIED_TOKENS, len(tokens)):
                if tokens[at] in long and _is_common_word(words.pieces[tokens[at]]):
                    run = tuple(tokens[at - COPIED_TOKENS : at])
                    self._copied.setdefault(run, set()).add(tokens[at])
        self._written: list[int] = []
        # A chain's bans are fixed, so a second one serves until the reply may end.
        self._early = self._chain([*banned, *words.endings], request.seed + 1)
        self._late = self._chain(banned, request.seed)

    def sample(self, row: int, written: int) -> int:
        chain = self._early if written < self._request.min_tokens else self._late
        if copied := self._copied.get(tuple(self._written[-COPIED_TOKENS:])):
            banned = [*self._banned, *copied, *self._engine.vocabulary.endings]
            chain = self._chain(banned, self._request.seed + written)
        self._written.append(chain.sample(self._engine.context, row))
        return self._written[-1]

    def _chain(self, banned: list[int], seed: int) -> Any:
        chain = llama.LlamaSampler(llama.LlamaSamplerChainParams())
        biases = self._stale | dict.fromkeys(banned, -math.inf)
        chain.add_logit_bias(self._engine.vocabulary.size, list(biases.items()))
        chain.add_top_k(TOP_K)
        chain.add_min_p(MIN_P, 1)
        chain.add_temp(self._request.temperature)
        # llama.cpp takes the largest 32-bit seed to mean "random".
        chain.add_dist(seed % (2**32 - 1))
        return chain


def _is_common_word(piece: bytes) -> bool:
    return piece.startswith(b" ") and piece.decode(errors="ignore").islower()
