"""From the name of a Piper voice to its files on this machine."""

import re
import zlib
from functools import cache
from pathlib import Path

from lazzi.errors import ModelError, cause_of

REPOSITORY = "rhasspy/piper-voices"
NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
# The same sound played slower or faster passes for another person, with no model to load.
PITCHES = {":deep": 0.9, ":light": 1.1}
# No "high" voices: on one thread they take about as long to make as to say.
DEFAULTS = {
    "en": ("en_US-john-medium", "en_US-ljspeech-medium"),
    "ru": ("ru_RU-dmitri-medium", "ru_RU-irina-medium", "ru_RU-denis-medium"),
    "it": ("it_IT-riccardo-x_low", "it_IT-paola-medium"),
    "zh": ("zh_CN-huayan-medium",),
}


def defaults(locale: str) -> list[str]:
    return [
        name + pitch for pitch in ("", *PITCHES) for name in DEFAULTS.get(_language(locale), ())
    ]


def split(voice: str) -> tuple[str, float]:
    """A voice without its pitch, and how fast to play it."""
    for suffix, pitch in PITCHES.items():
        if voice.endswith(suffix):
            return voice.removesuffix(suffix), pitch
    return voice, 1.0


def choose(voice: str, locale: str) -> str:
    """A voice speaks one language, so in another a default stands in, always the same one."""
    offered, named = defaults(locale), NAME.fullmatch(split(voice)[0])
    if named and offered and named[2] != _language(locale):
        return offered[zlib.crc32(voice.encode()) % len(offered)]
    if not voice and not offered:
        raise ModelError(f"There is no default voice for {locale!r}. Name one from {REPOSITORY}.")
    return voice or offered[0]


def find(voice: str) -> tuple[str, str]:
    """The paths of a voice's model and of its settings."""
    if named := NAME.fullmatch(voice):
        region, language, speaker, quality = named.groups()
        model = f"{language}/{region}/{speaker}/{quality}/{voice}.onnx"
        return _fetch(model), _fetch(f"{model}.json")
    if not voice.lower().endswith(".onnx"):
        raise ModelError(
            f"{voice[:200]!r} is not a Piper voice. Give a name such as {DEFAULTS['en'][0]}, "
            "or the path of an .onnx file."
        )
    path = Path(voice).expanduser().absolute()
    return str(path), f"{path}.json"


def _language(locale: str) -> str:
    return re.split("[-_]", locale.lower())[0]


@cache
def _fetch(file: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        known = try_to_load_from_cache(REPOSITORY, file)
        return known if isinstance(known, str) else hf_hub_download(REPOSITORY, file)
    except Exception as error:  # The hub client and its transport share no base.
        cause = cause_of(error)
        raise ModelError(
            f"Could not get the voice {Path(file).name} from {REPOSITORY}: {cause} Check the "
            "name and the connection, or give the path of an .onnx file."
        ) from error
