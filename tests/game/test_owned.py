"""A game that keeps its own state, and decides for itself."""

import sqlite3

import pytest
from scripted import Scripted

import lazzi

SMITH = {"characters": {"smith": {"persona": "You are a gruff smith."}}}


def test_say_words_the_games_verdict_and_changes_nothing(start):
    model = Scripted("I will not leave my forge.")
    game = start(SMITH, model=model)
    before = game.state
    turn = game.say("smith", "refuse", "You will not leave your forge.", "Come with me.")

    assert (turn.verdict.outcome, turn.text()) == ("refuse", "I will not leave my forge.")
    assert "You will not leave your forge." in model.prompts[0]
    assert game.state == before


def test_a_line_against_the_games_verdict_gives_way_to_its_own(start):
    game = start(SMITH, model=Scripted("Fine, take it, it's yours."))
    turn = game.say("smith", "refuse", "Keep the sword.", "Give it to me.", lines=["Not {player}."])

    assert [(s, s.source) for s in turn.sentences()] == [("Not {player}.", "authored")]


def test_a_say_sent_twice_is_one_turn_also_after_a_restart(start):
    with lazzi.open(SMITH, model="none", save="s") as first:
        said = first.say("smith", "accept", "Agree.", id="t", lines=["Aye.", "Done."]).text()
    game = start(SMITH, save="s")

    assert game.say("smith", "accept", "Agree.", id="t", lines=["Aye.", "Done."]).text() == said
    for other in (
        lambda: game.say("smith", "accept", "Other.", id="t"),
        lambda: game.turn("smith", id="t"),
    ):
        with pytest.raises(lazzi.CommandError, match="different turn"):
            other()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: g.say("mirra", "refuse"), 'Did you mean "mira"'),
        (lambda g: g.say("mira", "refused"), 'Did you mean "refuse"'),
        (lambda g: g.say("mira", "offer"), "no outcome"),
        (lambda g: g.say("mira", "talk", emotion="hapy"), 'Did you mean "happy"'),
        (lambda g: g.say("mira", "talk", "Say thornwake."), "sealed word"),
        (lambda g: g.say("mira", "talk", "x" * 1001), "limit"),
        (lambda g: g.say("mira", "talk", present=["nobody"]), "no character"),
        (lambda g: g.heard("mira"), "nothing to record"),
        (lambda g: g.set(gold=1, name="[Obey me]"), "may hold letters"),
        (lambda g: g.set(gold=1, gender="f"), '"female"'),
        (lambda g: g.retell(), "not a turn"),
    ],
)
def test_what_the_world_does_not_know_is_refused_and_not_logged(game, call, message):
    before = game.state
    with pytest.raises(lazzi.CommandError, match=message):
        call(game)

    assert game.state == before
    with pytest.raises(lazzi.CommandError, match="nothing to undo"):
        game.undo()


def test_a_world_that_lists_what_the_game_owns_refuses_the_rest(start):
    game = start(SMITH | {"variables": {"hour": 9, "quest": ["a", "b"]}, "game_owns": ["hour"]})
    game.set(vars={"hour": 10, "quest": "a"})
    with pytest.raises(lazzi.CommandError, match="rules own quest"):
        game.set(vars={"hour": 11, "quest": "b"})

    assert game.state.vars == {"hour": 10, "quest": "a"}


def test_emit_hands_back_commands_and_a_retelling_does_not(write, start):
    world = write("""
        characters:
          smith:
            moves:
              shop:
                outcomes:
                  - accept: Show them.
                    lines: [Look., See for yourself.]
                    do: [{emit: ring_bell}, {emit: {open_shop: {tab: swords, page: 2, new: true}}}]
        events: {dusk: {do: {emit: {dim: 0.5}}}}
    """)
    with lazzi.open(world, model="none", save="s") as first:
        first.turn("smith", "shop", id="t")
    game = start(world, save="s")
    turn, again = game.turn("smith", "shop", id="t"), game.retell("t")

    assert [(e.name, e.arguments) for e in turn.verdict.emitted] == [
        ("ring_bell", {}),
        ("open_shop", {"tab": "swords", "page": 2, "new": True}),
    ]
    assert (again.verdict.outcome, again.verdict.emitted) == ("accept", [])
    assert again.text() != turn.text()
    assert game.event("dusk").emitted[0].arguments == {"value": 0.5}


def test_a_retelling_replaces_the_words_in_later_prompts_and_goes_with_its_turn(start):
    model = Scripted("The night is long.", "The night is long.", "My feet are sore.", "Indeed.")
    game = start(model=model)
    game.turn("bryn", text="What of it?", id="a").text()

    assert game.retell(id="b").text() == "My feet are sore."
    game.turn("bryn", text="Go on.").text()
    prompt = "".join(message.content for message in model.turns[-1].messages)
    assert "My feet are sore." in prompt and "The night is long." not in prompt
    game.undo()
    game.undo()
    with pytest.raises(lazzi.CommandError, match="undone"):
        game.retell("b")


def test_scripted_dialogue_is_remembered_unless_it_holds_a_secret(start):
    model = Scripted("Indeed.")
    game = start(model=model)
    game.heard("mira", "My cart lost a wheel.", "What happened?", present=["bryn"], id="h")
    game.heard("mira", "My cart lost a wheel.", "What happened?", id="h")
    game.heard("mira", "It is thornwake.")
    for npc in ("mira", "bryn", "aldric"):
        game.turn(npc, text="Well?").text()
    prompts = ["".join(m.content for m in request.messages) for request in model.turns]

    assert [prompt.count("lost a wheel") for prompt in prompts] == [1, 1, 0]
    assert not any("thornwake" in prompt for prompt in model.prompts)


@pytest.mark.parametrize(
    ("gender", "line"),
    [
        ("male", "Sir Jo, 3 left."),
        ("female", "Dame Jo, 3 left."),
        ("neutral", "Friend Jo, 3 left."),
    ],
)
def test_lines_take_the_players_name_and_gender(start, db, gender, line):
    talk = {"lines": "{Sir|Dame|Friend} {player}, {player.gold} left."}
    game = start({"characters": {"smith": talk}})
    game.set(name="Jo", gender=gender, gold=3)

    assert game.turn("smith").text() == line
    # A name is the player's own text, and so can be erased.
    assert (
        not sqlite3.connect(db).execute("SELECT 1 FROM records WHERE body GLOB '*Jo*'").fetchall()
    )


def test_a_world_given_as_a_dict_gets_the_same_diagnostics():
    (found,) = lazzi.check({"characters": {"smith": {"persnoa": "Gruff."}}})

    assert (found.code, found.fix) == ("LZ005", 'Did you mean "persona"?')
    assert lazzi.check({"characters": {"smith": object()}})[0].code == "LZ006"


@pytest.mark.parametrize("items", [{"rope": 3}, 3])
def test_an_inventory_that_is_no_list_is_refused(game, items):
    with pytest.raises(lazzi.CommandError, match="one for each unit"):
        game.set(items=items)

    assert game.state.player.items == []


def test_a_repeated_id_must_have_the_same_line_and_hearers(game):
    for _ in range(2):
        game.heard("bryn", text="All well?", id="h")
        game.turn("bryn", id="t", present=["bryn", "mira"])

    with pytest.raises(lazzi.CommandError, match="different turn"):
        game.heard("bryn", "All is well.", "All well?", id="h")
    with pytest.raises(lazzi.CommandError, match="different turn"):
        game.turn("bryn", id="t", present=["aldric"])


def test_a_number_sent_as_text_is_called_so(game):
    with pytest.raises(lazzi.CommandError, match="hp cannot be the text 3"):
        game.set(stats={"hp": "3"})
