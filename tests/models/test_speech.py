import io
import os
import struct
import subprocess
import sys
import wave
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest
from servers import MockServer, Plain, sound_of, text_of

from lazzi.errors import ModelError
from lazzi.models.speech import Speech, open_speech, play_wav, voices
from lazzi.models.speech.local import PiperSpeech


def seconds(wav: bytes) -> float:
    with wave.open(io.BytesIO(wav)) as reader:
        return len(reader.readframes(reader.getnframes())) / 2 / reader.getframerate()


@pytest.fixture(scope="module")
def piper() -> Iterator[Speech]:
    if find_spec("piper") is None:
        pytest.skip("needs the voice extra")
    with closing(open_speech("piper")) as speech:
        speech.load()
        yield speech


def test_piper_gives_each_thread_its_own_sentence(piper: Speech) -> None:
    lines = ["No.", "The key stays with me until the Captain says otherwise.", "No."]
    with ThreadPoolExecutor(3) as threads:
        short, long, again = threads.map(lambda s: seconds(piper.synthesize(s, "", "en")), lines)

    assert 0.1 < short < 1.5 < long < 8
    assert 0.1 < again < 1.5
    assert "piper" not in sys.modules


def test_one_model_gives_voices_of_three_pitches(piper: Speech) -> None:
    rates = []
    for voice in piper.voices("en")[::2]:
        with wave.open(io.BytesIO(piper.synthesize("Halt.", voice, "en"))) as reader:
            rates.append(reader.getframerate())

    assert rates == [22050, 19845, 24255]


def test_piper_takes_empty_and_unprintable_text(piper: Speech) -> None:
    assert seconds(piper.synthesize(" \n", "", "en-GB")) == 0
    assert seconds(piper.synthesize("\0Halt\ud800 [[there]] 灯", "", "en")) > 0.3
    with pytest.raises(ModelError, match="4096 characters"):
        piper.synthesize("a" * 5000, "", "en")


def test_piper_names_a_voice_that_it_cannot_use(piper: Speech, tmp_path: Path) -> None:
    model, settings = voices.find(piper.voices("en")[0])
    (tmp_path / "cut.onnx").write_bytes(Path(model).read_bytes()[:1000])
    (tmp_path / "cut.onnx.json").write_bytes(Path(settings).read_bytes())

    for voice in ("cut.onnx", "absent.onnx"):
        with pytest.raises(ModelError, match=f"{voice}.*missing or damaged"):
            piper.synthesize("Halt.", str(tmp_path / voice), "en")
    with pytest.raises(ModelError, match="not a Piper voice"):
        piper.synthesize("Halt.", "onyx", "en")
    with pytest.raises(ModelError, match="no default voice for 'fi'"):
        piper.synthesize("Seis.", "", "fi")
    assert seconds(piper.synthesize("Halt.", model, "en")) > 0.1


def test_a_dead_piper_is_started_again(piper: PiperSpeech) -> None:
    worker = psutil.Process(piper.pid)
    worker.kill()
    worker.wait(10)

    assert seconds(piper.synthesize("Halt.", "", "en")) > 0.1
    assert piper.pid != worker.pid


def test_a_voice_of_another_language_has_a_steady_stand_in() -> None:
    assert voices.choose("en_US-john-medium", "en") == "en_US-john-medium"
    assert voices.choose("en_US-john-medium", "ru") in voices.defaults("ru")
    assert voices.choose("de_DE-thorsten-medium", "de") == "de_DE-thorsten-medium"


def test_a_server_is_asked_for_a_wav_in_the_chosen_voice() -> None:
    with MockServer() as server, closing(open_speech(server.url, name="kokoro")) as speech:
        speech.load()
        assert text_of(speech.synthesize("Стой!", "nova", "ru")) == "Стой!"
        assert seconds(speech.synthesize("", "nova", "ru")) == 0
        speech.synthesize("Halt.", "", "en")

    first, second = server.spoken
    assert first == {"model": "kokoro", "input": "Стой!", "voice": "nova", "response_format": "wav"}
    assert second["voice"] == speech.voices("en")[0]


@pytest.mark.parametrize("length", [0, 2**32 - 1])
def test_a_streamed_wav_gets_its_true_length(length: int) -> None:
    whole, unknown = sound_of("Halt."), struct.pack("<I", length)
    with MockServer() as server, closing(open_speech(server.url)) as speech:
        server.speech = Plain(whole[:4] + unknown + whole[8:40] + unknown + whole[44:])
        assert speech.synthesize("Halt.", "", "en") == whole


def test_a_failing_speech_server_gives_a_clear_error(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LAZZI_API_KEY", "sk-for-words")
    monkeypatch.setenv("LAZZI_SPEECH_API_KEY", "sk-for-speech")
    with MockServer() as server, closing(open_speech(server.url)) as speech:
        server.speech = Plain(b"ID3 an mp3")
        with pytest.raises(ModelError, match="not a WAV"):
            speech.synthesize("Halt.", "", "en")
        server.speech = Plain({"error": "no such voice for sk-for-speech"}, 400)
        with pytest.raises(ModelError, match=r"no such voice for \[key\]"):
            speech.synthesize("Halt.", "", "en")

    assert set(server.authorizations) == {"Bearer sk-for-speech"}
    with pytest.raises(ModelError, match=r"speech server at .* could not be reached"):
        open_speech(server.url).load()


def test_an_unknown_engine_is_refused_with_the_choices() -> None:
    with pytest.raises(ModelError, match="Give piper, or a server's URL"):
        open_speech("pipper")


def test_only_a_wav_is_played() -> None:
    pytest.importorskip("miniaudio")
    with pytest.raises(ModelError, match="not a WAV"):
        play_wav(b"ID3 an mp3")


@pytest.mark.skipif(sys.platform != "linux", reason="hides the devices through ALSA's settings")
def test_without_an_audio_device_there_is_one_message_and_no_chatter(tmp_path: Path) -> None:
    pytest.importorskip("miniaudio")
    script = (
        "import sys; from lazzi.models.speech import play_wav\n"
        "try: play_wav(sys.stdin.buffer.read())\n"
        "except Exception as error: print(repr(error))"
    )
    hidden = {"ALSA_CONFIG_PATH": os.devnull, "PULSE_SERVER": f"unix:{tmp_path}/none"}
    run = subprocess.run(
        [sys.executable, "-c", script],
        input=sound_of("Halt."),
        capture_output=True,
        env=os.environ | hidden,
    )

    assert b"ModelError('There is no audio device" in run.stdout
    assert run.stderr == b""
