"""Dice that are fixed before anyone asks for them, and that a player can check afterwards."""

import hashlib
import hmac
from dataclasses import dataclass

SIDES = 20


def fnv1a(text: str) -> int:
    hashed = 0x811C9DC5
    for byte in text.encode():
        hashed = (hashed ^ byte) * 0x01000193 & 0xFFFFFFFF
    return hashed


@dataclass(frozen=True, slots=True)
class Die:
    # Dice count rolls, not turns, so that a bad one cannot be sat out.
    number: int
    # Secret until the roll. FNV-1a can be run backwards, so it is never fed the seed itself.
    value: str

    @classmethod
    def of(cls, seed: int, number: int) -> "Die":
        return cls(number, hmac.digest(str(seed).encode(), b"roll %d" % number, "sha256").hex())

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.value.encode()).hexdigest()

    def face(self, sides: int = SIDES) -> int:
        return fnv1a(f"{self.value}:{self.number}") % sides + 1


def chance(bonus: int, difficulty: float, sides: int = SIDES) -> float:
    return sum(face + bonus >= difficulty for face in range(1, sides + 1)) / sides
