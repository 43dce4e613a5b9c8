"""Hold a reply to a JSON Schema."""

from functools import cache
from types import SimpleNamespace
from typing import Any

import llguidance
import numpy as np

from lazzi.errors import ModelError
from lazzi.models.llama.vocabulary import Vocabulary

# How models write JSON on one line. With the spaces fixed, they cost no choice.
LAYOUT: Any = {
    "whitespace_flexible": False,
    "item_separator": ", ",
    "key_separator": ": ",
}


class Grammar:
    def __init__(self, words: Vocabulary, schema: str) -> None:
        source = llguidance.LLMatcher.grammar_from_json_schema(schema, LAYOUT)
        self._matcher = llguidance.LLMatcher(_tokenizer(words), source, log_level=0)
        if self._matcher.is_error():
            raise ModelError(f"The reply's schema cannot be used: {self._matcher.get_error()}")

    @property
    def finished(self) -> bool:
        return self._matcher.is_stopped()

    def take(self, token: int) -> bool:
        """False, and nothing has changed, if the token cannot come next."""
        return self._matcher.try_consume_tokens([token]) == 1

    def forced(self) -> list[int]:
        """Take the tokens that must come next. Read in one batch, they cost half as much."""
        tokens = self._matcher.compute_ff_tokens()
        return tokens[: self._matcher.try_consume_tokens(tokens)]

    def biases(self) -> dict[int, float]:
        """Raise the tokens that may come next or bar the rest, whichever are fewer."""
        allowed = np.frombuffer(self._matcher.compute_logit_bias(), np.uint8) > 0
        if allowed.mean() < 0.5:
            return dict.fromkeys(np.flatnonzero(allowed).tolist(), 1000.0)
        return dict.fromkeys(np.flatnonzero(~allowed).tolist(), -np.inf)


class _Described(SimpleNamespace):
    def __call__(self, text: str) -> list[int]:
        tokens: list[int] = self.words.tokenize(text)
        # SentencePiece puts a space before any text, which is not what was asked for.
        if b"".join(self.tokens[token] for token in tokens) != text.encode():
            return [self.single[bytes([byte])] for byte in text.encode()]
        return tokens


@cache
def _tokenizer(words: Vocabulary) -> llguidance.LLTokenizer:
    described = _Described(
        words=words,
        eos_token_id=min(words.endings),
        bos_token_id=None,
        tokens=words.pieces,
        single={piece: token for token, piece in enumerate(words.pieces) if len(piece) == 1},
    )
    return llguidance.LLTokenizer(llguidance.TokenizerWrapper(described), slices=[])
