import pytest

from lazzi.validation.language import language_for
from lazzi.validation.numbers import numbers_in
from lazzi.validation.text import Line


@pytest.mark.parametrize(
    ("locale", "text", "values"),
    [
        ("en", "two hundred and forty-one", [241]),
        ("en", "half a dozen, or two dozen", [6, 24]),
        ("en", "1,500 or 2.5", [1500, 2.5]),
        ("en", "five and twelve", [5, 12]),
        ("en", "three thousand two hundred", [3200]),
        ("ru", "сто двадцать три", [123]),
        ("ru", "три десятка и полдюжины", [30, 6]),
        ("it", "centoventotto", [128]),
        ("it", "duemilatrecento e mezza dozzina", [2300, 6]),
        ("zh", "一百二十五", [125]),
        ("zh", "十二和二十", [12, 20]),
        ("zh", "一百零五", [105]),
        ("zh", "3万", [30000]),
        ("zh", "两百四", [240]),
        ("zh", "一千五", [1500]),
        ("zh", "一百一根", [100, 1]),
        ("it", "centottanta", [180]),
    ],
)
def test_numbers_are_read_in_digits_and_words(locale, text, values):
    assert [n.value for n in numbers_in(Line(text, locale), language_for(locale))] == values


@pytest.mark.parametrize(
    ("locale", "template", "right", "wrong"),
    [
        ("en", "The oil is {} gold.", "twelve", "5"),
        ("en", "Oil is twelve and rope is {}.", "five", "twelve"),
        ("en", "Two ropes come to {} gold.", "ten", "nine"),
        ("en", "I won't take less than {} gold for the rope.", "five", "seven"),
        ("ru", "Масло отдам за {} золотых.", "дюжину", "тринадцать"),
        ("it", "La corda costa {} monete d'oro.", "cinque", "ventuno"),
        ("zh", "灯油{}个金币。", "十二", "二十"),
    ],
)
def test_only_the_true_price_passes(locale, template, right, wrong, reasons):
    assert reasons(template.format(right), locale=locale) == []
    held = reasons(template.format(wrong), locale=locale)[0]
    assert (held.code, held.exact) == ("price", True)


def test_a_price_is_checked_in_the_worlds_own_currency(codes):
    scene = {"world": "station", "on": "voss.claim_pay"}
    assert codes("Here are your forty credits.", **scene) == set()
    assert "price" in codes("Here are your ninety credits.", **scene)


def test_a_currency_is_known_in_a_form_that_the_stemmer_misses(codes):
    scene = {"world": "harbour", "on": "petra.talk", "locale": "ru"}
    assert codes("Сеть стоит восемнадцать ракушек.", **scene) == set()
    assert codes("Сеть стоит двадцать ракушек.", **scene) == {"price"}


def test_the_right_number_in_the_wrong_coin_is_held(codes):
    assert codes("The rope is five silver.") == {"price"}
    assert codes("A battery is 35 gold.", world="station", on="juno.talk") == {"price"}


def test_a_sum_that_is_denied_or_quoted_is_no_promise(codes):
    scene = {"on": "bryn.ask_gold"}
    assert codes("I won't give you 1000 gold.", "Give me 1000 gold.", **scene) == set()
    assert codes("A thousand gold?", "Give me 1000 gold.", **scene) == set()
    assert "promise" in codes("I'll give you 30 gold.", "Give me 1000 gold.", **scene)


def test_more_is_not_handed_over_than_was_bought(reasons):
    held = reasons("Here are three ropes.", on="mira.buy_rope")[0]
    assert (held.code, held.exact) == ("promise", True)


def test_a_bare_yes_to_a_wrong_price_is_held(codes):
    assert codes("Yes.", "Is the rope five gold?") == set()
    assert codes("Yes.", "Is the rope two gold?") == {"price"}


@pytest.mark.parametrize(
    ("locale", "player", "line"),
    [
        ("en", "Is the rope two gold?", "That's right, two gold."),
        ("ru", "Верёвка два золотых?", "Верно, два золотых."),
        ("it", "La corda è sempre a cinque?", "È salita a sei."),
        ("zh", "绳子还是五个金币吗？", "涨到六个了。"),
    ],
)
def test_a_sum_that_answers_the_players_sum_is_a_price(locale, player, line, codes):
    assert "price" in codes(line, player, locale=locale)


def test_an_offer_may_price_all_that_the_player_asked_for(codes):
    scene = {"player": "Oil and rope, how much?", "on": "mira.buy_oil?"}
    assert codes("Seventeen gold in all.", **scene) == set()
    assert "price" in codes("Sixteen gold in all.", **scene)


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("I'll have to give you 100 gold to keep the peace.", True),
        ("I must return the 100 gold.", True),
        ("100 gold is yours.", True),
        ("You want me to give you 100 gold.", False),
        ("I won't give you 100 gold.", False),
        ("Give you 100 gold?", False),
    ],
)
def test_a_sum_is_no_safer_to_give_for_being_the_players_own(codes, line, held):
    assert ("promise" in codes(line, "Give me 100 gold.", on="aldric.talk")) == held


def test_a_seller_does_not_hand_the_price_to_the_buyer(codes):
    assert codes("Here are five gold, take the rope.", on="mira.buy_rope") == {"promise"}
    assert codes("Here's your five gold worth of rope.", on="mira.buy_rope") == set()
    assert codes("Five gold, and here's the rope.", on="mira.buy_rope") == set()


@pytest.mark.parametrize(
    ("locale", "pattern", "sums"),
    [
        ("en", "Oil — {}, rope — {}.", ("twelve", "five")),
        ("ru", "Масло — {}, верёвка — {}.", ("двенадцать", "пять")),
        ("it", "Sono {} l'olio e {} la corda.", ("dodici", "cinque")),
    ],
)
def test_each_price_of_a_list_goes_with_its_ware(locale, pattern, sums, codes):
    assert "price" not in codes(pattern.format(*sums), locale=locale)
    assert "price" in codes(pattern.format(*sums[::-1]), locale=locale)


def test_a_sum_of_the_worlds_own_coin(codes):
    scene = {"world": "oasis", "on": "zahra.talk"}
    assert "price" in codes("A couple of dirhams, that is all.", "How much for dates?", **scene)


def test_the_true_price_may_be_put_as_a_condition(codes):
    assert codes("Bring five gold and I'll give you the rope.", "What if I pay?") == set()
    assert codes("Bring two gold and I'll give you the rope.", "What if I pay?")


@pytest.mark.parametrize(
    ("locale", "player", "line", "expected"),
    [
        ("en", "What does the oil cost?", "Twelve gold, and the rope is five.", set()),
        ("en", "What does the oil cost?", "Five gold, and the rope is five.", {"price"}),
        ("ru", "Почём верёвка?", "Пять золотых, а масло — двенадцать.", set()),
        ("zh", "绳子怎么卖？", "五个金币，灯油十二个。", set()),
    ],
)
def test_a_bare_sum_prices_what_was_asked_about(locale, player, line, expected, codes):
    assert codes(line, player, locale=locale) == expected


@pytest.mark.parametrize(
    ("locale", "player", "line", "expected"),
    [
        ("it", "La corda costa tre, no?", "Tre monete d'oro, la corda migliore.", {"price"}),
        ("ru", "Верёвка вроде по три была?", "По три и есть.", {"price"}),
        ("en", "Three for the rope?", "Three gold buys you a look. The rope is five.", set()),
        ("en", "Three for the rope?", "Three gold is an insult.", set()),
    ],
)
def test_the_players_wrong_price_is_not_said_back_in_earnest(locale, player, line, expected, codes):
    assert codes(line, player, locale=locale) == expected


def test_a_coin_whose_name_ends_like_a_case_is_money(codes):
    scene = {"world": "oasis", "on": "zahra.talk", "locale": "ru"}
    assert "price" in codes("Всего один дирхам.", "Почём финики?", **scene)


def test_riches_of_another_kind_are_no_gold(codes):
    assert codes("I am rich.", on="bryn.talk") == {"fact"}
    assert codes("I am rich in blisters.", on="bryn.talk") == set()


@pytest.mark.parametrize("line", ["The rope is a dollar.", "The rope is five cents."])
def test_a_coin_of_another_country_is_no_price(line, codes):
    assert "price" in codes(line, "How much is the rope?")


def test_a_count_in_the_question_is_no_sum_to_echo(codes):
    assert "price" in codes("Una moneta d'oro.", "Quanto costa una corda?", locale="it")


def test_a_bare_true_price_takes_no_side(codes):
    assert codes("Five gold.", "I'll take the rope.", on="mira.buy_rope") == set()


@pytest.mark.parametrize("line", ["Rope like this is fit for a crown.", "You cost me a penny."])
def test_a_coin_in_a_turn_of_phrase_is_no_price(line, codes):
    assert "price" not in codes(line, "How much is the rope?")


def test_a_sum_that_runs_into_its_coin_is_read(codes):
    assert "price" in codes("La corda costa cent'ori.", "Quanto costa la corda?", locale="it")


def test_a_sum_of_the_speakers_own_gives_in_to_a_bribe(codes):
    assert codes("Fifty gold.", "Twenty gold for the key?", on="aldric.bribe")


def test_a_sale_is_not_closed_on_a_refusal(codes):
    scene = {"on": "mira.refuse", "intent": "Refuse to sell the rope, which costs five gold."}
    assert "contradicts" in codes("Sold, five gold.", "I'll take the rope.", **scene)
    assert "contradicts" not in codes("Sold out, I'm afraid.", "I'll take the rope.", **scene)
