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


class Sampler:
    def __init__(self, engine: Engine, request: Request) -> None:
        self._engine = engine
        self._request = request
        words = engine.vocabulary
        banned = words.banned(request.banned_characters)
        replies = [m.content for m in request.messages if m.role == "assistant"][-STALE_REPLIES:]
        said = words.tokenize(words.defuse(" ".join(["", *replies, request.begun])))
        self._stale = {t: STALE_BIAS for t in said if len(words.pieces[t]) >= STALE_BYTES}
        # A chain's bans are fixed, so a second one serves until the reply may end.
        self._early = self._chain([*banned, *words.endings], request.seed + 1)
        self._late = self._chain(banned, request.seed)

    def sample(self, row: int, written: int) -> int:
        chain = self._early if written < self._request.min_tokens else self._late
        token: int = chain.sample(self._engine.context, row)
        return token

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
