"""Speech from any server that has OpenAI's /audio/speech."""

import os
import threading

from lazzi.errors import ModelError
from lazzi.models.remote.connection import KEY_VARIABLE, Connection
from lazzi.models.speech import wav
from lazzi.models.speech.base import speakable

# For when speech and words come from different providers.
OWN_KEY_VARIABLE = "LAZZI_SPEECH_API_KEY"
DEFAULT_NAME = "tts-1"
# OpenAI's voices speak every language, and other servers answer to the same names.
VOICES = ("onyx", "nova", "fable", "shimmer", "echo", "alloy")


class RemoteSpeech:
    local = False

    def __init__(self, url: str, name: str | None) -> None:
        self._url = url
        self._name = name or DEFAULT_NAME
        self._connection: Connection | None = None
        self._closed = False
        self._lock = threading.Lock()

    def load(self) -> None:
        connection = self._connect()
        # Any answer but a refused key will do: speech servers need not list their models.
        response = connection.send("GET", "models", timeout=10)
        if response.status_code == 401:
            raise connection.refusal(response)

    def voices(self, locale: str) -> list[str]:
        return list(VOICES)

    def synthesize(self, text: str, voice: str, locale: str) -> bytes:
        connection, text = self._connect(), speakable(text)
        if not text:
            return wav.from_samples(b"", 24000)
        body = {
            "model": self._name,
            "input": text,
            "voice": speakable(voice) or VOICES[0],
            "response_format": "wav",
        }
        response = connection.ask("POST", "audio/speech", json=body, timeout=30)
        if sound := wav.with_true_length(response.content):
            return sound
        raise connection.error("sent something that is not a WAV file. Check that it makes them.")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._connection:
                self._connection.client.close()

    def _connect(self) -> Connection:
        with self._lock:
            if self._closed:
                raise ModelError("The speech engine has been closed.")
            if self._connection is None:
                variable = OWN_KEY_VARIABLE if OWN_KEY_VARIABLE in os.environ else KEY_VARIABLE
                self._connection = Connection(self._url, "speech", variable)
            return self._connection
