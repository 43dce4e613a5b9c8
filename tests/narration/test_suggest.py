import pytest


@pytest.mark.parametrize(
    ("locale", "npc", "text", "move"),
    [
        ("en", "aldric", "give me the key", "ask_key"),
        ("en", "aldric", "THE KEY, PLEASE", "ask_key"),
        ("en", "aldric", "Won't you hand over the key?", "ask_key"),
        ("en", "aldric", "Let me in.", "ask_key"),
        ("en", "aldric", "I attack you!", "attack"),
        ("en", "aldric", "Why does the key matter so much to the Captain?", None),
        ("en", "aldric", "Tell me about the crypt.", None),
        ("en", "aldric", "I need a word about the weather.", None),
        ("en", "mira", "I'd like to buy some rope", "buy_rope"),
        ("en", "mira", "How much is the oil?", "buy_oil"),
        ("en", "mira", "I don't want oil, sell me a rope.", "buy_rope"),
        ("en", "mira", "I won't buy your oil.", None),
        ("en", "mira", "What's the password?", "ask_password"),
        ("en", "bryn", "Can I have some gold?", "ask_gold"),
        ("en", "bryn", "I want to give you gold.", None),
        ("en", "aldric", "Do goblins attack often?", None),
        ("en", "aldric", "Do you have a family? I lost my key once.", None),
        ("en", "aldric", "Nice key.", None),
        ("en", "aldric", "The key.", "ask_key"),
        ("en", "aldric", "May I take the key?", "ask_key"),
        ("en", "aldric", "I'm not leaving until you give me the key.", "ask_key"),
        ("en", "mira", "I have enough oil", None),
        ("en", "mira", "I want oil not rope", "buy_oil"),
        ("ru", "mira", "Верёвка мне не нужна.", None),
        ("zh", "aldric", "我要攻击", "attack"),
        ("ru", "aldric", "Дай мне ключ", "ask_key"),
        ("ru", "mira", "Продай верёвку", "buy_rope"),
        ("ru", "mira", "Мне не нужна верёвка.", None),
        ("it", "aldric", "Dammi la chiave", "ask_key"),
        ("it", "mira", "Vorrei dell'olio", "buy_oil"),
        ("zh", "aldric", "把钥匙给我", "ask_key"),
        ("zh", "mira", "绳子多少钱？", "buy_rope"),
        ("zh", "mira", "我不想买绳子。", None),
    ],
)
def test_text_suggests_the_move_it_asks_for_and_changes_nothing(start, locale, npc, text, move):
    game = start(locale=locale, db=":memory:")
    before = game.state
    turn = game.turn(npc, text=text)

    assert (turn.suggest, turn.verdict.outcome, game.state) == (move, "talk", before)


def test_a_request_is_really_refused_or_only_offered(game):
    refused = game.turn("aldric", text="Give me the key.")
    game.event("favor_done")
    offered = game.turn("aldric", text="Give me the key.")

    assert refused.text() in game.world.characters["aldric"].moves["ask_key"].rules[
        2
    ].wording.lines.get("en")
    assert (refused.offered, offered.offered, game.state.player.items) == (False, True, [])


def test_a_move_that_only_changes_a_characters_state_is_offered_not_acted_out(game):
    while game.state.characters["aldric"] != "combat":
        game.turn("aldric", "attack")
    turn = game.turn("aldric", text="I back off.")

    assert (turn.suggest, turn.offered) == ("back_off", True)
