import pytest

LOCALES = ("en", "ru", "it", "zh")


def persist(game, npc, move):
    while move in [option.id for option in game.moves(npc)] and not game.state.ending:
        assert game.turn(npc, move).text()


@pytest.mark.parametrize("locale", LOCALES)
def test_the_side_quest_leads_past_the_gate(start, locale):
    game = start(locale=locale)
    steps = [
        ("mira", "buy_oil"),
        ("bryn", "fill_beacon"),
        ("aldric", "ask_key"),
        ("aldric", "unlock"),
    ]
    turns = [game.turn(*step) for step in steps]

    assert [turn.verdict.outcome for turn in turns] == ["accept"] * 4
    assert game.state.ending == game.world.endings[0].say.by_locale[locale]
    assert game.state.player.gold == 8
    assert not any("{" in turn.text() for turn in turns)


def test_a_rope_lets_the_player_sneak_past(game):
    game.turn("mira", "buy_rope")
    persist(game, "aldric", "sneak")

    assert game.state.ending
    assert game.state.player.items == ["rope"]


def test_a_fight_wins_the_key(start):
    game = start(seed=2)
    persist(game, "aldric", "attack")
    game.turn("aldric", "unlock")

    assert game.state.ending
    assert game.state.characters["aldric"] == "beaten"
