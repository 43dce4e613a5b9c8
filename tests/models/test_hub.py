import errno
import os
import subprocess
import sys
from pathlib import Path

import gguf
import pytest
from servers import MockServer

from lazzi.errors import ModelError
from lazzi.models.convert import check_supported
from lazzi.models.hub import choose_gguf, fetch

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_a_conversion_that_stops_leaves_nothing_and_is_done_again(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.setenv("LAZZI_CACHE", str(tmp_path))
    full_disk = OSError(errno.ENOSPC, "No space left on device")
    for trouble, seen in [(KeyboardInterrupt(), KeyboardInterrupt), (full_disk, ModelError)]:

        def fail(*_: object, trouble: BaseException = trouble) -> None:
            raise trouble

        with monkeypatch.context() as patch, pytest.raises(seen):
            patch.setattr(gguf.GGUFWriter, "write_tensor_data", fail)
            fetch(SMALL)
        assert {path.suffix for path in (tmp_path / "models").iterdir()} <= {".lock"}

    path = fetch(SMALL)
    printed = capsys.readouterr()
    assert f"Converting {SMALL}" in printed.err
    assert printed.out == ""
    assert path.stat().st_size > 135_000_000

    assert fetch(SMALL) == path
    assert capsys.readouterr().err == ""
    path.unlink()


def test_a_model_or_voice_that_the_hub_lacks_is_named(tmp_path: Path) -> None:
    script = """
from lazzi.errors import ModelError
from lazzi.models import open_model
from lazzi.models.speech.voices import find
for attempt in (open_model("nobody/nothing").load, lambda: find("en_US-nobody-low")):
    try:
        attempt()
    except ModelError as error:
        print(error)
"""
    with MockServer() as hub:
        places = {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path), "LAZZI_CACHE": str(tmp_path)}
        printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | places)

    model, voice = printed.decode().splitlines()
    assert model.startswith("Could not get the model nobody/nothing: ")
    assert voice.startswith("Could not get the voice en_US-nobody-low")


def test_the_fastest_gguf_is_chosen_unless_one_is_named() -> None:
    split = ["m-Q8_0-00001-of-00002.gguf", "m-Q8_0-00002-of-00002.gguf"]
    files = ["README.md", "mmproj-Q4_0.gguf", "m-Q4_K_M.gguf", "m-Q4_0.gguf", *split]

    assert choose_gguf(files, "", "a/b") == ["m-Q4_0.gguf"]
    assert choose_gguf(files, "q8_0", "a/b") == split
    with pytest.raises(ModelError, match=r"no GGUF file matching 'q2'.*m-Q4_0\.gguf"):
        choose_gguf(files, "q2", "a/b")


def test_a_model_that_cannot_be_converted_is_refused_with_a_way_out() -> None:
    with pytest.raises(ModelError, match="Use a GGUF build"):
        check_supported({"model_type": "gpt2"}, "a/b")
