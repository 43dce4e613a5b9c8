"""A model's weights as OpenVINO takes them, copied into the cache once and mapped from there."""

import hashlib
import json
import mmap
import os
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from lazzi.errors import ModelError
from lazzi.models.cache import cache_folder, write_whole
from lazzi.models.llama.vino.source import MATRICES, NORMS, Shape, Source

# Raise it when the layout of the copy or of the cells changes.
VERSION = 1
BLOCK = 32
Array = NDArray[Any]


class Weights:
    def __init__(self, shape: Shape, path: Path, index: dict[str, Any]) -> None:
        self.shape, self._index = shape, index
        self._file = path.open("rb", buffering=0)
        # OpenVINO shares only an array that could be written to.
        self._map = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_COPY)
        self.output = "output" if "output" in index else "token_embd"

    def __getitem__(self, name: str) -> Array:
        kind, shape, start = self._index[name]
        return np.frombuffer(self._map, kind, int(np.prod(shape)), start).reshape(shape)

    def rows(self, name: str, tokens: Iterable[int]) -> NDArray[np.float32]:
        """Of a table of tokens. Not through the map, which would soon take in all of it."""
        kind, (_, width), start = self._index[name]
        size, found = width * np.dtype(kind).itemsize, []
        for token in tokens:
            self._file.seek(start + token * size)
            found.append(self._file.read(size))
        return np.frombuffer(b"".join(found), kind).reshape(-1, width).astype(np.float32)

    @contextmanager
    def passing(self) -> Iterator[None]:
        """OpenVINO makes its own copy of what it reads meanwhile, so ours need not stay."""
        done = threading.Event()

        def release() -> None:
            while not done.wait(0.05):
                self._release()

        thread = threading.Thread(target=release, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
            self._release()

    def _release(self) -> None:
        # Windows has no such call, and takes the pages back when it needs them.
        if hasattr(self._map, "madvise"):
            self._map.madvise(mmap.MADV_DONTNEED)


def weights_of(source: Source) -> Weights:
    path, file, folder = source.path.resolve(), source.path.stat(), cache_folder() / "openvino"
    # By path, so that a model that is made again replaces its copy.
    copy = folder / f"{hashlib.sha256(bytes(path)).hexdigest()[:16]}.bin"
    stamp = [VERSION, file.st_size, file.st_mtime_ns]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        about = _about(copy)
        if about.get("stamp") != stamp or about["size"] != copy.stat().st_size:
            _clear(folder)
            # The copy is a quarter larger, and a save may need the same disk.
            if shutil.disk_usage(folder).free < 2 * file.st_size:
                raise ModelError(f"There is too little room in {folder} for a copy of it.")
            index = _write(_arrays(source), copy)
            about = {"of": str(path), "stamp": stamp, "size": copy.stat().st_size, "index": index}
            write_whole(copy.with_suffix(".json"), json.dumps(about).encode())
        return Weights(source.shape, copy, about["index"])


def _about(copy: Path) -> dict[str, Any]:
    """Empty unless the copy is there with its notes."""
    with suppress(OSError, ValueError):
        return dict(json.loads(copy.with_suffix(".json").read_bytes())) if copy.is_file() else {}
    return {}


def _clear(folder: Path) -> None:
    """Of unfinished copies, and those of models that are gone."""
    for file in [*folder.glob("*.partial"), *folder.glob("*.bin")]:
        if file.suffix == ".partial" or not Path(_about(file).get("of", "")).is_file():
            with suppress(OSError):
                file.unlink()
                file.with_suffix(".json").unlink()


def _write(arrays: Iterable[tuple[str, Array]], path: Path) -> dict[str, Any]:
    """Arrays of one name that come in a row are stacked."""
    index: dict[str, Any] = {}
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            for name, array in arrays:
                if name not in index:
                    file.write(bytes(-file.tell() % mmap.PAGESIZE))
                    index[name] = [array.dtype.str, [0, *array.shape[1:]], file.tell()]
                index[name][1][0] += len(array)
                file.write(array.tobytes())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return index


def _arrays(source: Source) -> Iterator[tuple[str, Array]]:
    shape = source.shape
    for name in ("token_embd", "output")[: 2 - source.tied]:
        yield from ((name, rows.astype(np.float16)) for rows in _table(source, name))
    # A few columns are far larger than the rest, and would leave those no bits. What is taken
    # off them all shifts every logit alike.
    sample = np.concatenate([rows[::8] for rows in _table(source, name)])
    middle, spread = sample.mean(0), sample.std(0) + 1e-8
    rough = [_rough((rows - middle) / spread) for rows in _table(source, name)]
    yield "spread", spread[None]
    yield from (("rough", values) for values, _ in rough)
    yield from (("rough.scales", scales) for _, scales in rough)
    yield "output_norm", next(_table(source, "output_norm"))
    for block in (f"blk.{layer}" for layer in range(shape.layers)):
        yield from ((f"{block}.{n}", next(_table(source, f"{block}.{n}"))) for n in NORMS)
        for name, parts in MATRICES.items():
            data = np.concatenate([source.read(f"{block}.{part}") for part in parts])
            # A block is its scale in two bytes, and then its values.
            blocks = data.reshape(-1, 2 + BLOCK // (2 if source.four_bits else 1))
            values = blocks[:, 2:]
            if source.four_bits:
                # ggml pairs each value with the sixteenth after it, and OpenVINO with the next.
                values = _paired(np.concatenate([values & 15, values >> 4], 1))
            yield f"{block}.{name}", values if source.four_bits else values.view(np.int8)
            yield f"{block}.{name}.scales", blocks[:, :2].copy().view(np.float16).astype(np.float32)


def _table(source: Source, name: str) -> Iterator[Array]:
    """A few rows at a time, as floats."""
    import gguf

    kind = gguf.GGMLQuantizationType(source.kind(name))
    rows = source.read(name).reshape(
        -1, *gguf.quant_shape_to_byte_shape([source.shape.width], kind)
    )
    return (gguf.dequantize(rows[at : at + 1024], kind) for at in range(0, len(rows), 1024))


def _rough(rows: Array) -> tuple[Array, Array]:
    """In four bits and large groups, which is enough to tell the few tokens that matter."""
    groups = rows.reshape(-1, np.gcd(rows.shape[1], 4 * BLOCK))
    scales = np.maximum(np.abs(groups).max(1, keepdims=True), 1e-8) / 7
    return _paired((np.rint(groups / scales) + 8).astype(np.uint8)), scales


def _paired(values: Array) -> Array:
    """From numbers that are eight too high, to two signed ones in a byte."""
    return (values[:, ::2] | values[:, 1::2] << 4) ^ 0x88  # type: ignore[no-any-return]
