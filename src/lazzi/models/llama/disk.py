"""System prompts that the model has already read, kept between runs under a size cap."""

import hashlib
import os
import zlib
from collections.abc import Callable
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

    def find(self, tokens: list[int]) -> Path | None:
        path = self._path(tokens)
        try:
            # The time of last use decides which file goes first.
            os.utime(path)
        except OSError:
            return None
        return path

    def intact(self, path: Path) -> bool:
        """llama.cpp checks only the layout, and one wrong number would garble every reply."""
        try:
            data = memoryview(path.read_bytes())
        except OSError:
            return False
        return data[-4:] == _checksum(data[:-4])

    def store(self, tokens: list[int], write: Callable[[list[int], Path], None]) -> None:
        path = self._path(tokens)
        partial = path.with_suffix(f".{os.getpid()}.partial")
        with suppress(OSError, ValueError, RuntimeError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                write(tokens, partial)
                with partial.open("r+b") as file:
                    file.write(_checksum(file.read()))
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


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)
