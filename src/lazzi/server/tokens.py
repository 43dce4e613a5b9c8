"""The game's token, and players' tokens, which any process on the same database can check."""

import hashlib
import hmac
import time
from dataclasses import dataclass
from functools import lru_cache

from itsdangerous import BadData, URLSafeSerializer


@dataclass(frozen=True, slots=True)
class Player:
    session: str
    # Must still be the save's own.
    ticket: str
    expires: int


class Tokens:
    def __init__(self, game: str, secret: str, hours: float) -> None:
        """With the database's `secret` in the key, a player cannot guess `game` from their own."""
        self._game, self._seconds = game.encode(), hours * 3600
        self._signer = URLSafeSerializer(
            f"{secret}{game}", "player", signer_kwargs={"digest_method": hashlib.sha256}
        )
        self._read = lru_cache(10_000)(lambda token: Player(*self._signer.loads(token)))

    def is_game(self, token: bytes) -> bool:
        return hmac.compare_digest(token, self._game)

    def player(self, token: bytes) -> Player | None:
        try:
            player = self._read(token)
        except BadData:
            return None
        return player if player.expires > time.time() else None

    def issue(self, session: str, ticket: str) -> tuple[str, int]:
        """A token, and when it expires."""
        expires = int(time.time() + self._seconds)
        return self._signer.dumps([session, ticket, expires]), expires
