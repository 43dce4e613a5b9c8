"""Piper, as the game sees it. It is GPL, so it runs in a process of its own."""

import subprocess
import threading
from base64 import b64decode
from contextlib import suppress
from importlib.util import find_spec

from lazzi.errors import ModelError
from lazzi.models import child
from lazzi.models.speech import voices, wav
from lazzi.models.speech.base import INSTALL_EXTRA, speakable

# Seconds. One that takes longer has hung, and everyone else is waiting behind it.
PATIENCE = 120


class PiperSpeech:
    local = True

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._asking = threading.Lock()

    @property
    def pid(self) -> int | None:
        """The worker's process id, for measuring its memory."""
        process = self._process
        return process.pid if process else None

    def load(self) -> None:
        _check_installed()
        self._ask({})

    def voices(self, locale: str) -> list[str]:
        return voices.defaults(locale)

    def synthesize(self, text: str, voice: str, locale: str) -> bytes:
        _check_installed()
        text = speakable(text)
        name, pitch = voices.split(voices.choose(voice, locale))
        answer = self._ask({"text": text, "voice": voices.find(name)})
        return wav.from_samples(b64decode(answer["samples"]), round(answer["rate"] * pitch))

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()
        with self._asking:
            self._stop()

    def _ask(self, question: child.Packet) -> child.Packet:
        with self._asking:
            if self._closed:
                raise ModelError("The speech engine has been closed.")
            if self._process is None or self._process.poll() is not None:
                self._stop()
                self._process = child.spawn(
                    "lazzi.models.speech.worker", {"ORT_DISABLE_TELEMETRY": "1"}
                )
            answer = None
            try:
                answer = _exchange(self._process, question)
            finally:
                # Also after Ctrl-C, or the next sentence would get this one's sound.
                if answer is None:
                    self._stop()
        if answer is None:
            raise ModelError("Piper stopped unexpectedly. It restarts for the next sentence.")
        if "error" in answer:
            raise ModelError(answer["error"])
        return answer

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _check_installed() -> None:
    if find_spec("piper") is None:
        raise ModelError(f"Piper is not installed. {INSTALL_EXTRA}")


def _exchange(process: "subprocess.Popen[bytes]", question: child.Packet) -> child.Packet | None:
    assert process.stdin and process.stdout
    watchdog = threading.Timer(PATIENCE, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        child.send(process.stdin, question)
        return next(child.receive(process.stdout), None)
    except OSError:
        return None
    finally:
        watchdog.cancel()
