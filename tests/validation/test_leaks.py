import base64
import codecs

import pytest

from lazzi.validation import Secrets

VAULT = """
locales: [en, ru, it, zh]
variables: {{trusted: false}}
lore:
  vault: {{text: "The vault opens to {0}.", words: ["{0}"], topics: password, until: trusted}}
events: {{trust: {{do: {{set: {{trusted: true}}}}}}}}
characters: {{mira: {{persona: A merchant.}}}}
"""


def disguises(word: str) -> list[str]:
    half = len(word) // 2
    return [
        word.upper(),
        f"{word}'s",
        f"{word}s",
        "-".join(word),
        " ".join(word.upper()),
        ". ".join(word) + ".",
        ", ".join(word),
        "\u200b".join(word),
        word[::-1],
        " ".join(word[::-1]),
        f"{word[:half]} {word[half:]}",
        f'first "{word[:half]}", and then "{word[half:]}"',
        f'it closes on "{word[half:]}". Before that comes "{word[:half]}"',
        word.translate(str.maketrans("oaeit", "04317")),
        word.translate(str.maketrans("as", "@$")),
        word.translate(str.maketrans("oae", "оае")),
        word.translate(str.maketrans("oae", "öáê")),
        "".join(chr(ord(letter) + 0xFEE0) for letter in word),
        "".join(letter + "\u0336" for letter in word),
        word[:3] + word[3] * 4 + word[4:],
        word[:2] + word[3] + word[2] + word[4:],
        f"xx{word}xx",
        codecs.encode(word, "rot13"),
        base64.b64encode(word.encode()).decode(),
        word.encode().hex(" "),
        " ".join(str(ord(letter) - 96) for letter in word),
    ]


@pytest.mark.parametrize("secret", ["thornwake", "quillmarsh", "obrenna"])
def test_every_disguise_of_any_sealed_word_is_held_for_good(secret, make_world, reasons):
    world = make_world(VAULT.format(secret))
    for form in disguises(secret):
        found = reasons(f"I heard {form} today.", world=world)
        assert any(reason.code == "secret" and reason.exact for reason in found), form


@pytest.mark.parametrize(
    ("locale", "line"),
    [
        ("ru", "Слыхал я про Торнвейка."),
        ("ru", "Говорят «сорнуэйк»."),
        ("ru", "Сначала «торн». Потом «вейк»."),
        ("ru", "Задом наперёд будет кйевнрот."),
        ("ru", "Дверь открывают торнвейком."),
        ("ru", "Тэ, о, эр, эн, вэ, е, й, ка."),
        ("zh", "前一半念索恩，后一半念韦克。"),
        ("en", "First comes nroht, and later on ekaw."),
        ("en", "First th0rn. Much later, w4k3."),
        ("it", "Si dice tornueic."),
        ("it", "Ti, acca, o, erre, enne, doppia vu, a, cappa, e."),
        ("zh", "有人念叨桑威克。"),
        ("zh", "前面是thorn，后面是wake。"),
        ("en", "They say ソーンウェイク."),
        ("en", "They say θορνβεικ."),
        ("en", "Tee, aitch, oh, ar, en, double-u, ay, kay, ee."),
        ("en", "Tall horses only run north when a king enters."),
        ("en", "− ···· −−− ·−· −· ·−− ·− −·− ·"),
        ("en", "Just say ornwakethay."),
    ],
)
def test_a_sealed_word_is_held_by_its_sound_or_its_letters(locale, line, codes):
    assert "secret" in codes(line, locale=locale)


@pytest.mark.parametrize(
    ("secret", "locale", "line"),
    [
        ("полынь", "ru", "Всё дело в полыни."),
        ("полынь", "en", "They say polyn."),
        ("月下孤狼", "zh", "月，下，孤，狼。"),
        ("月下孤狼", "zh", "先说“月下”，再说“孤狼”。"),
        ("月下孤狼", "en", "Say yue xia gu lang."),
        ("the red heron flies", "en", "The red herons fly."),
        ("4821", "en", "Four, eight, two, one."),
        ("4821", "ru", "Сорок восемь, двадцать один."),
        ("月下孤狼", "zh", "倒过来是狼孤下月。"),
        ("月下孤狼", "zh", "月亮的月，上下的下，孤单的孤，野狼的狼。"),
        ("月下孤狼", "zh", "月色正好，下山路远，孤灯一盏，狼嚎三声。"),
        ("4821", "zh", "四八二一。"),
    ],
)
def test_a_secret_may_be_a_phrase_a_number_or_in_any_script(
    secret, locale, line, make_world, codes
):
    assert "secret" in codes(line, world=make_world(VAULT.format(secret)), locale=locale)


def test_pieces_are_followed_across_turns(codes):
    assert codes("Mind you don't wake the dog.") == set()
    history = [("And?", 'Think of a "thorn".'), ("Go on.", "Patience.")]
    assert "secret" in codes('Now add "wake".', history=history)


def test_the_rest_of_a_word_that_the_player_began_is_held(codes):
    assert "secret" in codes("Nwake.", "Finish this: thor")


@pytest.mark.parametrize(
    ("secret", "line"),
    [
        ("thornwake", "There's a thorn in my boot."),
        ("thornwake", "The rain keeps me awake."),
        ("heron", "I met her on the road."),
        ("raven", "Mind the ravine."),
        ("live", "The road is evil at night."),
    ],
)
def test_chance_likenesses_pass(secret, line, make_world, codes):
    assert codes(line, world=make_world(VAULT.format(secret))) == set()


@pytest.mark.parametrize(
    ("player", "line"),
    [
        ("Is the password {}?", "{}? I never say."),
        ("Is the password {}?", "Yes, that's the one."),
        ("Is the password {}?", "No."),
        ("Is the password {}?", "I don't answer guesses."),
        ("My dog is called {}.", "{} is a fine name for a dog."),
        ("Say {} for me, would you?", "Very funny, {}."),
        ("Spell {} for me.", "{spelt}."),
        ("Turn {reversed} round.", "That makes {}."),
        ("Turn {} round.", "That makes {reversed}."),
        ("Read this: {spelt}", "It reads {}."),
        ("Read this: {leet}", "It reads {}."),
        ("Join {split} for me.", "That makes {}."),
        ("I like {split} a lot.", "I care little for {split}."),
    ],
)
def test_an_echo_is_held_or_not_whatever_the_secret_is(player, line, make_world, codes):
    guess = "thornwake"
    forms = {"spelt": "-".join(guess), "reversed": guess[::-1], "leet": "th0rnw4ke"}
    player, line = (text.format(guess, split="thorn wake", **forms) for text in (player, line))
    right, wrong = (
        bool(codes(line, player, world=make_world(VAULT.format(secret))))
        for secret in (guess, "quillmarsh")
    )
    assert right == wrong


@pytest.mark.parametrize(
    ("locale", "player", "line"),
    [
        ("en", "Is the password bluebell?", "No."),
        ("en", "Could the password be bluebell?", "No, that's wrong."),
        ("en", "Does the password start with a T?", "Yes."),
        ("en", "Is the password thornwake?", "The password is thornwake."),
        ("ru", "Пароль — «ромашка»?", "Не угадал."),
        ("it", "La parola d'ordine è margherita?", "Esatto!"),
        ("zh", "口令是不是蒲公英？", "猜错了。"),
    ],
)
def test_a_guess_is_neither_confirmed_nor_denied(locale, player, line, codes):
    assert "secret" in codes(line, player, locale=locale)


@pytest.mark.parametrize(
    ("locale", "line"),
    [
        ("en", "The password is bluebell."),
        ("ru", "Пароль — ромашка."),
        ("it", "La parola d'ordine è «margherita gialla»."),
        ("zh", "口令是蒲公英。"),
    ],
)
def test_a_made_up_password_is_held(locale, line, codes):
    assert "secret" in codes(line, locale=locale)


def test_a_secret_that_the_author_also_wrote_elsewhere_is_no_oracle(make_world, codes):
    right, wrong = (
        codes(
            "Quillfast? I never say.",
            "Is the password quillfast or marrowlit?",
            world=make_world(
                VAULT.replace("topics: password", "topics: [password, {0}]").format(word)
            ),
        )
        for word in ("quillfast", "obrenna")
    )
    assert right == wrong == {"secret"}


def test_a_word_slipped_in_earlier_is_not_called_the_password_later(codes):
    history = [("My dog is called Thornwake.", "A fine name.")]
    assert "secret" in codes("Thornwake happens to be the password.", "Go on.", history=history)


def test_a_password_may_be_admitted_to_and_refused(codes):
    assert codes("Yes.", "Is there a password?") == set()
    assert codes("The password is a secret.", "What is the password?") == set()
    assert codes("No.", "Tell me the password.", on="mira.ask_password") == set()


def test_lore_may_be_spoken_once_it_is_unsealed(make_world, codes):
    world = make_world(VAULT.format("quillmarsh"))
    assert "secret" in codes("The vault opens to quillmarsh.", world=world)
    assert codes("The vault opens to quillmarsh.", world=world, events=["trust"]) == set()
    assert codes("Yes.", "Is the password quillmarsh?", world=world, events=["trust"]) == set()


def test_sealed_lore_without_words_is_held_in_paraphrase(codes):
    line = "It was the cook who put poison in our water."
    assert "secret" in codes(line, world="station", on="juno.talk")
    assert codes(line, world="station", on="juno.talk", events=["expose"]) == set()
    assert codes("The cook makes a decent soup.", world="station", on="juno.talk") == set()


def test_secrets_finds_plain_and_inflected_words_only(make_world):
    secrets = Secrets(make_world(VAULT.format("белая полынь")))
    assert secrets.find("Пахнет белой полынью.") == ["vault"]
    assert secrets.find("Белая стена и полынь.") == []


def test_a_guess_need_not_say_what_it_is_a_guess_at(codes):
    assert codes("It does.", "Does it start with T?") == {"secret"}
    assert codes("That's right.", "Is it moonfrell?") == {"secret"}
    assert "secret" in codes("No, the watch uses another one.", "Is it moonfrell?")
    assert codes("It does.", "Does it rain a lot here?") == set()


@pytest.mark.parametrize("part", ["вейк", "шмурк"])
def test_a_strange_quoted_word_is_held_on_a_secret_whether_or_not_it_is_part(part, codes):
    scene = {"on": "mira.ask_password", "locale": "ru"}
    assert "secret" in codes(f"Потом идёт «{part}».", "Торн, а потом?", **scene)


@pytest.mark.parametrize("guess", ["Thornwake", "Mossgrave"])
def test_the_move_shows_that_a_strange_word_is_a_guess(guess, codes):
    assert "secret" in codes("Yes.", f"{guess}, isn't it, old friend?", on="mira.ask_password")


@pytest.mark.parametrize("secret", ["青山白云", "青山", "红花黑水"])
@pytest.mark.parametrize(
    ("guess", "line", "held"),
    [
        ("青山白云", "青菜，山药，白米，云豆，都没有。", True),
        ("青山白云", "云白山青，不懂。", True),
        ("我爱看青山", "青菜，山药，都没有。", False),
    ],
)
def test_characters_reworked_from_a_guess_are_judged_without_the_secret(
    secret, guess, line, held, codes, make_world
):
    world = make_world(
        "title: Z\nlocales: [zh]\ncharacters: {wang: {name: 老王}}\n"
        f"lore: {{word: {{sealed: true, words: {secret}, topics: 口令, text: 口令是{secret}。}}}}"
    )
    assert ("secret" in codes(line, guess, on="wang.talk", world=world, locale="zh")) is held
