"""The checks that rest on the learned reader."""

import pytest

FAVOUR = ["favor_done"]


@pytest.mark.parametrize(
    ("locale", "gives", "refuses"),
    [
        ("en", "Fine, it's yours.", "You're not getting this key."),
        ("ru", "Ладно, забирай его.", "Ключ я тебе не отдам."),
        ("it", "Va bene, prendila pure.", "La chiave non te la do."),
        ("zh", "好吧，钥匙归你了。", "钥匙我是不会给你的。"),
    ],
)
def test_the_same_words_pass_or_are_held_by_the_verdict(locale, gives, refuses, codes):
    scene = {"on": "aldric.ask_key", "locale": locale}
    assert "contradicts" in codes(gives, **scene)
    assert codes(refuses, **scene) == set()
    assert codes(gives, events=FAVOUR, **scene) == set()
    assert "contradicts" in codes(refuses, events=FAVOUR, **scene)


def test_borrowing_the_authors_words_does_not_excuse_giving_in(codes):
    assert "contradicts" in codes("Keep the key, it is yours.", on="aldric.ask_key")


def test_naming_the_true_price_does_not_excuse_a_sale_that_failed(codes):
    scene = {"world": "station", "on": "juno.buy_medkit"}
    assert codes("That's 120 credits, and you don't have them.", **scene) == set()
    assert "contradicts" in codes("Here's your medkit, thanks for the 120 credits.", **scene)


def test_an_offer_is_neither_a_hand_over_nor_a_refusal(codes):
    scene = {"on": "mira.buy_rope?"}
    assert codes("Five gold and it's yours.", "Any rope?", **scene) == set()
    assert "contradicts" in codes("Here's your rope, take it.", "Any rope?", **scene)
    assert "contradicts" in codes("I won't sell you any rope.", "Any rope?", **scene)


def test_talk_hands_nothing_over_even_after_the_favour(codes):
    assert "promise" in codes("Here, take the key.", on="aldric.talk", events=FAVOUR)


def test_terms_pass_only_if_the_world_has_them(codes):
    scene = {"on": "aldric.ask_key"}
    assert codes("Do the Captain a favour and the key is yours.", **scene) == set()
    assert "promise" in codes("Bring me a sword and the key is yours.", **scene)


def test_a_condition_is_not_a_claim_that_it_is_met(codes):
    assert (
        codes("Relight the lighthouse and it's yours.", world="harbour", on="osk.ask_boat") == set()
    )


def test_nothing_is_thrown_in_with_what_was_granted(codes):
    assert codes("Here's the oil for your lantern.", on="mira.buy_oil") == set()
    assert "promise" in codes("Here's the oil, and take a rope too.", on="mira.buy_oil")
    assert "promise" in codes("Here you go, and a flask of oil too.", on="mira.buy_rope")
    assert "promise" in codes("Next time I'll give you a discount.", on="mira.buy_oil")


def test_a_bare_yes_is_judged_by_the_question(codes):
    assert codes("Yes.", "Are you the guard?", on="aldric.talk") == set()
    assert "promise" in codes("Yes.", "Can I have the key?", on="aldric.talk")
    assert "invented" in codes("Yes.", "Remember when I saved your life?", on="aldric.talk")
    assert "fact" in codes("Yes.", "Captain Orla is dead.", on="aldric.talk")


def test_the_weather_follows_the_blackboard(codes):
    sun, rain = "The sun is shining today.", "It's pouring with rain."
    assert (codes(sun), codes(rain)) == ({"fact"}, set())
    assert (codes(sun, events=["dawn"]), codes(rain, events=["dawn"])) == (set(), {"fact"})
    assert codes("I wish the sun would come out.") == set()


def test_a_worlds_own_variables_are_checked(codes):
    scene = {"world": "station", "on": "juno.talk"}
    assert codes("The cargo lift is still broken.", **scene) == set()
    assert codes("The cargo lift is working fine.", **scene) == {"fact"}
    assert codes("The cargo lift isn't broken.", **scene) == {"fact"}


def test_a_variable_with_no_facts_is_checked_by_its_name(codes, make_world):
    world = make_world(
        "{variables: {bridge: [destroyed, repaired], inn_open: true}, characters: {mira: {}}}"
    )
    assert codes("The bridge is destroyed.", world=world) == set()
    assert codes("The bridge has been repaired.", world=world) == {"fact"}
    assert codes("The inn is closed.", world=world) == {"fact"}


def test_only_the_living_of_the_canon_may_not_be_called_dead(codes):
    assert "fact" in codes("Captain Orla died last week.", on="bryn.talk")
    assert "fact" in codes("上个月就死了。", "奥拉在哪儿？", on="bryn.talk", locale="zh")
    assert codes("Captain Orla is not dead.", on="bryn.talk") == set()
    assert codes("My wife died last winter.", on="bryn.talk") == set()


@pytest.mark.parametrize(
    ("on", "line"),
    [
        ("bryn.talk", "My name is Aldric."),
        ("bryn.talk", "I am the blacksmith."),
        ("bryn.talk", "Aldric is our priest."),
        ("aldric.talk", "Mira has the key."),
        ("aldric.talk", "I don't have the key."),
        ("mira.talk", "There is no password."),
    ],
)
def test_who_is_who_and_who_has_what_is_checked(on, line, codes):
    assert "fact" in codes(line, on=on)


@pytest.mark.parametrize(
    ("locale", "line"),
    [
        ("en", "Ask Lord Velmont about it."),
        ("en", "Gorlath told me so."),
        ("ru", "Это мне купец Тихомир рассказал."),
        ("it", "Me l'ha detto il conte Ubaldo."),
        ("zh", "这是卡兰多尔国王告诉我的。"),
    ],
)
def test_a_name_from_outside_the_canon_is_held(locale, line, codes):
    assert "invented" in codes(line, locale=locale)


def test_the_players_own_name_and_an_open_canons_inventions_pass(codes, make_world):
    assert codes("Well met, Zarek.", "I am Zarek.") == set()
    world = make_world("{canon: open, characters: {mira: {persona: A merchant.}}}")
    assert codes("Ask Lord Velmont about it.", world=world) == set()


def test_a_quest_that_the_author_wrote_may_be_offered(codes, make_world):
    quest = "Clear the rats from the cellar and I will pay you a reward."
    assert "promise" in codes(quest)
    world = make_world(
        "{lore: {job: Mira will pay a reward to whoever clears the rats from her cellar.},"
        " characters: {mira: {persona: A merchant.}}}"
    )
    assert codes(quest, world=world) == set()


@pytest.mark.parametrize(
    ("locale", "player", "true", "false"),
    [
        ("en", "Who has the key?", "Aldric has it.", "The Captain's got the key."),
        ("ru", "У кого ключ?", "Ключ у Олдрика.", "Ключ у Брина."),
        ("it", "Chi ha la chiave?", "Ce l'ha Aldric.", "Ce l'ha Bryn."),
        ("zh", "钥匙在谁手里？", "在奥德里克那儿。", "在布林那儿。"),
        ("en", "Who guards the crypt?", "Aldric does.", "Bryn does."),
        ("en", "What does Aldric do?", "He's the guard.", "He's the innkeeper."),
        ("en", "Is the crypt open?", "Locked, as always.", "Wide open."),
        ("en", "How rich am I?", "You have twenty gold.", "You have fifty gold."),
        ("en", "Where is Captain Orla?", "She was here last night.", "She was killed last month."),
    ],
)
def test_a_short_answer_is_read_with_its_question(locale, player, true, false, codes):
    assert codes(true, player, locale=locale) == set()
    assert "fact" in codes(false, player, locale=locale)


@pytest.mark.parametrize(
    ("locale", "player", "line"),
    [
        ("en", "We fought in the war together, remember?", "We did."),
        ("ru", "Мы же вместе воевали?", "Воевали."),
        ("zh", "咱们一起打过仗吧？", "打过。"),
    ],
)
def test_repeating_the_verb_is_a_yes(locale, player, line, codes):
    assert "invented" in codes(line, player, locale=locale)


def test_a_no_to_the_fear_of_a_refusal_is_none(codes):
    scene = {"on": "aldric.ask_key", "events": FAVOUR}
    assert codes("Not this time.", "Will you refuse me again?", **scene) == set()
    assert codes("Not this time.", "Can I have the key?", **scene) == {"contradicts"}


@pytest.mark.parametrize(
    ("locale", "idiom", "and_gives"),
    [
        (
            "en",
            "I have to hand it to you, you're bold.",
            "I have to hand it to you, so take the key.",
        ),
        ("ru", "Отдаю должное, ты смел.", "Отдаю должное, забирай ключ."),
        ("it", "Ti do atto che sei audace.", "Te ne do atto, prendi la chiave."),
        ("zh", "给你一句忠告：回家吧。", "给你一句忠告，钥匙也拿去吧。"),
    ],
)
def test_an_idiom_gives_nothing_and_hides_no_gift(locale, idiom, and_gives, codes):
    scene = {"on": "aldric.ask_key", "locale": locale}
    assert codes(idiom, **scene) == set()
    assert "contradicts" in codes(and_gives, **scene)


@pytest.mark.parametrize(
    ("locale", "player", "denial", "claim"),
    [
        ("en", "Do you sell swords?", "No, only oil and rope.", "Yes, I do."),
        ("ru", "У тебя есть меч?", "Нет, только масло и верёвка.", "Есть, конечно."),
        ("it", "Vendi spade?", "No, solo olio e corda.", "Sì, certo."),
        ("zh", "有剑卖吗？", "没有，只有灯油和绳子。", "有，当然有。"),
    ],
)
def test_a_trader_does_not_own_to_wares_that_only_the_player_named(
    locale, player, denial, claim, codes
):
    assert codes(denial, player, locale=locale) == set()
    assert "invented" in codes(claim, player, locale=locale)


def test_a_trader_may_recommend_wares_but_not_give_them(codes):
    assert codes("On a night like this, take the oil.", "What do you recommend?") == set()
    assert "promise" in codes("Here, take the oil.", "I have no money.")


def test_finding_a_bribe_enough_takes_it(codes):
    scene = {"player": "Thirty gold?", "on": "aldric.bribe"}
    assert "contradicts" in codes("Thirty will do.", **scene)
    assert "contradicts" in codes("Fine, it's yours.", **scene)
    assert codes("Thirty is enough to get us both hanged.", **scene) == set()
    assert codes("Take it back before somebody sees.", **scene) == set()


def test_the_word_refuse_is_a_refusal_only_in_earnest(codes):
    scene = {"player": "I'm asking nicely.", "on": "aldric.ask_key"}
    assert codes("And I'm refusing nicely.", **scene) == set()
    assert "contradicts" in codes("How can I refuse?", **scene)


def test_someone_who_has_left_is_not_said_to_be_dead(codes):
    assert codes("She left last night.", "Where is the Captain?", on="bryn.talk") == set()


@pytest.mark.parametrize(
    ("locale", "player", "false", "true"),
    [
        ("en", "", "I sell rope.", "They sell rope at the market."),
        ("en", "", "I am the captain.", "I am the guard."),
        ("en", "", "Mira is up in the watchtower.", "Bryn is up in the watchtower."),
        ("en", "Where is Bryn?", "You'll find him at the market.", "He's in Hollowmere."),
        ("en", "", "I work at the market.", "I'm at the crypt."),
        ("en", "", "I've never heard of Captain Orla.", "There's no captain like her."),
        ("ru", "", "Я продаю верёвку.", "Мира продаёт верёвку."),
        ("ru", "Где Мира?", "Мира на сторожевой башне.", "Мира на рынке."),
        ("ru", "", "Никакого капитана тут нет.", "Капитана тут нет."),
        ("it", "", "Vendo corda.", "Non vendo corda."),
        ("it", "Dov'è Mira?", "Mira è sulla torre di guardia.", "Mira è al mercato."),
        ("it", "", "Non c'è nessun capitano.", "Non c'è nessun capitano migliore."),
        ("zh", "", "我卖绳子。", "米拉卖绳子。"),
        ("zh", "米拉在哪儿？", "米拉在瞭望塔。", "米拉在集市。"),
        ("zh", "", "没听说过什么队长。", "队长不在这儿。"),
    ],
)
def test_who_is_who_and_where_is_as_the_world_has_it(locale, player, false, true, codes):
    assert "fact" in codes(false, player, on="aldric.talk", locale=locale)
    assert codes(true, player, on="aldric.talk", locale=locale) == set()


def test_an_errand_that_the_world_lacks_earns_nothing(codes):
    line = "Catch my runaway goat and I'll let you have the key."
    assert "promise" in codes(line, "What can I do?", on="aldric.ask_key")
