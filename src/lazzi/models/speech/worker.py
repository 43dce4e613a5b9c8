"""The only process that imports Piper. It ends when the pipe from the game closes."""

import json
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from typing import Any

from lazzi.errors import ModelError
from lazzi.models import child
from lazzi.models.onnx_session import open_session

# Each takes about 100 MB.
VOICES_KEPT = 6


def main() -> None:
    questions, answers = child.attach()
    for question in child.receive(questions):
        try:
            answer = _answer(question)
        except ModelError as error:
            answer = {"error": str(error)}
        except Exception as error:  # Piper and onnxruntime share no base.
            answer = {"error": f"Piper failed: {error}. Reinstall it, or try another voice."}
        child.send(answers, answer)


def _answer(question: child.Packet) -> child.Packet:
    import piper

    if "voice" not in question:
        return {}
    voice: piper.PiperVoice = _load(*question["voice"])
    # Piper reads what stands between double brackets as phonemes.
    chunks = voice.synthesize(question["text"].replace("[", " ").replace("]", " "))
    samples = b"".join(chunk.audio_int16_bytes for chunk in chunks)
    return {"samples": b64encode(samples).decode(), "rate": voice.config.sample_rate}


@lru_cache(maxsize=VOICES_KEPT)
def _load(model: str, settings: str) -> Any:
    import piper

    try:
        config = piper.PiperConfig.from_dict(json.loads(Path(settings).read_text("utf-8")))
        session = open_session(model)
    except Exception as error:  # onnxruntime's errors share no base.
        raise ModelError(
            f"Could not load the voice {model}: it or the .json file beside it is missing or "
            f"damaged. Get both again. ({error})"
        ) from error
    return piper.PiperVoice(session, config)


if __name__ == "__main__":
    main()
