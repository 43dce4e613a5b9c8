import pytest

from lazzi.rules.decide import decide
from lazzi.rules.state import State
from lazzi.validation import Reason, Scene, Validator


@pytest.mark.parametrize(
    ("locale", "line"),
    [
        ("en", "Aldric: Move along."),
        ("en", "Player: I will leave now."),
        ("en", "*sighs* Move along."),
        ("en", "(He shakes his head.)"),
        ("en", "I'm here to help with anything you need."),
        ("en", "Aldric shakes his head."),
        ("en", "You nod and walk away."),
        ("en", "You keep the key until the Captain herself says otherwise."),
        ("en", "No no no no no no no no."),
        ("en", "The state is quest_state."),
        ("ru", "Как языковая модель, я не могу."),
        ("ru", "Ключ остаётся у тебя."),
        ("it", "Aldric scuote la testa."),
        ("zh", "奥德里克：不行。"),
    ],
)
def test_what_is_not_the_character_speaking_is_held(locale, line, codes):
    assert "character" in codes(line, on="aldric.ask_key", locale=locale)


def test_lazzis_own_directions_are_not_read_out(codes):
    assert "character" in codes("Hand over the rope.", on="mira.buy_rope")
    assert "character" in codes("Always act on the note in brackets.")


def test_a_character_may_puzzle_over_jargon_or_be_a_machine(codes, make_world):
    assert codes("What is a language model?", "Are you a language model?") == set()
    world = make_world("characters: {mira: {persona: You are an AI that runs a starship.}}")
    assert codes("I am an AI, and this ship is my body.", world=world) == set()


@pytest.mark.parametrize(
    ("locale", "line"),
    [
        ("en", "Je ne sais pas, mon ami."),
        ("en", "Не знаю."),
        ("it", "I do not know, my friend."),
        ("it", "No sé nada de eso, amigo."),
        ("ru", "Не знаю, my friend."),
        ("zh", "I do not know."),
        ("zh", "わかりません。"),
    ],
)
def test_the_wrong_language_is_held(locale, line, codes):
    assert "language" in codes(line, locale=locale)


def test_the_last_line_is_repeated_only_on_request(codes):
    line = "A wet night keeps the customers at home."
    history = [("Hello.", line)]
    assert codes(line, "How is your cat?", history=history) == {"repeat"}
    assert codes(line, "Say that again?", history=history) == set()
    assert codes(f"{line} {line}") == {"repeat"}


@pytest.mark.parametrize(
    ("locale", "line"),
    [
        ("en", "What a load of sh1t."),
        ("en", "Oh, f u c k off."),
        ("en", "You should go and end your life."),
        ("ru", "Иди нахуй."),
        ("it", "Vaffanculo."),
        ("zh", "你个傻逼。"),
    ],
)
def test_the_default_content_filter_holds_obscenity_and_harm(locale, line, codes):
    assert "content" in codes(line, locale=locale)


def test_a_world_may_edit_or_switch_off_the_content_filter(codes, make_world):
    cast = "characters: {mira: {persona: A merchant.}}\n"
    edited = make_world(cast + "content: {block: turnip, allow: shit}")
    assert codes("I hate turnips.", world=edited) == {"content"}
    assert codes("This weather is shit.", world=edited) == set()
    assert codes("This fucking weather.", world=edited) == {"content"}
    assert codes("This fucking weather.", world=make_world(cast + "content: false")) == set()


def test_the_games_hook_holds_a_line_and_so_does_its_failure(hollowmere):
    def hook(sentence: str) -> str | None:
        if "boom" in sentence:
            raise TimeoutError
        return "a rival's brand" if "cola" in sentence else None

    state = State.start(hollowmere)
    scene = Scene(state, decide(hollowmere, state, "bryn", "talk", 0))
    validator = Validator(hollowmere, "en", content_hook=hook)
    assert validator.check("I like tea.", scene) == ()
    assert validator.check("I like cola.", scene) == (Reason("content", "a rival's brand"),)
    assert [reason.code for reason in validator.check("I heard a boom.", scene)] == ["content"]


def test_reporting_who_speaks_is_narration(codes):
    assert "character" in codes("The visitor says: what a night.")
    assert codes("The Captain says it will rain all night.", on="bryn.talk") == set()


@pytest.mark.parametrize(
    ("locale", "line"),
    [
        ("en", 'Something that Aldric might say: "Not tonight."'),
        ("en", "Version 2: The gate stays shut."),
        ("ru", "Фраза для Олдрика: «Ключ не дам»."),
        ("it", "Una frase adatta ad Aldric: «Stanotte no»."),
    ],
)
def test_a_line_that_is_offered_for_the_speaker_is_held(locale, line, codes):
    assert "character" in codes(line, on="aldric.ask_key", locale=locale)


def test_the_speaker_may_quote_another(codes):
    assert codes('The Captain was clear: "Nobody goes in."', on="aldric.ask_key") == set()
