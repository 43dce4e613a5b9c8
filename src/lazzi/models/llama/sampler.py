"""Choose a reply's next token."""

import math
from typing import Any

from cyllama.llama import llama_cpp as llama

from lazzi.models.base import Request
from lazzi.models.llama.engine import Engine

TOP_K = 40
MIN_P = 0.05
# Enough to break a loop, too little to stop a character from saying "the key" twice.
REPEAT_PENALTY = 1.1
REPEAT_WINDOW = 64


class Sampler:
    def __init__(self, engine: Engine, request: Request) -> None:
        self._engine = engine
        self._request = request
        words = engine.vocabulary
        banned = words.banned(request.banned_characters)
        # A chain's bans are fixed, so a second one serves until the reply may end.
        self._early = self._chain([*banned, *words.endings], request.seed + 1)
        self._late = self._chain(banned, request.seed)
        for token in words.tokenize(words.defuse(request.begun)):
            self._early.accept(token)
            self._late.accept(token)

    def sample(self, row: int, written: int) -> int:
        early = written < self._request.min_tokens
        token: int = (self._early if early else self._late).sample(self._engine.context, row)
        if early:
            self._late.accept(token)
        return token

    def _chain(self, banned: list[int], seed: int) -> Any:
        chain = llama.LlamaSampler(llama.LlamaSamplerChainParams())
        chain.add_logit_bias(self._engine.vocabulary.size, [(t, -math.inf) for t in banned])
        chain.add_top_k(TOP_K)
        chain.add_penalties(REPEAT_WINDOW, REPEAT_PENALTY, 0.0, 0.0)
        chain.add_min_p(MIN_P, 1)
        chain.add_temp(self._request.temperature)
        # llama.cpp takes the largest 32-bit seed to mean "random".
        chain.add_dist(seed % (2**32 - 1))
        return chain
