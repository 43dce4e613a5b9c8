"""Text to speech behind one small interface. Importing this loads no speech library."""

from lazzi.errors import ModelError
from lazzi.models.speech.base import Speech
from lazzi.models.speech.playback import play_wav

__all__ = ["Speech", "open_speech", "play_wav"]


def open_speech(spec: str, *, name: str | None = None) -> Speech:
    """`spec` is "piper" or a server's base URL, and `name` picks among a server's models.

    Nothing is downloaded or started yet.
    """
    spec = spec.strip()
    if spec.lower() == "piper":
        from lazzi.models.speech.local import PiperSpeech

        return PiperSpeech()
    if spec.lower().startswith(("http://", "https://")):
        from lazzi.models.speech.remote import RemoteSpeech

        return RemoteSpeech(spec, name)
    raise ModelError(
        f"{spec[:200]!r} is not a speech engine. Give piper, or a server's URL such as "
        "http://localhost:8880/v1."
    )
