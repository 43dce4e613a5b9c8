"""Examples of spoken moves, encoded once and kept in the cache folder."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from safetensors import SafetensorError
from safetensors.numpy import load, save

from lazzi.models.cache import cache_folder, readable, write_whole
from lazzi.narration.keys import digest
from lazzi.narration.utterance import ADAPTER, Ear, Utterance, Vectors


def read_examples(ear: Ear, texts: Iterable[str], name: str) -> dict[str, Utterance]:
    """`name` picks the file, so that after an edit to a world only the new lines are encoded."""
    path = f"examples/{digest(name)[:32]}.safetensors"
    version = digest(ADAPTER.read_bytes().hex())
    keys = {text: digest(version, text)[:32] for text in texts}
    kept: dict[str, Vectors] = {}
    with suppress(OSError, SafetensorError):
        kept = load(readable(path).read_bytes())
    vectors = {key: kept[key] if key in kept else ear.encode(text) for text, key in keys.items()}
    if vectors.keys() - kept.keys():
        try:
            write_whole(cache_folder() / path, save(vectors))
        except OSError as error:
            logging.getLogger("lazzi").info("Examples are not kept on disk: %s", error)
    return {text: ear.read(text, vectors[key]) for text, key in keys.items()}
