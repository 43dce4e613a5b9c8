"""Things that writers type, which YAML would quietly read as something else."""

import pytest

import lazzi
from lazzi.authoring.check import load_world

HEAD = """\
variables: {angry: no, word: {values: [zorblat, none], hidden: true}}
lore: {name: {text: A secret., words: "Quillmark, Zorblat"}}
"""
ANN = "characters:\n  ann:\n    moves:\n      ask:\n        outcomes:\n          - "


@pytest.mark.parametrize(
    ("text", "code", "hint"),
    [
        (ANN + "when: !angry\n            accept: Yes.", "LZ002", '"not"'),
        (ANN + "when: # later\n            accept: Yes.", "LZ011", "condition"),
        (ANN + "{refuse: No, never in my life.}", "LZ005", "a comma ends it"),
        (ANN + "{refuse: No., lines: [Well, what will it be?]}", "LZ002", "comma cuts"),
        (ANN + "refuse: Room #4 is taken.", "LZ002", "begins a comment"),
        (ANN + "refuse: Zorblat is not here.", "LZ021", "sealed"),
        (ANN + '{refuse: No., lines: "Never say {word}."}', "LZ021", "sealed"),
        (ANN.replace("ask", "ask_about_quillmark") + "refuse: No.", "LZ021", "sealed"),
        (
            "items: {map: {name: Quillmark chart, about: Old.}}\n" + ANN + "refuse: No.",
            "LZ021",
            "sealed",
        ),
        ('endings: [{say: "Bye, {angry}."}]\n' + ANN + "refuse: No.", "LZ013", "fill in"),
        ("currency: dollars\n" + ANN + "{talk: , do: {take: dollars}}", "LZ010", "always `gold`"),
        ("player: {stats: {hp: 3}}\n" + ANN + "{when: hp > 1, talk: }", "LZ010", '"player.hp"'),
        (ANN + "{when: roll.failed, talk: }", "LZ010", "not roll.passed"),
        (ANN + "{when: player.has(rope), talk: }", "LZ010", 'no item "rope"'),
        ("goals: [angry]\n" + ANN + "refuse: No.", "LZ006", "Give each a name"),
        ("locales: [Russian]\n" + ANN + "refuse: No.", "LZ014", "code"),
        ("characters: {ann: {persona: Ты писарь.}}", "LZ013", "locales: [ru]"),
    ],
)
def test_a_slip_is_reported_and_not_played(write, text, code, hint):
    (problem,) = lazzi.check(write(HEAD + text))

    assert problem.code == code
    assert hint in f"{problem.message} {problem.fix}"


def test_lists_without_brackets_and_yes_and_no_mean_what_they_say(write, start):
    path = write("""
        locales: pt_BR
        variables:
          drunk: no
          sky:
            values: rain, clear
        characters: {ann: {moves: {ask: {outcomes: [{when: drunk == no, accept: Sim.}]}}}}
    """)

    assert load_world(path).variables["sky"].slot.values == ("rain", "clear")
    assert start(path, locale="pt_BR").turn("ann", "ask").verdict.outcome == "accept"


def test_an_outcome_written_for_a_sale_keeps_the_rules_of_trade(write, start):
    game = start(
        write("""
            player: {gold: 3}
            variables: {barred: true}
            items: {ale: ale}
            characters:
              ann:
                holds: {ale: 5}
                sells: {ale: 2}
                trades_when: not barred
                moves: {buy_ale: {outcomes: [{accept: Cheers., do: {add: {self.affinity: 5}}}]}}
        """)
    )
    barred = game.turn("ann", "buy_ale").verdict.outcome
    game.set(vars={"barred": False})

    assert [barred, *(game.turn("ann", "buy_ale").verdict.outcome for _ in "ab")] == [
        "refuse",
        "accept",
        "refuse",
    ]
    assert (game.state.player.gold, game.state.player.items) == (1, ["ale"])


@pytest.mark.parametrize(
    ("written", "fix"),
    [
        ("description: Tall.", '"persona"'),
        ("greeting: Hello.", "on: approach"),
        ("sells: [ale]", "Give each a price"),
        ("moves: {ask: {accept: Fine.}}", "under `outcomes`"),
    ],
)
def test_a_key_that_a_newcomer_expects_leads_to_the_real_one(written, fix, write):
    (found,) = lazzi.check(write(f"characters: {{tam: {{{written}}}}}"))

    assert fix in found.fix
