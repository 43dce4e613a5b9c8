"""The bundled mystery can be solved either way, and gives nothing away before."""

import pytest

MENU = """vera ask_odd, finch show_ticket, pryce ask_alibi, clara reassure, clara ask_alibi,
vera ask_cheques, finch gather, everyone pryce.accuse"""
TYPED = [
    ("vera", "Did anything strike you as odd yesterday evening?"),
    ("finch", "How do you explain this train ticket?"),
    ("pryce", "And where were you at the time of the murder?"),
    ("clara", "There's no need to be scared, I'll keep you safe."),
    ("clara", "Now tell me the truth about last night."),
    ("vera", "Who took care of Sir Edmund's finances?"),
    ("finch", "Please call everybody together."),
    ("everyone", "It was Pryce who murdered him."),
]


@pytest.fixture
def game(start):
    return start("greyfen")


def test_it_is_solved_by_menu(game):
    for who, move in map(str.split, MENU.split(",")):
        assert game.state.ending is None
        assert move in [option.id for option in game.moves(who)]
        turn = game.turn(who, move)

    assert game.state.ending
    assert [each.name for each in turn.verdict.emitted] == ["arrest"]
    assert [bark.verdict.npc for bark in turn.barks] == ["vera"]


def test_it_is_solved_by_typing(game):
    for who, text in TYPED:
        game.turn(who, text=text)

    assert game.state.ending


def test_without_proof_the_guilty_and_the_innocent_answer_alike(game):
    game.turn("finch", "gather")
    verdicts = [game.turn(npc, "accuse").verdict for npc in game.world.characters]

    assert (
        len({(v.outcome, v.wording.intent.default, v.wording.lines.default) for v in verdicts}) == 1
    )
