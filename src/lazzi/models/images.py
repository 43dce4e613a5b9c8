"""Pictures, and what paints them."""

from typing import Protocol

import filetype

MEDIA_TYPES = ("image/png", "image/jpeg", "image/webp")


class Painter(Protocol):
    name: str

    def paint(self, prompt: str, seed: int) -> bytes:
        """Blocks for seconds or minutes. Raises ModelError."""

    def close(self) -> None: ...


def open_painter(url: str, name: str | None) -> Painter:
    # Only a game that has one pays for importing the HTTP client.
    from lazzi.models.remote.painter import RemotePainter

    return RemotePainter(url, name)


def media_type(image: bytes) -> str:
    return str(filetype.guess_mime(image))
