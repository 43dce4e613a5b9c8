"""System prompts that the model has already read, kept between runs under a size cap."""

import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path

# Shorter prefixes are read again faster than they are worth storing.
FEWEST_TOKENS = 64


class PrefixFiles:
    """Only ever a speed-up, so a full or read-only disk is not an error."""

    def __init__(self, folder: Path, model_identity: str, most_bytes: int) -> None:
        self._folder = folder
        self._identity = model_identity
        self._most_bytes = most_bytes

    def wants(self, tokens: list[int]) -> bool:
        return self._most_bytes > 0 and len(tokens) >= FEWEST_TOKENS

    def touch(self, tokens: list[int]) -> bool:
        """Whether it is stored. The time of last use decides which file goes first."""
        try:
            os.utime(self._path(tokens))
        except OSError:
            return False
        return True

    def read(self, tokens: list[int]) -> bytes | None:
        try:
            with self._path(tokens).open("rb", buffering=0) as file:
                checksum, state = file.read(4), file.readall()
        except OSError:
            return None
        # llama.cpp checks only the layout, and one wrong number would garble every reply.
        return state if checksum == _checksum(state) else None

    def store(self, tokens: list[int], state: bytes) -> None:
        path = self._path(tokens)
        partial = path.with_suffix(f".{os.getpid()}.partial")
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                with partial.open("wb") as file:
                    file.writelines([_checksum(state), state])
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
            self._trim()

    def _path(self, tokens: list[int]) -> Path:
        key = f"{self._identity} {tokens}".encode(errors="replace")
        return self._folder / f"{hashlib.sha256(key).hexdigest()[:32]}.kv"

    def _trim(self) -> None:
        total = 0
        for path in sorted(self._folder.iterdir(), key=lambda p: p.stat().st_mtime, reverse=True):
            total += path.stat().st_size
            if total > self._most_bytes:
                path.unlink()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
