"""Hashed letter and word sequences. They let the reader know an idiom by heart."""

import re
import unicodedata
import zlib
from itertools import pairwise

BUCKETS = 1 << 16


def grams(text: str) -> list[int]:
    plain = unicodedata.normalize("NFKC", text).lower().replace("ё", "е").replace("。", ".")
    # Beyond U+2E80 lie the unspaced scripts, where each character stands as a word.
    words = ["^", *re.findall(r"[\u2e80-\uffff]|[^\W\u2e80-\uffff]+|[?,]", plain), "$"]
    found = {*words, *map(" ".join, pairwise(words))}
    found |= {" ".join(words[at : at + 3]) for at in range(len(words) - 2)}
    for word in words:
        padded = f"<{word}>"
        found |= {padded[at : at + 4] for at in range(len(padded) - 3)}
    return sorted({zlib.crc32(gram.encode(errors="ignore")) % BUCKETS for gram in found})
