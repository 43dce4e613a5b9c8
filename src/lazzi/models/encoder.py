"""A small multilingual text encoder on onnxruntime, fetched and converted once."""

import hashlib
import json
import shutil
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from lazzi.errors import ModelError, cause_of
from lazzi.models.cache import cache_folder, readable
from lazzi.models.onnx_session import open_session

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SOURCE_FILES = ("config.json", "tokenizer.json", "sentencepiece.bpe.model", "model.safetensors")
# Part of the cache key: raise it when the graph changes.
GRAPH_VERSION = 5
WINDOW_TOKENS = 94
OVERLAP_TOKENS = 16
# The encoder's ids are SentencePiece's plus one, but for these.
START, END, UNKNOWN = 0, 2, 3
_SHARED: list[Any] = []
_SHARING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Window:
    """A stretch of text as the encoder read it: a vector and a character span per token."""

    vectors: NDArray[np.float32]
    spans: list[tuple[int, int]]
    # The vectors where the branch forks off.
    early: NDArray[np.float32]


class _Words:
    """The table of words is most of the encoder. A game reads little of it, so it stays on disk."""

    def __init__(self, path: Path) -> None:
        mapped = np.load(path, mmap_mode="r")
        self._start, self._row = mapped.offset, mapped.dtype
        self._file, self._lock = path.open("rb", buffering=0), threading.Lock()
        weakref.finalize(self, self._file.close)

    def vectors(self, ids: list[int]) -> NDArray[np.float32]:
        # Not through the map, which would soon take in all of the file.
        size, found = self._row.itemsize, []
        with self._lock:
            for id in ids:
                self._file.seek(self._start + id * size)
                found.append(self._file.read(size))
        rows = np.frombuffer(b"".join(found), self._row)
        return np.asarray(rows["values"] * rows["scale"][:, None], np.float32)


class Network:
    """A converted checkpoint, from token ids to a vector for each."""

    def __init__(self, folder: Path) -> None:
        self._session = open_session(str(folder / "encoder.onnx"))
        self._words = _Words(folder / "words.npy")

    def run(self, ids: list[int]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The vectors at the end, and at the fork."""
        words, positions = self._words.vectors(ids), np.arange(len(ids), dtype=np.int64)
        last, early = self._session.run(None, {"words": words[None], "positions": positions[None]})
        return last[0], early[0]


class Encoder:
    """Safe to share between threads. `adapter` is a safetensors file of low-rank updates.

    `branch` has further updates, which make of the layers that it names a second top for `relate`.
    """

    def __init__(self, adapter: Path | None = None, branch: Path | None = None) -> None:
        try:
            updates = b"".join(path.read_bytes() for path in (adapter, branch) if path)
            key = hashlib.sha256(updates).hexdigest()[:16]
            folder = converted(key, lambda to: _convert(source_folder(), adapter, branch, to))
            self._network, self._tokenizer = Network(folder), _pieces(folder)
            if branch:
                self._branch = open_session(str(folder / "branch.onnx"))
        except Exception as error:  # The hub client, onnxruntime and SentencePiece share no base.
            cause = cause_of(error)
            raise ModelError(
                f"Could not load the text encoder {REPOSITORY}: {cause} Check the connection and "
                f"the free disk space, or delete {cache_folder() / 'encoders'} to build it again."
            ) from error

    def read(self, text: str) -> list[Window]:
        """Long text comes back as overlapping windows, so that none of it goes unread."""
        found = self._tokenizer.encode(text, out_type="offset_mapping")
        pieces = [piece + 1 if piece else UNKNOWN for piece in found["ids"]]
        spans = [(a + text.startswith(" ", a, b), b) for a, b in found["offsets"]]
        windows = []
        for start in range(0, max(1, len(pieces) - OVERLAP_TOKENS), WINDOW_TOKENS - OVERLAP_TOKENS):
            part = slice(start, start + WINDOW_TOKENS)
            vectors, early = self._network.run([START, *pieces[part], END])
            windows.append(Window(vectors, [(0, 0), *spans[part], (0, 0)], early))
        return windows

    def relate(self, early: NDArray[np.float32]) -> NDArray[np.float32]:
        """The last vectors of several texts read as one, from their `Window.early` end to end."""
        (vectors,) = self._branch.run(None, {"early": early[None]})
        return vectors[0]  # type: ignore[no-any-return]


def source_folder() -> Path:
    """The checkpoint as published, downloaded unless the hub's cache has it."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = [try_to_load_from_cache(REPOSITORY, name) for name in SOURCE_FILES]
    if not all(isinstance(path, str) for path in cached):
        cached = [hf_hub_download(REPOSITORY, name) for name in SOURCE_FILES]
    return Path(str(cached[0])).parent


def converted(key: str, convert: Callable[[Path], None]) -> Path:
    """The folder of a `Network`, which `convert` fills unless that has been done."""
    folder = readable(f"encoders/{GRAPH_VERSION}-{key}/encoder.onnx").parent
    if not (folder / "encoder.onnx").is_file():
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not (folder / "encoder.onnx").is_file():
                convert(folder)
    return folder


def write_network(weights: Any, config: Any, folder: Path, fork: int = 0) -> None:
    from lazzi.models.encoder_graph import build_graph, word_table

    np.save(folder / "words.npy", word_table(weights))
    # Only a finished graph gets the real name, so an interrupted run is simply done again.
    partial = folder / "encoder.partial"
    partial.write_bytes(build_graph(weights, config, fork))
    partial.replace(folder / "encoder.onnx")


def _convert(source: Path, adapter: Path | None, branch: Path | None, folder: Path) -> None:
    from safetensors.numpy import load_file

    from lazzi.models.encoder_graph import adapted, build_branch

    shutil.copyfile(source / "sentencepiece.bpe.model", folder / "pieces")
    config = json.loads((source / "config.json").read_text("utf-8"))
    first, second = (load_file(path) if path else {} for path in (adapter, branch))
    weights = adapted(load_file(source / "model.safetensors"), first)
    fork = min((int(name.split(".")[2]) for name in second if name.endswith(".up")), default=0)
    if branch:
        (folder / "branch.onnx").write_bytes(build_branch(adapted(weights, second), config, fork))
    write_network(weights, config, folder, fork)


def _pieces(folder: Path) -> Any:
    """The same pieces as tokenizer.json gives, in a fifth of the memory, for every adapter."""
    from sentencepiece import SentencePieceProcessor

    with _SHARING:
        if not _SHARED:
            _SHARED.append(SentencePieceProcessor(model_proto=(folder / "pieces").read_bytes()))
        return _SHARED[0]
