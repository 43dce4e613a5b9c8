"""The OpenVINO engine against llama.cpp, on the same files."""

import json
import random
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from safetensors.numpy import save_file

from lazzi import ModelError
from lazzi.models import Settings
from lazzi.models.convert import convert
from lazzi.models.hub import fetch, source_of
from lazzi.models.llama import vino
from lazzi.models.llama.engine import Engine

pytestmark = pytest.mark.skipif(not vino.suits(), reason="needs the `fast` extra and AVX-512 VNNI")
SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEXT = "The old guard stood at the gate all night, and the rain would not stop. In the morning he"
SCALES = {"attention_multiplier": 0.3, "embedding_multiplier": 0.5}
SCALES |= {"residual_multiplier": 0.5, "logits_scaling": 2.0}


def opened(path: Path, engine: str) -> Engine:
    return Engine(path, Settings(threads=1, engine=engine))


def next_odds(engine: Engine, tokens: list[int], sequence: int = 0, start: int = 0) -> dict:
    assert engine.decode((t, at, sequence, True) for at, t in enumerate(tokens[start:], start))
    best = engine.context.likeliest(len(tokens) - start - 1, 200)
    odds = np.exp(np.array([*best.values()]) - max(best.values()))
    return dict(zip(best, odds / odds.sum(), strict=True))


def overlap(one: dict, other: dict) -> float:
    return sum(min(chance, other.get(token, 0)) for token, chance in one.items())


def random_model(folder: Path, family: str, seed: int = 0) -> Path:
    """Four layers in Q4_0, so that one of SmolLM3's has no rotary positions."""
    source, width, noise = source_of(SMALL), 128, np.random.default_rng(seed)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copyfile(source / name, folder / name)
    config = json.loads((source / "config.json").read_text()) | SCALES
    config |= {"model_type": family, "num_hidden_layers": 4, "hidden_size": width}
    config |= {"intermediate_size": 256, "num_attention_heads": 4, "num_key_value_heads": 2}
    (folder / "config.json").write_text(json.dumps(config))
    shapes = {"model.embed_tokens": (config["vocab_size"], width), "model.norm": (width,)}
    shapes |= {"lm_head": shapes["model.embed_tokens"]} if family == "llama" else {}
    parts = {f"self_attn.{part}_proj": (width, width) for part in "qo"}
    parts |= {f"self_attn.{part}_proj": (width // 2, width) for part in "kv"}
    parts |= {f"mlp.{part}_proj": (256, width) for part in ("gate", "up")}
    parts |= {"mlp.down_proj": (width, 256)}
    parts |= {f"{part}_layernorm": (width,) for part in ("input", "post_attention")}
    shapes |= {f"model.layers.{n}.{part}": parts[part] for n in range(4) for part in parts}
    weights = {
        f"{name}.weight": noise.normal(len(shape) == 1, 0.3 if shape[0] > 999 else 0.1, shape)
        for name, shape in shapes.items()
    }
    save_file(
        {name: x.astype(np.float32) for name, x in weights.items()}, folder / "model.safetensors"
    )
    convert(folder, folder / "model.gguf", family, bits=4)
    return folder / "model.gguf"


@pytest.fixture(scope="module")
def small() -> Engine:
    return opened(fetch(SMALL), "openvino")


@pytest.fixture
def cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("LAZZI_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize("family", ["llama", "smollm3", "granite"])
def test_each_family_foresees_what_llama_cpp_does(family: str, tmp_path: Path, cache: Path) -> None:
    path = random_model(tmp_path, family)
    ours, theirs = opened(path, "openvino"), opened(path, "llama.cpp")
    tokens = ours.vocabulary.tokenize(TEXT)
    expected = next_odds(theirs, tokens)

    assert overlap(next_odds(ours, tokens), expected) > 0.85
    assert overlap(next_odds(ours, tokens[::-1][1:] + tokens[-1:], 1), expected) < 0.75


def test_a_trained_model_foresees_what_llama_cpp_does(small: Engine) -> None:
    tokens = small.vocabulary.tokenize(TEXT)
    expected = next_odds(opened(fetch(SMALL), "llama.cpp"), tokens)

    assert overlap(next_odds(small, tokens, 5), expected) > 0.9


def test_a_sequence_is_the_same_however_it_was_cut_copied_parked_and_interrupted(
    small: Engine,
) -> None:
    tokens, dice, context = small.vocabulary.tokenize(TEXT * 8), random.Random(0), small.context
    sequence = read = abandoned = 0
    while read < len(tokens) - 1:
        count, roll = min(dice.choice([1, 2, 4, 9]), len(tokens) - 1 - read), dice.random()
        small.interrupt(False)
        stopper = threading.Timer(dice.random() * 0.02, small.interrupt, [roll < 0.5])
        stopper.start()
        finished = small.decode(
            (tokens[at], at, sequence, True) for at in range(read, read + count)
        )
        stopper.join()
        read, abandoned = read + count * finished, abandoned + (not finished)
        if roll > 0.7 and read:
            if roll > 0.85:
                context.copy(sequence, 1 - sequence, read := read - 1)
            else:
                assert context.restore(1 - sequence, context.state(sequence)) == read
            context.cut(sequence, 0)
            sequence = 1 - sequence
    small.interrupt(False)

    assert abandoned
    assert overlap(next_odds(small, tokens, sequence, read), next_odds(small, tokens, 2)) > 0.97
    assert context.restore(3, context.state(2)[:-2]) == 0


def test_tokens_are_drawn_as_llama_cpp_draws_them(small: Engine) -> None:
    theirs, shares = opened(fetch(SMALL), "llama.cpp"), []
    tokens = small.vocabulary.tokenize(TEXT)
    for engine in (small, theirs):
        odds = next_odds(engine, tokens, 6)
        barred = max(odds, key=odds.get)
        choose = engine.context.chooser({barred: -np.inf}, 0.8, 0.6, 1)
        drawn = [choose(len(tokens) - 1) for _ in range(400)]
        assert barred not in drawn
        shares.append({token: drawn.count(token) / len(drawn) for token in drawn})

    assert len(shares[0]) > 3
    assert overlap(*shares) > 0.8


def test_a_copy_that_is_cut_short_or_out_of_date_is_made_again(tmp_path: Path, cache: Path) -> None:
    def odds() -> dict:
        return next_odds(opened(tmp_path / "model.gguf", "openvino"), [5, 6, 7])

    random_model(tmp_path, "granite")
    first = odds()
    (copy,) = cache.glob("openvino/*.bin")
    copy.unlink()
    copy.write_bytes(b"cut short")
    assert odds() == first
    copy.with_suffix(".json").write_bytes(b"")
    assert odds() == first
    random_model(tmp_path, "granite", seed=1)
    assert overlap(odds(), first) < 0.5
    assert list(cache.glob("openvino/*.bin")) == [copy]
    opened((tmp_path / "model.gguf").rename(tmp_path / "moved.gguf"), "openvino")
    assert not copy.exists()


def test_unasked_it_runs_only_what_it_is_faster_at_and_gives_way_to_llama_cpp(
    tiny_model: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def is_used(path: Path) -> bool:
        return "openvino" in opened(path, "auto").context.layout

    four_bits, eight_bits = random_model(tmp_path, "granite"), fetch(SMALL)
    monkeypatch.setenv("LAZZI_CACHE", str(tmp_path / "cache"))
    assert [is_used(path) for path in (four_bits, eight_bits, tiny_model)] == [True, False, False]
    shutil.rmtree(tmp_path / "cache")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    assert not is_used(four_bits)
    assert not list(tmp_path.glob("cache/openvino/*.bin"))
    monkeypatch.setenv("LAZZI_CACHE", str(four_bits))  # Nothing can be written under a file.
    assert not is_used(four_bits)
    with pytest.raises(ModelError, match=r"OpenVINO cannot run .*Q4_0"):
        opened(tiny_model, "openvino")


def test_openvinos_telemetry_is_never_loaded() -> None:
    script = f"""
import sys
from lazzi.models import Settings, hub
from lazzi.models.llama.engine import Engine
Engine(hub.fetch({SMALL!r}), Settings(engine="openvino"))
print("openvino" in sys.modules, [name for name in sys.modules if "_telemetry" in name])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "True []", done.stderr
