"""One form for every spelling of a stat's name."""

import unicodedata
from functools import lru_cache

import regex
from anyascii import anyascii

_LEET = str.maketrans("03457@$", "oeastas")
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKS = str.maketrans("аеорсухкнмтвіѕһοαρν", "aeopcyxkhmtbishoapv")


@lru_cache(maxsize=4096)
def spellings(label: str) -> tuple[str, ...]:
    """By sound, and then by looks: "Здоровье" is "zdorove", and a Cyrillic "нр" is "hp"."""
    text = unicodedata.normalize("NFKC", label).casefold().translate(_LEET)
    forms = map(anyascii, (text.replace("1", "i"), text.replace("1", "l").translate(_LOOKS)))
    return tuple(dict.fromkeys(regex.sub("[^a-z]", "", form.lower()) for form in forms))
