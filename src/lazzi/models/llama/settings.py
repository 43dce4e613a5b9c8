"""What can be tuned about a local model."""

import os
from dataclasses import dataclass, field, fields

from lazzi.errors import ModelError

ENGINES = ("auto", "llama.cpp", "openvino")


def default_threads() -> int:
    """About one per physical core: decoding waits on memory, so more only starves the game."""
    affinity = getattr(os, "sched_getaffinity", None)
    logical = len(affinity(0)) if affinity else os.cpu_count() or 2
    return min(logical, max(2, logical // 2), 8)


@dataclass(frozen=True, slots=True)
class Settings:
    threads: int = field(default_factory=default_threads)
    # The longest prompt plus reply, in tokens.
    context: int = 4096
    # Memory for the warm prompts of lanes that are not in use just now.
    memory_mb: int = 384
    # Disk for system prompts read in earlier runs; 0 keeps none.
    disk_mb: int = 3072
    # Layers to put on a GPU, if llama.cpp was built for one.
    gpu_layers: int = 999
    # Tokens guessed and checked in each step; 0 turns speculation off. None suits the engine.
    lookup_tokens: int | None = None
    # A far smaller model with the same vocabulary, to make those guesses in place of a lookup.
    draft_model: str = ""
    # One of ENGINES. "auto" takes OpenVINO where it is installed and known to be faster.
    engine: str = field(default_factory=lambda: os.environ.get("LAZZI_ENGINE") or "auto")

    def __post_init__(self) -> None:
        for setting in fields(self):
            least = 1 if setting.name in ("threads", "context") else 0
            if isinstance(value := getattr(self, setting.name), int) and value < least:
                raise ModelError(f"The model's {setting.name} must be at least {least}.")
        if self.engine not in ENGINES:
            known = ", ".join(ENGINES)
            raise ModelError(f"There is no engine {self.engine!r} (LAZZI_ENGINE). Use {known}.")
