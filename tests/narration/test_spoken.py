"""Spoken moves, on the real encoder."""

from pathlib import Path

import pytest

import lazzi
from lazzi.languages.words import words
from lazzi.narration import matcher

ROOT = Path(__file__).parent.parent.parent
WORLD = """
    player: {gold: 20}
    items: {oil: lamp oil}
    variables: {opened: {start: false}}
    lore:
      well: The well ran dry in June.
      word: {text: The password is marigold., sealed: true, words: marigold}
    characters:
      ida: {name: Ida}
      bo:
        name: Bo
        holds: {oil: 5}
        sells: {oil: 12}
        tones: {kind: {shift: 4, cap: 10}, rude: -5}
        moves:
          buy_oil: {spoken: ["I'll buy your oil", Sell me some oil, I need oil for my lamp]}
          ask_well:
            hidden: true
            spoken: [What happened to the well?, Why is there no water?, Tell me about the well]
            outcomes: [{tells: well}]
          ask_where:
            spoken: [Where were you last night?, What is your alibi?, What did you do at midnight?]
            outcomes: [{talk: At home.}]
          doubt:
            spoken: ["I don't believe you", "That isn't true"]
            outcomes: [{talk: Insist.}]
          later:
            when: opened
            spoken: [Show me the cellar]
            outcomes: [{accept: Show them.}]
          password:
            hidden: true
            spoken: [The password is marigold, Marigold]
            keywords: marigold
            outcomes: [{accept: Let them in., do: {set: {opened: true}}}]
"""


@pytest.fixture
def game(write, start):
    return start(write(WORLD))


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("what's wrong with the well", "ask_well"),
        ("Bo, where did you spend the night?", "ask_where"),
        ("You're a lovely man. Where were you at midnight?", "ask_where"),
        ("I do not believe a word you say.", "doubt"),
        ("You stupid oaf.", "rude"),
        ("I think the password is Marigold", "password"),
        ("The password is daffodil", "talk"),
        ("I believe you.", "talk"),
        ("Where was Ida last night?", "talk"),
        ("Show me the cellar", "talk"),
        ("Lovely weather.", "talk"),
        ("", "talk"),
        ("?!", "talk"),
        ("well " * 800, "talk"),
    ],
)
def test_words_make_the_legal_move_that_they_mean(game, text, move):
    assert game.turn("bo", text=text).verdict.move == move


@pytest.mark.parametrize(
    "text", ["I won't buy your oil", "I don’t want oil", "Oil? No thanks.", "Never sell me oil."]
)
def test_a_denial_neither_makes_nor_offers_a_move(game, text):
    turn = game.turn("bo", text=text)

    assert (turn.verdict.move, turn.suggest) == ("talk", None)


def test_a_move_with_a_cost_waits_for_a_yes(game):
    asked = game.turn("bo", text="I'd like to purchase some oil.")
    assert (asked.suggest, asked.offered, game.state.player.gold) == ("buy_oil", True, 20)

    assert game.turn("bo", text="Yes, please.").verdict.move == "buy_oil"
    assert game.turn("bo", text="Yes").verdict.move == "talk"
    assert (game.state.player.gold, game.state.player.items) == (8, ["oil"])


@pytest.mark.parametrize("between", [("bo", "No."), ("bo", "Yes?"), ("ida", "Yes.")])
def test_an_offer_lapses_at_anything_but_a_yes(game, between):
    game.turn("bo", text="Sell me some oil")
    game.turn(between[0], text=between[1])
    game.turn("bo", text="Yes.")

    assert game.state.player.gold == 20


def test_a_tone_shifts_affinity_only_up_to_its_cap(game):
    shifts = [game.turn("bo", text="You are very kind.").verdict.changes for _ in range(5)]
    values = [c.value for changes in shifts for c in changes if "affinity" in c.key]

    assert values == [4, 8, 10]


def test_a_hidden_move_is_in_no_menu_or_hint(game):
    with pytest.raises(lazzi.CommandError) as error:
        game.turn("bo", "ask_wel")

    assert "ask_well" not in str(error.value)
    assert {"ask_well", "kind", "password"}.isdisjoint(option.id for option in game.moves("bo"))


def test_the_log_has_the_move_and_a_repeat_of_the_words_replays_it(write, start):
    with lazzi.open(write(WORLD), model="none", save="s") as first:
        said = first.turn("bo", text="Tell me about the well", id="t").text()
    again = start(write(WORLD), save="s").turn("bo", text="Tell me about the well", id="t")

    assert (again.verdict.move, again.text()) == ("ask_well", said)


def test_without_the_encoder_the_menu_still_works(write, start, monkeypatch):
    def broken():
        raise lazzi.ModelError("No encoder.")

    monkeypatch.setattr(matcher, "_encoder", broken)
    game = start(write(WORLD))

    assert game.notices == ["No encoder. Spoken moves must be picked from the menu."]
    assert game.turn("bo", text="Where were you last night?").verdict.move == "talk"
    assert game.turn("bo", "ask_where").verdict.move == "ask_where"


def test_no_held_out_line_is_trained_on():
    def lines(paths, marks):
        rows = (row for path in paths for row in path.read_text("utf-8").splitlines())
        rows = (row.replace("!!", "|") for row in rows if row.startswith(marks))
        return {tuple(words(line)) for row in rows for line in row.split("|")}

    held_out = lines([ROOT / "tests/narration/spoken/held_out.txt"], ("+", "-"))

    assert held_out
    assert not held_out & lines((ROOT / "training/spoken").glob("*.txt"), "")
