import shutil

import pytest
from processes import parse, run

import lazzi
from lazzi.models.hub import fetch, source_of

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_the_doctor_names_a_problem_shows_no_key_and_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("LAZZI_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LAZZI_API_KEY", "hunter2")
    well = run(
        "doctor",
        "--model",
        "http://me:hunter2@localhost/v1?key=hunter2",
        "--db",
        "postgresql://me:hunter2#?@localhost/x",
    )
    ill = run("doctor", "--model", tmp_path / "gone.gguf", "--json")

    assert (well.returncode, ill.returncode, list(tmp_path.iterdir())) == (0, 1, [])
    assert "LAZZI_API_KEY is set" in well.stdout and "hunter2" not in well.stdout
    (problem,) = (row["text"] for row in parse(ill.stdout) if row["problem"])
    assert "There is no model file" in problem


@pytest.mark.parametrize("holds", ["safetensors", "gguf"])
def test_a_model_loads_from_a_folder_with_no_network(holds, tmp_path, monkeypatch):
    folder = source_of(SMALL) if holds == "safetensors" else tmp_path
    if holds == "gguf":
        shutil.copy(fetch(SMALL), folder)
    monkeypatch.setenv("LAZZI_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    model = lazzi.models.open_model(str(folder))
    try:
        model.load()
        assert model.file().is_relative_to(tmp_path)
    finally:
        model.close()


def test_a_folder_that_is_no_model_says_what_it_lacks(tmp_path):
    with pytest.raises(lazzi.ModelError, match=r"lacks config\.json"):
        lazzi.models.open_model(str(tmp_path)).load()
