"""Hashes of inputs: the same ones give the same key or seed in every process."""

import hashlib


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()


def seed_of(*parts: object) -> int:
    return int(digest(*parts)[:7], 16)
