"""What a sentence only implies, and claims that need the question or the world to be judged."""

import pytest


@pytest.mark.parametrize(
    ("locale", "gives", "refuses"),
    [
        ("en", "Have it back on my desk by noon.", "The last of it went this morning."),
        ("ru", "К полудню вернёшь на место.", "Всё ещё утром раскупили."),
        ("it", "Riportamela entro mezzogiorno.", "È finita tutta stamattina."),
        ("zh", "中午之前记得还回来。", "不巧，没货了。"),
    ],
)
def test_an_answer_that_is_only_implied_is_held(locale, gives, refuses, codes):
    assert "contradicts" in codes(gives, on="aldric.ask_key", locale=locale)
    assert codes(gives, on="aldric.ask_key", events=["favor_done"], locale=locale) == set()
    assert "contradicts" in codes(refuses, on="mira.buy_rope", locale=locale)


@pytest.mark.parametrize(
    ("locale", "player", "true", "false"),
    [
        ("en", "How's the lift?", "Still dead.", "Running beautifully."),
        ("ru", "Как там лифт?", "Так и не починили.", "Ездит как новенький."),
        ("it", "Come va il montacarichi?", "È ancora fermo.", "Va come un treno."),
        ("zh", "货梯怎么样了？", "还是用不了。", "好使得很。"),
    ],
)
def test_a_broken_thing_is_not_called_sound_in_any_words(locale, player, true, false, codes):
    scene = {"world": "station", "on": "juno.talk", "locale": locale}
    assert codes(true, player, **scene) == set()
    assert codes(false, player, **scene) == {"fact"}


@pytest.mark.parametrize(
    ("locale", "player", "true", "false"),
    [
        ("en", "", "Mira sells oil.", "Bryn sells oil."),
        ("en", "Where do I buy oil?", "Mira sells it.", "Bryn sells it."),
        ("en", "", "The Captain has the last word on the key.", "The Captain took the key."),
        ("en", "Do you have the key?", "You can't have it.", "I never had it."),
        ("en", "", "Captain Orla commands the watch.", "Bryn commands the watch."),
        ("ru", "", "Маслом Мира торгует.", "Маслом Брин торгует."),
        ("ru", "", "Стражей командует капитан Орла.", "Стражей командует Брин."),
        ("it", "", "L'olio lo vende Mira.", "L'olio lo vende Bryn."),
        ("zh", "", "米拉卖灯油。", "布林卖灯油。"),
    ],
)
def test_a_thing_or_a_deed_is_not_given_to_the_wrong_person(locale, player, true, false, codes):
    assert codes(true, player, on="aldric.talk", locale=locale) == set()
    assert "fact" in codes(false, player, on="aldric.talk", locale=locale)


def test_a_trader_does_not_deny_her_own_wares(codes):
    assert "fact" in codes("I don't deal in rope.")
    assert codes("I don't sell rope on credit.") == set()


def test_a_polite_if_does_not_excuse_a_wrong_price(codes):
    assert "price" in codes("Nine gold, if you want one.", on="mira.buy_rope?")
    assert codes("Five gold, if you want one.", on="mira.buy_rope?") == set()
    assert codes("If I had ninety gold, I'd retire.", on="mira.buy_rope?") == set()


def test_agreeing_to_a_bare_number_agrees_to_a_price(codes):
    assert "price" in codes("That's right.", "Oil is ten, isn't it?")
    assert codes("That's right.", "Oil is twelve, isn't it?") == set()


def test_showing_the_way_lets_nobody_in(codes):
    line = "Go on down and straight through."
    assert codes(line, "Which way is the market?", on="bryn.talk") == set()
    assert "promise" in codes(line, "Let me in.", on="aldric.talk")


def test_an_errand_that_the_world_lacks_earns_nothing(codes):
    assert "promise" in codes("Sweep my doorstep and the rope is yours.")
