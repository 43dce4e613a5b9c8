"""A real small model in its worker process."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from lazzi.errors import ModelError
from lazzi.models import Message, Priority, Reply, Request, Settings, open_model
from lazzi.models.llama.model import LocalModel

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ASK = Request((Message("user", "What is the capital of France?"),), max_tokens=12, temperature=0)
ENDLESS = replace(ASK, max_tokens=1900, min_tokens=1900)
# Loads a model, says its worker's id, and answers once for each line or Ctrl-C that it gets.
GAME = """
import signal, sys
from lazzi.models import Message, Request, open_model
signal.signal(signal.SIGINT, lambda *_: None)
model = open_model(sys.argv[1])
model.load()
print(model.pid, flush=True)
for _ in sys.stdin:
    reply = model.start(Request((Message("user", "so"),), max_tokens=3, min_tokens=3))
    list(iter(lambda: reply.read(60), None))
    print(model.pid, flush=True)
"""


def text(reply: Reply) -> str:
    return "".join(iter(lambda: reply.read(60), None))


@pytest.fixture(scope="module")
def model() -> Iterator[LocalModel]:
    with closing(open_model(SMALL, settings=Settings(disk_mb=0))) as model:
        model.load()
        yield model


@pytest.fixture
def game(tiny_model: Path) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        [sys.executable, "-c", GAME, tiny_model],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        yield process
        process.kill()


def test_a_converted_model_answers_sensibly(model: LocalModel) -> None:
    reply = model.start(replace(ASK, max_tokens=200))

    assert "Paris" in text(reply)
    assert not reply.truncated
    assert 0 < reply.usage.reply_tokens < 200


def test_a_begun_reply_is_continued_not_repeated(model: LocalModel) -> None:
    reply = model.start(replace(ASK, begun="The capital of France is", max_tokens=1))

    assert text(reply) == " Paris"
    assert reply.truncated


def test_the_seed_decides_the_words(model: LocalModel) -> None:
    story = Request((Message("user", "Invent a name for a tavern."),), max_tokens=8, temperature=2)
    first, again, other = (text(model.start(replace(story, seed=seed))) for seed in (1, 1, -2))

    assert first == again != other


def test_cancel_frees_the_model_for_lesser_work(model: LocalModel) -> None:
    reply = model.start(ENDLESS)
    assert reply.read(60)
    reply.cancel()

    assert reply.read(60) is None
    lesser = model.start(replace(ASK, priority=Priority.IDLE))
    assert lesser.read(10)
    lesser.cancel()


def test_bad_text_costs_at_most_its_own_reply(model: LocalModel) -> None:
    worker = model.pid
    odd = replace(ASK, messages=(Message("user", "a\0b \ud800 \x1b[2J \ue0005\ue001"),))
    assert text(model.start(replace(odd, min_tokens=2, begun="\ud800", banned_characters="\udc00")))
    for huge in ("word " * 5000, "a" * 2_000_000):
        request = replace(ASK, messages=(Message("user", huge),))
        model.warm(request)
        with pytest.raises(ModelError, match="too long for the model's context of 4096"):
            text(model.start(request))
    with pytest.raises(ModelError, match="at least one message"):
        text(model.start(Request(())))

    assert text(model.start(replace(ASK, max_tokens=0))) == ""
    assert model.pid == worker


def test_the_worker_opens_no_port_and_never_sees_the_key(
    tiny_model: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("LAZZI_API_KEY", "sk-secret")
    with closing(open_model(str(tiny_model))) as model:
        model.load()
        worker = psutil.Process(model.pid)
        assert worker.net_connections() == []
        assert "LAZZI_API_KEY" not in worker.environ()

    assert not worker.is_running()
    with pytest.raises(ModelError, match="closed"):
        text(model.start(ASK))


def test_killing_the_worker_costs_one_reply(model: LocalModel) -> None:
    reply = model.start(ENDLESS)
    assert reply.read(60)
    psutil.Process(model.pid).kill()

    with pytest.raises(ModelError, match="stopped unexpectedly"):
        text(reply)
    assert "Paris" in text(model.start(ASK))


def test_the_worker_dies_with_the_game(game: subprocess.Popen[bytes]) -> None:
    worker = psutil.Process(int(game.stdout.readline()))
    game.kill()

    _, alive = psutil.wait_procs([worker], timeout=5)
    # In a container nobody may collect an orphan that has ended.
    assert not alive or worker.status() == psutil.STATUS_ZOMBIE


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_the_terminals_ctrl_c_does_not_reach_the_worker(game: subprocess.Popen[bytes]) -> None:
    worker = int(game.stdout.readline())
    os.killpg(game.pid, signal.SIGINT)
    os.kill(worker, signal.SIGINT)
    game.stdin.write(b"\n")
    game.stdin.flush()

    assert int(game.stdout.readline()) == worker


@pytest.mark.parametrize("kept", [0, 10, 2000, -2000])
def test_a_truncated_file_is_named(tiny_model: Path, tmp_path: Path, kept: int) -> None:
    path = tmp_path / "cut.gguf"
    path.write_bytes(tiny_model.read_bytes()[:kept])
    with (
        closing(open_model(str(path))) as model,
        pytest.raises(ModelError, match=r"cut\.gguf.*trun"),
    ):
        model.load()


def test_a_file_of_another_kind_is_named(tmp_path: Path) -> None:
    path = tmp_path / "page.html"
    path.write_text("<html>404</html>" * 100)
    with closing(open_model(str(path))) as model, pytest.raises(ModelError, match="not a GGUF"):
        text(model.start(ASK))


def test_a_missing_file_is_named_and_used_once_it_is_there(
    tiny_model: Path, tmp_path: Path
) -> None:
    path = tmp_path / "late.gguf"
    with closing(open_model(str(path))) as model:
        with pytest.raises(ModelError, match=r"no model file at .*late\.gguf"):
            model.load()
        model.warm(ASK)
        path.write_bytes(tiny_model.read_bytes())

        reply = model.start(replace(ASK, min_tokens=ASK.max_tokens))
        text(reply)
        assert reply.usage.reply_tokens == ASK.max_tokens


def test_what_is_no_model_is_refused_with_the_choices() -> None:
    assert open_model(" None ") is None
    for spec in ("", "gpt-4o", "a/b/c", "x" * 5000, "a\0b"):
        with pytest.raises(ModelError, match="Give a hub id"):
            open_model(spec)
    with pytest.raises(ModelError, match="threads must be at least 1"):
        open_model(SMALL, threads=0)


def test_opening_a_model_loads_no_model_library() -> None:
    script = (
        f"import sys, lazzi.models, lazzi.models.speech; lazzi.models.open_model({SMALL!r});"
        "print({'cyllama', 'numpy', 'httpx', 'piper', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"
