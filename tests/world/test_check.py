import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import lazzi
from lazzi.authoring.check import load_world
from lazzi.authoring.new import json_schema, new_world
from lazzi.world.load import BUNDLED

HEAD = """\
variables:
  door: [shut, open]
  trust: {min: 0, max: 10}
items: {ring: ring}
lore:
  name: {text: The king is called Osric., words: Osric, until: trust >= 5}
characters:
  ann:
    persona: A clerk.
    states: [idle, angry]
    moves:
      ask:
        outcomes:
"""


def found(write, outcomes: str) -> list[tuple[int, str]]:
    """Each problem's outcome number and code."""
    rows = "".join(f"          - {row}\n" for row in outcomes.split(" | "))
    return [(d.span.line - HEAD.count("\n"), d.code) for d in lazzi.check(write(HEAD + rows))]


def test_the_bundled_and_the_starter_world_are_clean_and_fit_the_schema(tmp_path):
    schema = json.loads(json_schema())
    starter = new_world(tmp_path / "new")

    assert lazzi.check("hollowmere") == lazzi.check(starter.parent) == ()
    for file in (starter, *BUNDLED.glob("*/*.yaml")):
        # Editors read YAML 1.2, in which `on` is a word.
        text = file.read_text("utf-8").replace("{on:", '{"on":').replace("  on:", '  "on":')
        jsonschema.validate(yaml.safe_load(text), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"characters": {"ann": {"persna": "x"}}}, schema)


def test_new_never_overwrites_a_world(write):
    path = write("title: Mine")
    with pytest.raises(lazzi.CommandError, match="already exists"):
        new_world(path)
    assert path.read_text() == "title: Mine"


def test_every_problem_is_reported_in_one_run_with_a_fix(write):
    path = write("""
        variables:
          door: [shut, open]
        player: {gold: lots}
        lore: {name: {text: He is Osric., words: Osric}}
        characters:
          ann:
            persna: A clerk.
            persona: You serve Osric.
            name: Ann
            name: Anne
            moves:
              ask:
                outcomes:
                  - {when: dor == "open", accept: Yes.}
                  - {when: door == "opn", accept: Yes.}
                  - {refuse: No.}
                  - {accept: Yes.}
    """)
    problems = lazzi.check(path)

    assert [(d.span.line, d.code) for d in problems] == [
        (3, "LZ006"),
        (7, "LZ005"),
        (8, "LZ021"),
        (10, "LZ004"),
        (14, "LZ010"),
        (15, "LZ014"),
        (17, "LZ020"),
    ]
    fixes = " ".join(d.fix for d in problems)
    assert all(f'Did you mean "{word}"?' in fixes for word in ("persona", "door", "open"))


@pytest.mark.parametrize(
    ("outcomes", "dead"),
    [
        ("{when: trust > 2, accept: a} | {when: trust > 5, refuse: b}", [2]),
        ("{when: trust > 5, accept: a} | {when: trust > 2, refuse: b}", []),
        ("{when: trust > 10, accept: a}", [1]),
        ("{when: trust * 2 == 7, accept: a}", [1]),
        ("{when: player.gold > 9 and player.gold < 10, accept: a}", [1]),
        ("{when: player.gold > 9 and player.gold < 11, accept: a}", []),
        ("{when: player.gold * 3 > trust + 900, accept: a}", []),
        ("{when: door == shut, accept: a} | {when: door == open, talk: b} | {refuse: c}", [3]),
        ("{when: self.state == angry, accept: a}", [1]),
        ("{when: self.state == angry, accept: a} | {refuse: b, do: {become: angry}}", []),
        ("{accept: a, do: {give: ring}}", [1]),
        ("{accept: a, do: {take: {gold: 5}}} | {refuse: b}", []),
        ("{accept: a, score: trust} | {refuse: b, score: 5}", []),
    ],
)
def test_an_outcome_is_called_unreachable_only_when_it_is(write, outcomes, dead):
    assert found(write, outcomes) == [(number, "LZ020") for number in dead]


@pytest.mark.parametrize(
    ("outcomes", "leaks"),
    [
        ("{refuse: No., lines: Ask OSRIC.}", [1]),
        ("{refuse: Do not name Osric.}", [1]),
        ("{when: trust > 3, accept: a, lines: Osric.}", [1]),
        ("{when: trust > 6, accept: a, lines: Osric.}", []),
        ("{when: trust < 5, refuse: a} | {accept: b, lines: Osric.}", []),
        ("{accept: Name Osric., do: {set: {trust: 5}}}", []),
        ("{accept: Name Osric., do: {add: {trust: 4}}}", [1]),
        ("{when: trust > 0, accept: Name Osric., do: {add: {trust: 4}}}", []),
    ],
)
def test_a_sealed_word_may_be_said_only_where_it_is_sure_to_be_open(write, outcomes, leaks):
    assert found(write, outcomes) == [(number, "LZ021") for number in leaks]


def test_a_world_that_leaks_is_not_played(write):
    with pytest.raises(lazzi.WorldError, match="LZ021"):
        lazzi.open(write(HEAD + "          - refuse: Osric says no."), model="none")


@pytest.mark.parametrize(
    "text",
    [
        "a: &a [x, x, x, x, x, x, x, x, x]\n"
        + "".join(
            f"{n}: &{n} [{f'*{m}, ' * 9}]\n" for m, n in zip("abcdefg", "bcdefgh", strict=True)
        ),
        "title: " + "[" * 100 + "]" * 100,
        "title: " + "x" * 16_000_001,
    ],
    ids=["aliases", "nesting", "size"],
)
def test_a_world_past_a_limit_is_refused(write, text):
    assert [d.code for d in lazzi.check(write(text))] == ["LZ003"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_saved_on_windows_is_the_same_world(write, tmp_path, encoding):
    text = "characters:\n  ann:\n    name: Анна\n    persona: A clerk.\n"
    (tmp_path / "other.yaml").write_bytes(text.replace("\n", "\r\n\r\n").encode(encoding))

    assert load_world(tmp_path / "other.yaml").version == load_world(write(text)).version


def test_no_break_spaces_from_a_web_page_lay_out_as_plain_ones(write):
    pasted = load_world(write("characters:\n\xa0\xa0ann:\n\xa0 \xa0 name:\xa0Ann\xa0Lee"))

    assert pasted.characters["ann"].name.get("en") == "Ann\xa0Lee"


STARTER = (Path(lazzi.__file__).parent / "authoring" / "starter.yaml").read_text("utf-8")
ODD = ["", "[]", "{}", "[[1]]", "{a: {b: 1}}", "-1", "1e999", "true", "a.b", "1/0", "x ==", "*z"]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(st.integers(0, 56), st.sampled_from(ODD) | st.text(max_size=9)), max_size=3)
)
def test_a_damaged_world_is_reported_or_playable_but_never_a_crash(write, edits):
    rows = STARTER.splitlines()
    for number, value in edits:
        at = number % len(rows)
        rows[at] = f"{rows[at].partition(':')[0]}: {value}"
    path = write("\n".join(rows))
    problems = lazzi.check(path)

    assert all(d.fix and d.span.line >= 1 for d in problems)
    if not problems:
        with lazzi.open(path, model="none", db=":memory:") as game:
            for npc in game.world.characters:
                assert all(game.turn(npc, move.id).text() for move in game.moves(npc))
