"""A few real steps on a small model. It needs the `train` extra, which .ci/run installs apart."""

import json
from importlib.util import find_spec
from pathlib import Path

import pytest
from processes import parse, run

import lazzi
from lazzi.models import Message
from lazzi.models.hub import source_of

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
needs_torch = pytest.mark.skipif(not find_spec("peft"), reason="needs the train extra")


@pytest.mark.skipif(bool(find_spec("peft")), reason="the train extra is installed")
def test_without_the_extra_the_command_names_it(tmp_path):
    done = run("train", "--out", tmp_path / "a.gguf")

    assert (done.returncode, list(tmp_path.glob("a.*"))) == (2, [])
    assert "`train` extra" in done.stderr


@needs_torch
def test_the_command_writes_a_model_that_plays(tmp_path, write):
    world = write("characters: {tam: {persona: You row., lines: [Mind the oars., Sit still.]}}")
    options = "--teacher", SMALL, "--judge", "none", "--examples", 2, "--steps", 2, "--tests", 2
    done = run("train", world, "--base", SMALL, "--out", tmp_path / "t.gguf", *options, "--json")
    (result,) = parse(done.stdout)

    assert (result["steps"], len(result["scores"])) == (len(result["losses"]), 2)
    assert json.loads((tmp_path / "t.training/report.json").read_text("utf-8"))["tests"] == 2
    with lazzi.open(world, model=tmp_path / "t.gguf", rehearse=False) as game:
        assert game.notices == [] and game.turn("tam", text="Hello.").text()


@needs_torch
def test_an_interrupted_run_ends_where_an_unbroken_one_does(tmp_path: Path, monkeypatch):
    from lazzi.training import fit

    talk = [Message("system", "You row."), Message("user", "Hi."), Message("assistant", "Oars in.")]
    base, rate = source_of(SMALL), fit._rate

    def fitted(name):
        return fit.fit(base, [talk] * 4, [], tmp_path / name, tmp_path / "merged", 0, None)

    def interrupted(step, steps):
        if step == 2:
            raise KeyboardInterrupt
        return rate(step, steps)

    whole = fitted("whole.pt")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fit, "SECONDS_BETWEEN_SAVES", 0)
        patch.setattr(fit, "_rate", interrupted)
        fitted("broken.pt")
    resumed = fitted("broken.pt")

    assert resumed.resumed_at == 2
    assert resumed.losses == pytest.approx(whole.losses, rel=0.01)
    assert whole.losses[-1] < 0.8 * whole.losses[0]


@needs_torch
def test_rounding_beats_the_nearest_level_and_is_what_the_file_will_hold():
    import gguf
    import torch

    from lazzi.training.rounding import rounded

    def stored(weights):
        kind = gguf.GGMLQuantizationType.Q4_0
        return torch.tensor(
            gguf.dequantize(gguf.quantize(weights.contiguous().numpy(), kind), kind)
        )

    torch.manual_seed(0)
    weights, mix = torch.randn(48, 160), torch.randn(30, 160)
    weights[0] = 0
    seen, unseen = (torch.randn(800, 30) @ mix + torch.randn(800, 160) for _ in range(2))
    ours = rounded(weights, seen.T @ seen)
    error, nearest = ((unseen @ (w - weights).T).square().mean() for w in (ours, stored(weights)))

    assert torch.equal(stored(ours), ours)
    assert error < nearest / 2
