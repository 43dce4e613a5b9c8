"""From a model's hub id or folder to a GGUF file on this machine, fetched or converted once."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from filelock import FileLock

from lazzi.errors import ModelError, cause_of
from lazzi.models.cache import readable

# Fastest on a CPU first.
PREFERRED_QUANTS = ("q4_0", "q4_k_m", "q4_k", "q5_k_m", "q8_0")
SOURCE_FILES = [
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
    "model*.safetensors",
]


def fetch(spec: str) -> Path:
    """`spec` is `owner/name`, or `owner/name:part` to choose among a repository's GGUF files."""
    converted = readable(converted_name(spec))
    with _getting(spec):
        return cached(spec) or _alone(converted, lambda: cached(spec) or _download(spec, converted))


def cached(spec: str) -> Path | None:
    converted = readable(converted_name(spec))
    pointer = converted.with_suffix(".path")
    if converted.is_file():
        return converted
    if pointer.is_file() and (path := pointer.parent / pointer.read_text("utf-8")).is_file():
        return path
    return None


def from_folder(folder: Path) -> Path:
    """The folder's GGUF file, or else its safetensors converted. Nothing is downloaded."""
    from lazzi.models.convert import convert

    with _getting(str(folder), "that the folder is whole, and the free disk space"):
        if files := [file.name for file in folder.glob("*.gguf")]:
            return folder / choose_gguf(files, "", str(folder))[0]
        stats = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in _own(folder)]
        key = hashlib.sha256(f"{folder} {stats}".encode(errors="replace")).hexdigest()[:16]
        converted = readable(f"models/folder-{key}.gguf")

        def made() -> Path:
            if not converted.is_file():
                convert(folder, converted, folder.name)
            return converted

        return converted if converted.is_file() else _alone(converted, made)


def source_of(spec: str) -> Path:
    """A folder of safetensors that lazzi can convert: the one named, or a hub id's."""
    from lazzi.models.convert import check_supported

    with _getting(spec, "the name or the path, the connection and the free disk space"):
        if (folder := Path(spec).expanduser()).is_dir():
            _own(folder)
            check_supported(json.loads((folder / "config.json").read_text("utf-8")), spec)
            return folder.absolute()
        from huggingface_hub import list_repo_files

        return _download_source(spec, list_repo_files(spec))


def converted_name(spec: str) -> str:
    return f"models/{re.sub('[/:]', '--', spec)}.gguf"


def choose_gguf(files: list[str], wanted: str, repo: str) -> list[str]:
    """The file to load, followed by its other parts if it is split."""
    weights = sorted(f for f in files if f.endswith(".gguf") and "mmproj" not in f.lower())
    for part in (wanted.lower(),) if wanted else (*PREFERRED_QUANTS, ""):
        if matches := [file for file in weights if part in file.lower()]:
            first = min(matches, key=len)
            whole = re.sub(r"-\d{5}-of-\d{5}\.gguf$", "-", first)
            return [file for file in weights if file.startswith(whole)]
    offered = ", ".join(weights) or "none"
    raise ModelError(f"{repo} has no GGUF file matching {wanted!r}. It has: {offered}.")


@contextmanager
def _getting(
    spec: str,
    check: str = "the name, the connection and the free disk space, or give a .gguf file",
) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # The hub client, its transport and safetensors share no base.
        cause = cause_of(error)
        raise ModelError(f"Could not get the model {spec}: {cause} Check {check}.") from error


def _alone(converted: Path, make: Callable[[], Path]) -> Path:
    converted.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(converted.with_suffix(".lock")):
        return make()


def _own(folder: Path) -> list[Path]:
    """The files that a conversion reads."""
    files = sorted(file for pattern in SOURCE_FILES for file in folder.glob(pattern))
    needed = (name for name in SOURCE_FILES if name != "chat_template.jinja")
    if missing := [name for name in needed if not any(folder.glob(name))]:
        raise ModelError(
            f"{folder} is no model: it lacks {', '.join(missing)}. Give a folder as the hub has "
            "it, or the path of a .gguf file."
        )
    return files


def _download(spec: str, converted: Path) -> Path:
    from huggingface_hub import hf_hub_download, list_repo_files

    from lazzi.models.convert import convert

    repo, _, wanted = spec.partition(":")
    files = list_repo_files(repo)
    if wanted or any(file.endswith(".gguf") for file in files):
        # Inside lazzi's cache and named from there, so that a copy of the cache works anywhere.
        home, parts = converted.with_suffix(""), choose_gguf(files, wanted, repo)
        first, *_ = [hf_hub_download(repo, file, local_dir=home) for file in parts]
        converted.with_suffix(".path").write_text(f"{home.name}/{parts[0]}", "utf-8")
        return Path(first)
    convert(_download_source(repo, files), converted, repo)
    return converted


def _download_source(repo: str, files: list[str]) -> Path:
    from huggingface_hub import hf_hub_download

    from lazzi.models.convert import check_supported

    if not any(file.endswith(".safetensors") for file in files):
        raise ModelError(f"{repo} holds no safetensors weights.")
    config = Path(hf_hub_download(repo, "config.json"))
    check_supported(json.loads(config.read_text("utf-8")), repo)
    # One by one: Ctrl-C would wait for `snapshot_download`'s threads to finish their gigabytes.
    for file in files:
        if any(fnmatch(file, pattern) for pattern in SOURCE_FILES):
            hf_hub_download(repo, file)
    return config.parent
