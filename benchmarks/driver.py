"""Drive `lazzi play --json` as a game would, and time what comes back."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from lazzi.models.cache import cache_folder
from lazzi.narration.speech import speech_for

Json = dict[str, Any]
REPLY_WORDS = 6


def read_script(path: Path) -> list[Json]:
    commands = []
    for row in path.read_text("utf-8").splitlines():
        if row.startswith("{"):
            commands.append(json.loads(row))
        elif row.strip() and not row.startswith("#"):
            npc, move, text = (part.strip() for part in row.split("|"))
            commands.append({"do": "turn", "npc": npc, "move": move, "text": text})
    return commands


@dataclass
class Timed:
    """Seconds from the moment the turn was sent."""

    outcome: str = ""
    verdict: float | None = None
    audio: float | None = None
    done: float = 0
    # When, who wrote it, and what.
    sentences: list[tuple[float, str, str]] = field(default_factory=list)

    @property
    def first(self) -> float:
        return self.sentences[0][0] if self.sentences else self.done

    @property
    def reply(self) -> float:
        """The end of the sentence that completes six words written with the player's text in view.

        Openers and authored lines do not count. A reply with fewer words counts at its end.
        """
        words = 0.0
        for at, source, text in self.sentences:
            words += speech_for("en").length(text) * (source == "model")
            if words >= REPLY_WORDS:
                return at
        return self.done

    @property
    def text(self) -> str:
        return " ".join(text for _, _, text in self.sentences)

    @property
    def words(self) -> float:
        return speech_for("en").length(self.text)

    def has(self, source: str) -> bool:
        return any(source == each for _, each, _ in self.sentences)


class Child:
    """A process that speaks JSON Lines, and can be frozen so that it uses no core out of turn."""

    def __init__(self, command: Iterable[object], **env: object) -> None:
        self.process = subprocess.Popen(
            [*map(str, command)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {name: str(value) for name, value in env.items()},
        )
        self.peak_memory = 0
        self.ready = self.read()

    def send(self, command: Json) -> None:
        self.process.stdin.write(json.dumps(command).encode() + b"\n")
        self.process.stdin.flush()

    def read(self) -> Json:
        event = json.loads(self.process.stdout.readline())
        if event.get("type") == "error" or event.get("notices"):
            raise RuntimeError(event)
        return event

    def ask(self, command: Json) -> Json:
        self.send(command)
        return self.read()

    def measure_memory(self) -> None:
        total = sum(each.memory_full_info().pss for each in self._family())
        self.peak_memory = max(self.peak_memory, total)

    def freeze(self) -> None:
        for each in self._family():
            each.suspend()

    def thaw(self) -> None:
        for each in self._family():
            each.resume()

    @contextmanager
    def awake(self) -> Iterator[None]:
        self.thaw()
        try:
            yield
        finally:
            self.freeze()

    def close(self) -> None:
        self.thaw()
        self.process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.process.kill()

    def _family(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]


class Lazzi(Child):
    def __init__(self, *arguments: object, **env: object) -> None:
        super().__init__([sys.executable, "-m", "lazzi", "play", "--json", *arguments], **env)

    def type(self, turn: Json, pace: float) -> None:
        """A draft at every key. Enter comes one key's time after the last."""
        began = time.perf_counter()
        for count in range(len(turn["text"]) + 1):
            self.ask(turn | {"do": "draft", "text": turn["text"][:count]})
            time.sleep(max(0, began + (count + 1) * pace - time.perf_counter()))

    def turn(self, turn: Json) -> Timed:
        timed, began = Timed(), time.perf_counter()
        self.send(turn)
        while True:
            event, now = self.read(), time.perf_counter() - began
            match event["type"]:
                case "verdict":
                    timed.verdict, timed.outcome = now, event["outcome"]
                case "sentence":
                    timed.sentences.append((now, event["source"], event["text"]))
                case "audio":
                    timed.audio = timed.audio or now
                case "done":
                    timed.done = now
                    return timed


def fresh_cache(folder: Path) -> Path:
    """No openers and no prefixes, as after installing. Only converted models are shared."""
    folder.mkdir()
    for shared in ("encoders", "openvino"):
        (cache_folder() / shared).mkdir(parents=True, exist_ok=True)
        (folder / shared).symlink_to(cache_folder() / shared)
    return folder


def bake(cache: Path, *arguments: object) -> None:
    command = [sys.executable, "-m", "lazzi", "bake", *map(str, arguments)]
    subprocess.run(command, env=os.environ | {"LAZZI_CACHE": str(cache)}, check=True)


def percentile(values: Iterable[float], share: float) -> float:
    """Nearest rank."""
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]
