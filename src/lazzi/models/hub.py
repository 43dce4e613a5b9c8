"""From a model's hub id to a GGUF file on this machine, fetched or converted once."""

import json
import re
from fnmatch import fnmatch
from pathlib import Path

from filelock import FileLock

from lazzi.errors import ModelError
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
    pointer, lock = converted.with_suffix(".path"), converted.with_suffix(".lock")
    try:
        if found := _cached(converted, pointer):
            return found
        converted.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock):
            return _cached(converted, pointer) or _download(spec, converted, pointer)
    except ModelError:
        raise
    except Exception as error:  # The hub client, its transport and safetensors share no base.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelError(
            f"Could not get the model {spec}: {cause} Check the name, the connection and the "
            "free disk space, or give the path of a .gguf file."
        ) from error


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


def _cached(converted: Path, pointer: Path) -> Path | None:
    if converted.is_file():
        return converted
    if pointer.is_file() and (path := Path(pointer.read_text("utf-8"))).is_file():
        return path
    return None


def _download(spec: str, converted: Path, pointer: Path) -> Path:
    from huggingface_hub import hf_hub_download, list_repo_files

    from lazzi.models.convert import check_supported, convert

    repo, _, wanted = spec.partition(":")
    files = list_repo_files(repo)
    if wanted or any(file.endswith(".gguf") for file in files):
        first, *_ = [hf_hub_download(repo, file) for file in choose_gguf(files, wanted, repo)]
        pointer.write_text(first, "utf-8")
        return Path(first)
    if not any(file.endswith(".safetensors") for file in files):
        raise ModelError(f"{repo} holds neither GGUF nor safetensors weights.")
    config = Path(hf_hub_download(repo, "config.json"))
    check_supported(json.loads(config.read_text("utf-8")), repo)
    # One by one: Ctrl-C would wait for `snapshot_download`'s threads to finish their gigabytes.
    for file in files:
        if any(fnmatch(file, pattern) for pattern in SOURCE_FILES):
            hf_hub_download(repo, file)
    # Only a finished file gets the real name, so an interrupted run is simply done again.
    partial = converted.with_suffix(".partial")
    try:
        convert(config.parent, partial, repo)
        partial.replace(converted)
    finally:
        partial.unlink(missing_ok=True)
    return converted
