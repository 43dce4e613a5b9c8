"""Play sound on the default audio device."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lazzi.errors import ModelError
from lazzi.models.speech.base import INSTALL_EXTRA

BUFFER_MS = 50
NO_DEVICE = "There is no audio device to play the voice on. Connect one, or play without voice."

_opening = threading.Lock()


def play_wav(wav: bytes) -> None:
    """Block until the sound has played. Raises ModelError."""
    try:
        import miniaudio  # type: ignore[import-untyped]
    except ImportError as error:
        raise ModelError(f"Sound needs the miniaudio package. {INSTALL_EXTRA}") from error

    try:
        seconds = miniaudio.wav_get_info(wav).duration
        sound = miniaudio.stream_memory(wav) if seconds else None
    except miniaudio.MiniaudioError as error:
        raise ModelError("The sound to play is not a WAV file.") from error
    # The null back end "plays" to nothing, and the player would never learn why it is silent.
    real = [backend for backend in miniaudio.Backend if backend.name != "NULL"]
    try:
        with _without_chatter():
            device = miniaudio.PlaybackDevice(buffersize_msec=BUFFER_MS, backends=real)
        with device:
            if sound:
                device.start(sound)
                # The device is still a few buffers behind when the last sample is handed over.
                time.sleep(seconds + 3 * BUFFER_MS / 1000)
    except miniaudio.MiniaudioError as error:
        raise ModelError(NO_DEVICE) from error


@contextmanager
def _without_chatter() -> Iterator[None]:
    """ALSA prints a screenful to standard error about each device that it tries."""
    if sys.platform != "linux":
        yield
        return
    with _opening, Path(os.devnull).open("wb") as nowhere:
        real = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(real, 2)
            os.close(real)
