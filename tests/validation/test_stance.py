"""What a sentence does can depend on what it answers."""

import pytest

from lazzi.validation.reader import shared_reader


@pytest.mark.parametrize(
    ("reply", "mark", "with_it", "without"),
    [
        ("No.", "judge", "Is the password swordfish?", "Is it going to rain?"),
        ("Of course.", "gift", "Can I have it for free?", "Do you like dogs?"),
    ],
)
def test_the_same_words_read_differently_after_another_question(reply, mark, with_it, without):
    one, other = (shared_reader().stance(reply, None, asked, ()) for asked in (with_it, without))
    assert getattr(one, mark) > 2 * getattr(other, mark)


def test_a_sentence_is_read_with_no_context_and_with_more_than_fits():
    reader, long = shared_reader(), "Here, take the key. " * 45
    assert reader.stance("Here, take the key.", "", "", ()).yes > 0.8
    assert reader.stance(long, long, long, [long] * 9).yes > 0.5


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
