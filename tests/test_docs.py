"""The manual's examples are run, and what it says of codes, tests and pages is so."""

import re
import tomllib
from itertools import chain
from pathlib import Path

import pytest
from processes import parse, run

import lazzi
from lazzi.world.diagnostics import Code

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, *names):
    return [
        pytest.param(code, id=f"{page.name}:{number}")
        for page in PAGES
        if page.name in names or not names
        for number, code in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        )
    ]


@pytest.mark.parametrize(
    "code",
    blocks(
        "python",
        "README.md",
        "library.md",
        "review.md",
        "memory.md",
        "own-state.md",
        "saves.md",
        "importing.md",
        "campaigns.md",
    ),
)
def test_an_example_prints_what_its_comments_say(code, capsys):
    exec(code, {"__name__": "__main__"})
    expected = re.findall(r"\)  # (.*)", code)

    assert expected
    assert capsys.readouterr().out.splitlines()[: len(expected)] == expected


@pytest.mark.parametrize(
    "code",
    blocks(
        "yaml",
        "README.md",
        "worlds.md",
        "story.md",
        "own-state.md",
        "proving.md",
        "tutorial.md",
        "campaigns.md",
    ),
)
def test_an_example_world_is_clean_and_plays(code, write, start):
    assert lazzi.check(write(code)) == ()
    game = start(write(code))
    for npc in game.world.characters:
        assert all(game.turn(npc, move.id).text() for move in game.moves(npc))


@pytest.mark.parametrize("code", blocks("yaml scenario", "proving.md"))
def test_the_example_scenario_passes(code, write):
    assert run("test", "hollowmere", write(code)).stdout.endswith("1 of 1 passed.\n")


def test_the_tutorials_world_is_proved_and_passes_its_scenario(write):
    for name, language in (("world", "yaml"), ("quest", "yaml quest")):
        (block,) = blocks(language, "tutorial.md")
        folder = write(block.values[0], f"dock9/{name}.yaml").parent

    assert [run(command, folder).returncode for command in ("prove", "test")] == [0, 0]


@pytest.mark.parametrize("code", blocks("jsonl", "playing.md"))
def test_the_example_commands_are_all_obeyed(code):
    kinds = [e["type"] for e in parse(run("play", "--model", "none", "--json", stdin=code).stdout)]

    assert "error" not in kinds
    assert sum(kind in ("ok", "done", "state", "moves") for kind in kinds) == code.count("\n")


def test_every_code_is_listed_and_every_link_and_named_test_exists():
    tests = "".join(file.read_text("utf-8") for file in ROOT.glob("tests/**/test_*.py"))
    listed = re.findall(r"^\| (LZ\d+)", (ROOT / "docs/worlds.md").read_text("utf-8"), re.M)

    assert listed == list(Code)
    for page in PAGES:
        text = page.read_text("utf-8")
        for link in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
        for name in re.findall(r"`(test_\w+)`", text):
            assert f"def {name}(" in tests


def test_the_code_map_names_every_part_of_the_tree_in_the_order_of_their_imports():
    table, others = (ROOT / "docs/code.md").read_text("utf-8").split("## The rest")
    rows = [re.findall(r"`(\w+)`", row) for row in re.findall(r"^\| (`.*?) \|", table, re.M)]
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    named = re.findall(r"^\| `([\w./]+?)/?` \|", others, re.M)
    package = {path.stem for path in (ROOT / "src/lazzi").iterdir() if path.stem[0] not in "_."}

    assert rows == [layer.split(" | ") for layer in reversed(layers)]
    assert all((ROOT / path).exists() for path in named)
    assert package - {"py"} == {*chain(*rows), *(Path(p).name for p in named if "src/" in p)}
    for cell, paths in re.findall(r"^\| (`.*?) \|.*\| (.*) \|$", table, re.M):
        homes = [ROOT / "src/lazzi" / name for name in re.findall(r"`(\w+)`", cell)]
        for path in re.findall(r"`(.+?)`", paths):
            assert any((home / path).exists() for home in homes), path
