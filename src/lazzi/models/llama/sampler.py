"""Choose a reply's next token."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from lazzi.models.base import Request
from lazzi.models.llama.context import Chooser
from lazzi.models.llama.engine import Engine

if TYPE_CHECKING:
    from lazzi.models.llama.grammar import Grammar

# A small model copies its own last replies, so their longer words are made less likely. Not so
# short words and punctuation: pushed off those, it writes telegrams that trail away in dots.
STALE_BIAS = -1.5
STALE_REPLIES = 3
STALE_BYTES = 5
# After this many tokens of an earlier reply, its next long word is ruled out. Names are not.
COPIED_TOKENS = 4
# After this many tokens of a fact, its next word is left alone. Pushed off "in the pantry", the
# model has been in the kitchen. So a fact is kept from coming again by how its sentence begins.
FACT_TOKENS = 2
# Enough for a full stop to win over ", and", and too little to end a sentence in mid-phrase.
STOP_BIAS = 2.2
FEWEST_WORDS = 4
_STOPS = (b".", b"!", b"?")
Following = dict[tuple[int, ...], set[int]]


class Sampler:
    def __init__(self, engine: Engine, request: Request, grammar: "Grammar | None" = None) -> None:
        self._engine, self._request, words = engine, request, engine.vocabulary
        self._grammar = grammar
        self._banned = words.banned(request.banned_characters)

        def tokens_of(role: str) -> list[list[int]]:
            texts = (m.content for m in request.messages if m.role == role)
            return [words.tokenize(words.defuse(f" {text}")) for text in texts]

        begun = words.tokenize(words.defuse(f" {request.begun}"))
        quoted = [words.tokenize(words.defuse(f" {text}")) for text in request.stale]
        said = [*quoted, *tokens_of("assistant"), begun]
        long = {t for tokens in said for t in tokens if len(words.pieces[t]) >= STALE_BYTES}
        self._stale = {t for tokens in said[-STALE_REPLIES - 1 :] for t in tokens if t in long}
        # As a reply's first word, with no space before it, a word is another token.
        firsts = (words.pieces[tokens[0]].strip() for tokens in said[-STALE_REPLIES:] if tokens)
        for word in (word for word in firsts if len(word) >= STALE_BYTES):
            self._stale.update(words.tokenize(word.decode(errors="ignore"))[:1])
        common = {token for token in long if _is_common_word(words.pieces[token])}
        self._copied = _following(said, COPIED_TOKENS, common)
        # A prompt that quotes stale text cannot be told from its facts.
        given_in = [] if quoted else [*tokens_of("system"), *tokens_of("user")[-1:]]
        self._facts = _following(given_in, FACT_TOKENS, long)
        self._openings: dict[bytes, set[int]] = defaultdict(set)
        given = "".join(m.content for m in request.messages if m.role == "system").encode()
        for first, second in self._sentence_starts(said[-STALE_REPLIES:]):
            # Only a fact's. Barring any second word would turn "I won't" into "I will".
            if (opening := words.pieces[first].strip()) + words.pieces[second] + b" " in given:
                self._openings[opening].add(second)
        self._written: list[int] = []
        self._made = 0
        # A chain's biases are fixed, so there is one for each set of them.
        self._chains: dict[tuple[frozenset[int], frozenset[int], bool], Chooser] = {}

    def sample(self, row: int, written: int) -> list[int]:
        """The next token, and any that a grammar then leaves no choice about."""
        token, grammar, words = self._draw(row, written), self._grammar, self._engine.vocabulary
        tokens = [token]
        if grammar:
            # Most tokens fit, and testing one is far cheaper than masking them all.
            if not (words.pieces[token] and grammar.take(token)):
                tokens = [self._chain(grammar.biases())(row)]
                tokens = tokens if grammar.take(tokens[0]) else [min(words.endings)]
            tokens += grammar.forced()
            tokens += [min(words.endings)] * grammar.finished
        self._written += tokens
        return tokens

    def _draw(self, row: int, written: int) -> int:
        last, words = self._written, self._engine.vocabulary
        facts = self._facts.get(tuple(last[-FACT_TOKENS:]), set())
        barred = self._copied.get(tuple(last[-COPIED_TOKENS:]), set()) - facts
        if len(last) == 1 or (last and words.pieces[last[-2]].endswith(_STOPS)):
            barred |= self._openings.get(words.pieces[last[-1]].strip(), set())
        if barred or written < self._request.min_tokens:
            barred |= {*words.endings}
        # A fact that is under way is told whole.
        stops = not facts and self._has_said_enough()
        key = frozenset(barred), frozenset(facts & self._stale), stops
        if key not in self._chains:
            biases = dict.fromkeys(self._stale - facts, STALE_BIAS)
            biases |= dict.fromkeys(words.tokenize(".")[-1:] * stops, STOP_BIAS)
            self._chains[key] = self._chain(biases | dict.fromkeys(barred, -math.inf))
        return self._chains[key](row)

    def _has_said_enough(self) -> bool:
        if not self._request.terse_after:
            return False
        text = b"".join(self._engine.vocabulary.pieces[token] for token in self._written)
        sentence = re.split(rb"[.!?]", text)[-1]
        enough = len(text.split()) >= self._request.terse_after
        return enough and len(sentence.split()) >= FEWEST_WORDS

    def _sentence_starts(self, replies: Iterable[list[int]]) -> Iterator[tuple[int, int]]:
        """The first two tokens of each sentence, where the second is a plain word."""
        pieces = self._engine.vocabulary.pieces
        for tokens in replies:
            for at in range(len(tokens) - 1):
                begins = at == 0 or pieces[tokens[at - 1]].endswith(_STOPS)
                if begins and _is_common_word(pieces[tokens[at + 1]]):
                    yield tokens[at], tokens[at + 1]

    def _chain(self, biases: dict[int, float]) -> Chooser:
        biases |= dict.fromkeys(self._banned, -math.inf)
        request = self._request
        # llama.cpp takes the largest 32-bit seed to mean "random".
        seed = (request.seed + self._made) % (2**32 - 1)
        self._made += 1
        return self._engine.context.chooser(biases, request.top_p, request.temperature, seed)


def _following(texts: Iterable[list[int]], length: int, wanted: set[int]) -> Following:
    """For each run of that many tokens, those of `wanted` that come next."""
    found: Following = defaultdict(set)
    for tokens in texts:
        for at in range(length, len(tokens)):
            if tokens[at] in wanted:
                found[tuple(tokens[at - length : at])].add(tokens[at])
    return found


def _is_common_word(piece: bytes) -> bool:
    return piece.startswith(b" ") and piece.decode(errors="ignore").islower()
