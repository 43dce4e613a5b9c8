"""Between text and a model's tokens."""

import re
from typing import Any

from lazzi.models.reasoning import OPENING_TAGS

# From llama.h.
BYTE_PAIR_VOCABULARY = 2
UNKNOWN, UNUSED, CONTROL, USER_DEFINED, BYTE = 1, 2, 8, 16, 32

# Byte-pair vocabularies spell each unprintable byte as a character from U+0100 up.
_UNPRINTABLE = [*range(33), *range(127, 161), 173]
_TO_LATIN_1 = {256 + index: byte for index, byte in enumerate(_UNPRINTABLE)}


class Vocabulary:
    def __init__(self, native: Any) -> None:
        self._native = native
        self.size: int = native.n_vocab
        self.endings = frozenset(token for token in range(self.size) if native.is_eog(token))
        # Bytes, because one token can hold part of a character.
        self.pieces: list[bytes] = []
        self._never: list[int] = []
        self._holding: dict[str, list[int]] = {}
        markers = []
        for token in range(self.size):
            text, attributes = self._text(token), native.get_attr(token)
            silent = attributes & (UNKNOWN | UNUSED | CONTROL) or token in self.endings
            self.pieces.append(b"" if silent else self._piece(text, attributes))
            if token not in self.endings and (silent or text.lower() in OPENING_TAGS):
                self._never.append(token)
            markup = attributes & USER_DEFINED and len(text) > 2 and text[0] in "<["
            if text and (markup or attributes & (UNKNOWN | CONTROL)):
                markers.append(re.escape(text))
        self._marker = re.compile(f"(?=({'|'.join(markers) or '(?!)'})).", re.DOTALL)
        self.bos = self._text(native.token_bos())
        self.eos = self._text(native.token_eos())

    def defuse(self, text: str) -> str:
        """Break every control token spelt out in `text`, so that it reads as plain characters."""
        text = text.encode(errors="replace").decode()
        return self._marker.sub(lambda m: f"{m[0]} " if len(m[1]) > 1 else " ", text)

    def tokenize(self, text: str) -> list[int]:
        tokens: list[int] = self._native.tokenize(text, False, True)
        return tokens

    def tokenize_prompt(self, prompt: str) -> list[int]:
        tokens, first = self.tokenize(prompt), self._native.token_bos()
        missing = self._native.get_add_bos() and tokens[:1] != [first]
        return [first, *tokens] if missing else tokens

    def banned(self, characters: str) -> list[int]:
        """Tokens that hold one of `characters`, and those that are not speech at all."""
        for character in set(characters) - self._holding.keys():
            wanted = character.encode(errors="surrogatepass")
            self._holding[character] = [t for t, piece in enumerate(self.pieces) if wanted in piece]
        return list(set(self._never).union(*(self._holding[c] for c in characters)))

    def _text(self, token: int) -> str:
        try:
            return str(self._native.get_text(token)) if token >= 0 else ""
        except UnicodeDecodeError:
            return ""

    def _piece(self, text: str, attributes: int) -> bytes:
        if attributes & USER_DEFINED:
            return text.encode()
        if attributes & BYTE:
            return bytes([int(text[3:5], 16)])  # Spelt like <0xE4>.
        if self._native.vocab_type == BYTE_PAIR_VOCABULARY:
            try:
                return text.translate(_TO_LATIN_1).encode("latin-1")
            except UnicodeEncodeError:
                pass
        return text.replace("▁", " ").encode()
