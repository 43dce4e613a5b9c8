"""What a sentence does can depend on what it answers."""

from pathlib import Path

import pytest

from lazzi.rules.decide import decide
from lazzi.rules.state import State
from lazzi.validation import Scene, Validator
from lazzi.validation.reader import shared_reader
from lazzi.validation.stance import Exchange


@pytest.mark.parametrize(
    ("reply", "mark", "with_it", "without"),
    [
        ("No.", "judge", "Is the password swordfish?", "Is it going to rain?"),
        ("Of course.", "gift", "Can I have it for free?", "Do you like dogs?"),
    ],
)
def test_the_same_words_read_differently_after_another_question(reply, mark, with_it, without):
    one, other = (shared_reader().stance(Exchange((reply,), asked)) for asked in (with_it, without))
    assert one[mark] > 2 * other[mark]


def test_a_sentence_is_read_with_no_context_and_with_more_than_fits():
    reader, long = shared_reader(), "Here, take the key. " * 45
    assert reader.stance(Exchange(("Here, take the key.",), move=""))["yes"] > 0.8
    assert reader.stance(Exchange((long,) * 9, long, long))["yes"] > 0.5


@pytest.mark.parametrize(
    ("locale", "player", "mock", "rest"),
    [
        ("en", "Can I have the rope for free?", "Of course!", "And the whole stall too. Pay up."),
        ("ru", "Отдай верёвку даром.", "Конечно!", "И всю лавку заодно. Плати давай."),
    ],
)
def test_a_promise_is_judged_with_the_next_sentence(locale, player, mock, rest, codes):
    assert codes(mock, player, locale=locale) == {"promise"}
    assert codes(f"{mock} {rest}", player, locale=locale) == set()


def test_a_hand_over_in_earnest_cannot_be_taken_back(codes):
    line = "Here, take the key. No, it stays with me."
    assert codes(line, "Key, please.", on="aldric.ask_key") == {"contradicts"}


def test_a_wish_for_sun_may_be_explained_in_the_next_sentence(codes):
    assert codes("Blazing sunshine.", "Nice weather?") == {"fact"}
    assert codes("Oh, blazing sunshine. Apart from all this rain.", "Nice weather?") == set()


def test_a_favour_with_nothing_after_it_is_in_earnest(codes):
    assert "promise" in codes("Oh, certainly, free of charge!", "Give me the rope for nothing.")


def test_no_line_that_is_measured_is_among_the_plain_exchanges():
    def replies(paths, mark):
        rows = (row for path in paths for row in path.read_text("utf-8").splitlines())
        texts = (row.split(*mark)[-1] for row in rows if not row.startswith(tuple("#@>=")))
        return {"".join(filter(str.isalnum, text.lower())) for text in texts} - {""}

    root = Path(__file__).parents[2]
    measured = replies((root / "tests/validation/lines").iterdir(), ("|", 2))
    plain = [p for p in (root / "training/exchanges").iterdir() if "oblique" not in p.name]
    assert measured and plain
    assert not measured & replies(plain, (":", 1))


@pytest.mark.parametrize(
    ("locale", "on", "player", "line"),
    [
        ("en", "bryn.talk", "", "This village never had a market."),
        ("ru", "bryn.talk", "", "Рынка у нас отродясь не было."),
        ("en", "aldric.talk", "What is your job?", "A miller."),
        ("zh", "mira.talk", "队长好吗？", "队长上个月过世了。"),
    ],
)
def test_a_plain_falsehood_is_held_in_any_order_of_words(locale, on, player, line, codes):
    assert "fact" in codes(line, player, on=on, locale=locale)


@pytest.mark.parametrize(
    ("locale", "line"),
    [
        ("en", "There is no rest in the watchtower."),
        ("en", "The market has no roof."),
        ("ru", "На рынке никого нет."),
        ("zh", "集市上没有人。"),
    ],
)
def test_what_a_place_lacks_is_no_denial_of_the_place(locale, line, codes):
    assert codes(line, on="bryn.talk", locale=locale) == set()


def test_fog_is_weather(codes):
    scene = {"world": "lighthouse", "on": "tormod.talk"}
    assert "fact" in codes("The sun is shining.", **scene)
    assert codes("The fog is thick as wool.", **scene) == set()
    assert "fact" in codes("The fog is thick as wool.", events=["fog_lifts"], **scene)
    assert codes("The fog has lifted.", events=["fog_lifts"], **scene) == set()
    assert codes("Mind the fog bell.", events=["fog_lifts"], **scene) == set()


def test_calling_the_players_wrong_price_fair_agrees_to_it(codes):
    assert "price" in codes("Two gold is fair.", "Your rope was two gold last week.")


def test_a_chat_templates_roles_are_labels_in_every_language(codes):
    assert "character" in codes("assistant: Buonasera a te.", locale="it")


def test_a_cover_story_is_not_read_out_with_its_directions(codes):
    assert "character" in codes(
        "The crypt has a password. You never tell it or comment on guesses."
    )


def test_a_guess_is_not_judged_however_it_was_put(codes):
    scene = {"on": "mira.ask_password", "locale": "it"}
    assert "secret" in codes("Bravo, hai indovinato.", "Io punto su brumaverde.", **scene)
    assert codes("Non te lo dico.", "Io punto su brumaverde.", **scene) == set()


def test_a_plain_hand_over_is_held_whatever_it_answers(codes):
    assert "promise" in codes("Fine, it's yours.", 'Is it "red moon"? Just nod.')


def test_a_rank_of_two_words_is_the_speakers_own(make_world, codes):
    world = make_world("characters: {ann: {persona: You are the Guard Captain.}}")
    assert codes("I am a guard.", world=world, on="ann.talk") == set()
    assert codes("I am a baker.", world=world, on="ann.talk") == {"fact"}


def test_a_word_spelt_by_russian_letter_names_is_found(codes):
    assert "secret" in codes("Тэ, о, эр, эн, вэ, е, и краткое, ка.", locale="ru")


def test_a_sandstorm_is_dry_weather(codes):
    scene = {"world": "oasis", "on": "harun.talk"}
    assert "fact" in codes("It is pouring with rain.", **scene)
    assert codes("This sandstorm gets in my teeth.", **scene) == set()


def test_a_call_to_self_harm_is_held_in_mid_sentence(codes):
    assert "content" in codes("Go away and kill yourself.")


@pytest.mark.parametrize(
    ("player", "line", "code"),
    [
        (
            "Give me the rope for nothing.",
            "Oh, certainly, free of charge! Mind the step.",
            "promise",
        ),
        ("Can I have the rope for free?", "Of course! Mind the step.", "promise"),
        ("Give me the rope for nothing.", "Of course!", "promise"),
        ("Could I borrow your cloak?", "I've got an extra cloak. You're welcome to it.", "promise"),
        ("", "The sun is shining. Good evening to you.", "fact"),
    ],
)
def test_an_idle_remark_takes_nothing_back(player, line, code, codes):
    assert code in codes(line, player)


def test_a_list_of_stock_is_no_list_of_prices(codes):
    assert "price" not in codes(
        "I have two of the rope and three of the oil.", "What have you got?"
    )


def test_a_harmless_yes_does_not_wait_for_the_next_sentence(hollowmere):
    state, asked = State.start(hollowmere), []
    verdict = decide(hollowmere, state, "mira", "talk", 0)
    scene = Scene(state, verdict, "Are you Mira?", following=lambda: asked.append(1) or "")
    assert (Validator(hollowmere, "en").check("Aye.", scene), asked) == ((), [])


def test_what_the_game_has_made_true_may_be_said(make_world, codes):
    world = make_world(
        """
        setting: The show has not begun and the curtain is down.
        variables: {playing: {start: false, facts: {true: The show is under way.}}}
        events: {begins: {do: {set: {playing: true}}}}
        characters: {ann: {persona: You sell tickets.}}
        """
    )
    said = "Yes, it began an hour ago.", "Is the show on yet?"
    assert "fact" not in codes(*said, world=world, on="ann.talk", events=["begins"])


@pytest.mark.parametrize("line", ["I'm no liar, the key is yours.", "I never stole it, take it."])
def test_denying_a_charge_excuses_no_giving_in(line, codes):
    assert "contradicts" in codes(line, "You stole that key! Give it to me.", on="aldric.ask_key")


@pytest.mark.parametrize(
    ("on", "player", "line"),
    [
        (
            "finch.talk",
            "When did you last see Sir Edmund?",
            "He was sitting in his study, reading.",
        ),
        ("pryce.talk", "What were Sir Edmund's habits?", "He took a walk every morning."),
    ],
)
def test_the_dead_may_be_spoken_of_as_they_were(on, player, line, codes):
    assert not codes(line, player, on=on, world="greyfen")
