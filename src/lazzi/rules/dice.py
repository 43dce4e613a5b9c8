"""Dice that depend on nothing a player can shuffle."""

import hashlib


def roll_die(seed: int, npc: str, move: str, attempt: int, sides: int) -> int:
    """Keyed on the attempt, never the turn: undo, chat and retry gives the same die."""
    digest = hashlib.blake2b(f"{seed}\0{npc}\0{move}\0{attempt}".encode(), digest_size=16).digest()
    return int.from_bytes(digest) % sides + 1
