"""One form for every spelling of a stat's name."""

import unicodedata
from functools import lru_cache

import regex
from anyascii import anyascii

_LEET = str.maketrans("013457@$", "oieastas")
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKS = str.maketrans("аеорсухкнмтвіѕһοαρν", "aeopcyxkhmtbishoapv")


@lru_cache(maxsize=4096)
def spellings(label: str) -> tuple[str, ...]:
    """By sound, and then by looks: "Здоровье" is "zdorove", and a Cyrillic "нр" is "hp"."""
    text = unicodedata.normalize("NFKC", label).casefold().translate(_LEET)
    forms = (anyascii(text), anyascii(text.translate(_LOOKS)))
    return tuple(dict.fromkeys(regex.sub("[^a-z]", "", form.lower()) for form in forms))
