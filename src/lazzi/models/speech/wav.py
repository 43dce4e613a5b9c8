"""Make and mend WAV files."""

import io
import struct
import wave


def from_samples(samples: bytes, rate: int) -> bytes:
    """Wrap 16-bit mono samples."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(samples)
    return file.getvalue()


def with_true_length(wav: bytes) -> bytes | None:
    """A streaming server writes the header before it knows the length. None if not a WAV."""
    if wav[:4] != b"RIFF" or wav[8:12] != b"WAVE":
        return None
    start = 12
    while start + 8 <= len(wav):
        name, size = struct.unpack_from("<4sI", wav, start)
        start += 8
        if name == b"data":
            sound = wav[start : start + size] if size else wav[start:]
            body = wav[8 : start - 4] + struct.pack("<I", len(sound)) + sound
            return b"RIFF" + struct.pack("<I", len(body)) + body
        start += size + size % 2
    return None
