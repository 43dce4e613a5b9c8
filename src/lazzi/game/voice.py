"""Each checked sentence is synthesised while the next is written."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from lazzi.errors import ModelError
from lazzi.game.turn import Clip
from lazzi.models.speech import Speech
from lazzi.world.model import World

# About 50 MB of short sentences.
MOST_CLIPS = 500


class Voice:
    def __init__(self, engine: Speech, world: World, locale: str, ahead: bool) -> None:
        """`ahead` allows work before it is asked for, which a paid server would bill."""
        self._engine, self._world, self._locale, self._ahead = engine, world, locale, ahead
        self._places = {npc: index for index, npc in enumerate(world.characters)}
        self._clips: OrderedDict[tuple[str, str], bytes | None] = OrderedDict()
        self._lock = threading.Lock()
        self._worker = ThreadPoolExecutor(1, "lazzi voice")
        self._last_problem = ""

    def load(self, cast: Sequence[str]) -> None:
        self._engine.load()
        if self._engine.local:
            for npc in cast:
                self._engine.synthesize("", self._voice_of(npc), self._locale)

    def say(self, npc: str, text: str, unwanted: Callable[[], bool]) -> Clip:
        with self._lock:
            wav = self._clips.get((npc, text))
        if wav is None:
            return self._worker.submit(lambda: None if unwanted() else self._make(npc, text))
        ready: Clip = Future()
        ready.set_result(wav)
        return ready

    def prepare(self, npc: str, texts: Sequence[str]) -> bool:
        """Synthesise those that are new, and say whether any was."""
        new = [text for text in texts if self._ahead and (npc, text) not in self._clips]
        for text in new:
            self._make(npc, text)
        return bool(new)

    def close(self) -> None:
        self._worker.shutdown(wait=False)

    def _voice_of(self, npc: str) -> str:
        """One the world names for this language, or else the engine's own, shared out in turn."""
        written = self._world.characters[npc].voice.by_locale.get(self._locale)
        voices = self._engine.voices(self._locale) or [""]
        return written or voices[self._places.get(npc, 0) % len(voices)]

    def _make(self, npc: str, text: str) -> bytes | None:
        wav = None
        try:
            wav = self._engine.synthesize(text, self._voice_of(npc), self._locale)
        except ModelError as error:
            if str(error) != self._last_problem:
                logging.getLogger("lazzi").warning("%s The line is shown without sound.", error)
            self._last_problem = str(error)
        with self._lock:
            self._clips[npc, text] = wav
            self._clips.move_to_end((npc, text))
            if len(self._clips) > MOST_CLIPS:
                self._clips.popitem(last=False)
        return wav
