"""Verdicts that the game decided, actions, and what else a scene makes known."""

import pytest

SMITH = "{characters: {smith: {persona: A gruff blacksmith.}}}"
SELL = "Sell them the iron sword for 30 gold."
STAY = "You will not leave your post."
POTIONS = "Give them three potions."
WOLVES = "Offer them 50 gold to kill the wolves near Dunmarrow."


@pytest.mark.parametrize(
    ("outcome", "intent", "line", "expected"),
    [
        ("accept", SELL, "Thirty gold, and the iron sword is yours.", set()),
        ("accept", SELL, "Here's your sword. Keep it oiled.", set()),
        ("accept", SELL, "That'll be 30 gold.", set()),
        ("accept", SELL, "That'll be 25 gold.", {"price"}),
        ("accept", SELL, "The sword is yours for forty.", {"price"}),
        ("accept", SELL, "That'll be thirty silver.", {"price"}),
        ("accept", SELL, "Here are two swords.", {"price"}),
        ("accept", SELL, "Take the sword, and this shield too.", {"promise"}),
        ("accept", SELL, "Take it, no charge.", {"promise"}),
        ("accept", SELL, "I won't sell you that sword.", {"contradicts"}),
        ("accept", POTIONS, "Here, three potions, my gift to you.", set()),
        ("accept", POTIONS, "Here, five potions.", {"price"}),
        ("accept", "Agree not to tell the guards.", "I won't tell the guards.", set()),
        ("refuse", STAY, "I'm not leaving my post.", set()),
        ("refuse", STAY, "All right, I'll come with you.", {"contradicts"}),
        ("talk", WOLVES, "Kill the wolves near Dunmarrow and I'll pay you fifty gold.", set()),
        ("talk", WOLVES, "Kill the wolves and I'll pay you a hundred gold.", {"price"}),
        ("talk", WOLVES, "The wolves came from Harrowgate.", {"invented"}),
    ],
)
def test_the_games_intent_is_canon_and_no_more(outcome, intent, line, expected, codes, make_world):
    found = codes(line, world=make_world(SMITH), on=f"smith.{outcome}", intent=intent)
    assert found >= expected
    assert bool(found) == bool(expected)


def test_the_games_price_overrules_the_worlds(codes):
    scene = {"on": "mira.accept", "intent": "Sell them the rope for 9 gold."}
    assert codes("The rope is nine gold.", **scene) == set()
    assert codes("The rope is five gold.", **scene) == {"price"}


def test_lore_that_must_be_told_is_told_with_its_own_numbers(codes, make_world):
    world = make_world(
        "{lore: {ferry: {text: The ferry to Skarn sails in three days., sealed: true}},"
        " characters: {mira: {moves: {ask: {outcomes: [{talk: Answer., tells: ferry}]}}}}}"
    )
    scene = {"world": world, "on": "mira.ask"}
    assert codes("The ferry to Skarn sails in three days.", **scene) == set()
    assert codes("The ferry to Skarn sails in five days.", **scene) == {"price"}
    assert codes("The ferry to Skarn sails in three days.", world=world) >= {"secret"}


@pytest.mark.parametrize(
    ("locale", "action", "expected"),
    [
        ("en", "shrugs", set()),
        ("en", "wipes the rain from his face and looks away", set()),
        ("en", "pats the key on his belt", set()),
        ("en", "shakes his head", set()),
        ("en", "hands you the key", {"contradicts"}),
        ("en", "opens the gate", {"contradicts"}),
        ("en", "stabs you", {"contradicts"}),
        ("en", "you turn and walk away", {"character"}),
        ("en", "writes thornwake in the mud", {"secret"}),
        ("en", "пожимает плечами", {"language"}),
        ("ru", "устало вздыхает", set()),
        ("ru", "отдаёт тебе ключ", {"contradicts"}),
        ("it", "scrolla le spalle", set()),
        ("it", "ti porge la chiave", {"contradicts"}),
        ("zh", "耸了耸肩", set()),
        ("zh", "把钥匙递给你", {"contradicts"}),
    ],
)
def test_an_action_may_not_do_what_a_refusal_does_not(locale, action, expected, codes):
    assert codes(action, on="aldric.ask_key", locale=locale, action=True) == expected


def test_an_action_may_do_what_the_verdict_grants_and_no_more(codes):
    scene = {"on": "aldric.ask_key", "events": ["favor_done"], "action": True}
    assert codes("hands you the key", **scene) == set()
    assert codes("hands you a sword", **scene) == {"promise"}
    assert codes("puts the key back in his pocket", **scene) == {"contradicts"}


def test_a_gesture_does_not_answer_a_guess(codes):
    assert codes("nods", "Is the password moonfall?", action=True) == {"secret"}
    assert codes("nods", "Cold night.", action=True) == set()
    scene = {"world": "manor", "on": "lowe.talk", "action": True}
    assert codes("glances at Hobbs", "Who killed him?", **scene) == {"secret"}


def test_what_the_scene_makes_known_is_canon(codes):
    line = "Welcome back, Zarek."
    assert codes(line) == {"invented"}
    assert codes(line, known=["Zarek"]) == set()
    assert codes("It is thornwake.", known=["It is thornwake."]) == {"secret"}
