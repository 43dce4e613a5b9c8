"""A packed folder, moved to where a player might put it, on a small real model."""

import json
import os
import shutil
import sqlite3
import subprocess
import textwrap
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from processes import jsonl, parse, run
from serving import bearer, events, need

import lazzi
from lazzi.packing import pack as packing

RELEASED = Path(__file__).parents[1] / "store" / "released"
WORLD = """
    title: The Gate
    characters:
      ann:
        persona: You guard the gate. You are tired, and speak in short sentences.
        moves: {enter: {outcomes: [{refuse: Nobody passes tonight., lines: Not tonight.}]}}
"""
# The folder read-only, Python and lazzi's own files hidden, and no network.
ISOLATE = """
    folder=$1 home=$2; shift 2
    mount --bind -o ro "$folder" "$folder" && ! touch "$folder/x" 2>/dev/null || exit 9
    for path; do mount -t tmpfs none "$path" || exit 9; done
    exec env -i HOME="$home" PATH= "$folder/lazzi" play --json --threads 1 --deadline 60
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pytest.importorskip("PyInstaller", reason="packing needs the `pack` extra")
    work = tmp_path_factory.mktemp("pack")
    (work / "gate.yaml").write_text(textwrap.dedent(WORLD))
    model = ("--model", "HuggingFaceTB/SmolLM2-135M-Instruct", "--count", 1, "--threads", 1)
    done = run("pack", work / "gate.yaml", "--out", work / "built", *model)
    assert done.returncode == 0, done.stderr
    (work / "gate.yaml").unlink()
    yield (work / "built").rename(work / "Мои игры (x86)")
    shutil.rmtree(work)


def test_it_plays_from_a_read_only_path_with_no_python_and_no_network(folder, tmp_path):
    unshare = (need("unshare"), "--map-root-user", "--net", "--mount")
    if subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("this user may not make namespaces")
    hidden = (
        Path(lazzi.__file__).parent,
        Path(pytest.__file__).parents[1],
        Path(json.__file__).parents[1],
    )
    turns = [
        {"do": "turn", "npc": "ann", "text": text} for text in ("Hello.", "How is your night?")
    ]
    done = subprocess.run(
        [*unshare, "sh", "-c", ISOLATE, "sh", folder, tmp_path, *hidden],
        input=jsonl(*turns, {"do": "turn", "npc": "ann", "move": "enter"}),
        capture_output=True,
    )
    found = parse(done.stdout.decode())

    assert (done.returncode, done.stderr) == (0, b"")
    assert "notices" not in found[0]
    assert {"model", "rehearsed"} <= {event.get("source") for event in found}
    assert [e["outcome"] for e in found if "outcome" in e] == ["talk", "talk", "refuse"]
    assert [path.parent.name for path in tmp_path.rglob("saves.db")] == ["The-Gate"]


def test_it_serves_as_a_sidecar_and_upgrades_an_old_database(folder, tmp_path, db):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript((RELEASED / "format1.sql").read_text("utf-8"))
    command = [folder / "lazzi", "serve", "--sidecar", "--threads", "1", "--db", db]
    env = os.environ | {"PATH": "", "LAZZI_CACHE": str(tmp_path / "cache")}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env
    ) as sidecar:
        ready = json.loads(sidecar.stdout.readline())
        with httpx.Client(
            base_url=ready["url"], headers=bearer(ready["token"]), timeout=60
        ) as http:
            http.post("/sessions", json={"id": "new"}).raise_for_status()
            told = list(
                events(http.post("/sessions/new/turn", json={"npc": "ann", "move": "enter"}))
            )
            assert http.get("/sessions").json() == ["new", "old"]

    assert (ready["notices"], told[0]["outcome"], sidecar.returncode) == ([], "refuse", 0)


def test_it_holds_the_licences_and_nothing_under_the_gpl_of_piper(folder):
    libraries = (folder / "licences" / "libraries.txt").read_text("utf-8")
    cards = [path.read_text("utf-8") for path in (folder / "licences").glob("*README.md")]

    assert all(f"\n{name} " in libraries for name in ("cyllama", "numpy", "pyinstaller"))
    assert "from wordfreq, by Robyn Speer" in libraries
    assert len(cards) == 2 and all("license: apache-2.0" in card for card in cards)
    assert not [*folder.rglob("*espeak*"), *folder.rglob("*readline*")]


@pytest.mark.parametrize(
    ("options", "message"),
    [(("--out", "."), "there already"), (("--model", "http://127.0.0.1/v1"), "cannot be packed")],
)
def test_what_cannot_be_packed_is_refused_before_any_work(options, message, tmp_path):
    pytest.importorskip("PyInstaller", reason="packing needs the `pack` extra")
    done = run("pack", *options, cwd=tmp_path)

    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in done.stderr


@pytest.fixture
def unfrozen(monkeypatch, tmp_path):
    """Packs the mystery, all but its runtime."""
    pytest.importorskip("PyInstaller", reason="packing needs the `pack` extra")
    monkeypatch.setattr(packing, "freeze", lambda folder, _: folder.mkdir())
    return lambda: packing.pack("greyfen", tmp_path / "out", "none", (), None, print)


def cut_off_from_the_hub(monkeypatch, tmp_path):
    for name in ("HF_HUB_CACHE", "LAZZI_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


def test_a_world_with_spoken_moves_takes_its_encoder_along(unfrozen, monkeypatch, tmp_path):
    unfrozen()
    cut_off_from_the_hub(monkeypatch, tmp_path)
    monkeypatch.setenv("LAZZI_PACKED", str(tmp_path / "out" / "data"))
    done = run("play", tmp_path / "out" / "world" / "greyfen", "--model", "none", "--json")

    assert [set(event) for event in parse(done.stdout)] == [{"type", "save"}]
    assert not list((tmp_path / "empty").rglob("*"))


def test_a_world_whose_encoder_cannot_be_had_is_not_packed(unfrozen, monkeypatch, tmp_path):
    cut_off_from_the_hub(monkeypatch, tmp_path)

    with pytest.raises(lazzi.CommandError, match="did not load"):
        unfrozen()
    assert not (tmp_path / "out").exists()
