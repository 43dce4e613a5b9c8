"""The one interface that every speech back end offers."""

from typing import Protocol

from lazzi.errors import ModelError

# OpenAI's limit, and minutes of work for a local voice.
MOST_CHARACTERS = 4096
INSTALL_EXTRA = "Install lazzi's voice extra: uv sync --extra voice, or pip install '.[voice]'."


class Speech(Protocol):
    @property
    def local(self) -> bool:
        """Whether work costs only this machine's time, so that idle work is free."""

    def load(self) -> None:
        """Block until the engine answers. Raises ModelError."""

    def voices(self, locale: str) -> list[str]:
        """A few voices to share out among characters, the default first. It may be empty."""

    def synthesize(self, text: str, voice: str, locale: str) -> bytes:
        """A complete WAV file. Blocks, is safe from any thread, and raises ModelError.

        An empty `voice` is the locale's default. Empty text gives a WAV with no sound, and
        has a local engine fetch and load the voice.
        """

    def close(self) -> None: ...


def speakable(text: str) -> str:
    """`text` without the control characters and lone surrogates that engines choke on."""
    if len(text) > MOST_CHARACTERS:
        raise ModelError(f"Text to speak is limited to {MOST_CHARACTERS} characters. Split it.")
    return "".join(c if c.isprintable() else " " for c in text).strip()
