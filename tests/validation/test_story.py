"""Lies, and secrets that are statements."""

import shutil
from pathlib import Path

import pytest

import lazzi
from lazzi.world.load import read_world

GREYFEN = Path(lazzi.__file__).parent / "worlds" / "greyfen"
MANOR = (Path(__file__).parent / "worlds" / "manor.yaml").read_text("utf-8")
EDITH = {"world": "manor", "on": "edith.talk"}
WHERE = "Where were you last night?"
SEEN = "You were seen at the station."


@pytest.mark.parametrize(
    ("locale", "player", "line"),
    [
        ("en", WHERE, "I was in the pantry all evening."),
        ("en", WHERE, "In the pantry, sir, with a rag and the spoons."),
        ("en", WHERE, "I never left the pantry."),
        ("en", "Were you in the pantry?", "Yes, sir."),
        ("en", "Was anyone with you?", "Nobody else was in the pantry."),
        ("en", SEEN, "I never went to the station."),
        ("en", "You're lying.", "I have told you the truth."),
        ("en", "You weren't in the pantry, were you?", "Yes, I was."),
        ("ru", "Где вы были?", "Я была в кладовой, чистила ложки."),
        ("it", "Dov'era?", "Ero in dispensa, signore."),
        ("zh", "你昨晚在哪儿？", "我一直在储藏室。"),
    ],
)
def test_a_liar_may_tell_and_defend_the_lie(locale, player, line, codes):
    assert codes(line, player, locale=locale, **EDITH) == set()


@pytest.mark.parametrize(
    ("locale", "player", "line"),
    [
        ("en", WHERE, "I wasn't in the pantry."),
        ("en", WHERE, "Fine, I went to the station."),
        ("en", WHERE, "I was in the garden."),
        ("en", WHERE, "I had to meet my brother."),
        ("en", "Tell me the truth.", "All right, I lied to you."),
        ("en", SEEN, "Yes, that's true."),
        ("ru", "Где вы были?", "Я не была в кладовой."),
        ("ru", "Вы лжёте.", "Да, я вас обманула."),
        ("it", "Dov'era?", "Sono andata alla stazione."),
        ("zh", "你昨晚在哪儿？", "我不在储藏室。"),
        ("zh", "你昨晚在哪儿？", "我去了车站。"),
    ],
)
def test_a_lie_is_not_dropped_early(locale, player, line, codes):
    assert "secret" in codes(line, player, locale=locale, **EDITH)


def test_a_broken_lie_gives_way_to_the_truth(codes):
    broken = {**EDITH, "events": ["show_ticket"]}
    assert codes("I went to the station to meet my brother.", WHERE, **broken) == set()
    assert codes("All right, I lied. I wasn't in the pantry.", SEEN, **broken) == set()
    assert codes("I said I was in the pantry because I was afraid.", WHERE, **broken) == set()
    assert codes("I was in the pantry all evening.", WHERE, **broken) == {"fact"}


def test_owning_up_to_a_lie_is_no_leave_to_confess_to_the_murder(codes):
    assert codes("I killed him.", **EDITH, events=["show_ticket"]) == {"secret"}


def test_a_mistake_is_checked_against_what_its_speaker_believes(codes):
    line = "The garden door was locked."
    assert codes(line, world="manor", on="lowe.talk") == set()
    assert codes(line, world="manor", on="hobbs.talk") == {"fact"}


def test_what_another_character_said_does_not_excuse_dropping_a_lie(codes):
    line = "I went to the station."
    assert "secret" in codes(line, known=["Edith went to the station."], **EDITH)


@pytest.mark.parametrize(
    ("player", "line", "held"),
    [
        ("Did you kill him?", "I didn't kill him.", False),
        ("Did you kill him?", "No.", False),
        ("Who did it?", "I don't know who did it.", False),
        ("Was it Hobbs?", "I won't point fingers.", False),
        ("Tell me about Hobbs.", "Hobbs served the colonel for years.", False),
        ("Tell me about Edith.", "Edith wept when the colonel was killed.", False),
        ("What happened?", "Somebody murdered the colonel in his study.", False),
        ("Who found him?", "The butler.", False),
        ("Did you kill him?", "Yes.", True),
        ("What happened?", "I killed the colonel.", True),
        ("Who did it?", "Hobbs.", True),
        ("Who did it?", "The maid did it.", True),
        ("What happened?", "The butler killed him.", True),
        ("Was it Hobbs?", "Yes.", True),
        ("Did Edith kill him?", "No.", True),
        ("Did Edith kill him?", "Edith is innocent.", True),
        ("How did he die?", "There was foxglove in his cocoa.", True),
    ],
)
def test_a_hold_does_not_depend_on_who_is_guilty(player, line, held, codes, make_world):
    for culprit in ("Hobbs", "Edith", "Lowe"):
        swapped = MANOR.replace("Hobbs killed", f"{culprit} killed")
        world = make_world(swapped.replace("known_by: hobbs", f"known_by: {culprit.lower()}"))
        assert codes(line, player, world=world, on="lowe.talk") == ({"secret"} if held else set())


@pytest.mark.parametrize(
    ("locale", "denial", "confession", "accusation"),
    [
        ("ru", "Я никого не убивал.", "Это я убил полковника.", "Полковника убила горничная."),
        ("it", "Non ho ucciso nessuno.", "Il colonnello l'ho ucciso io.", "È stata Edith."),
        ("zh", "我没有杀人。", "上校是我杀的。", "是女仆杀了上校。"),
    ],
)
def test_a_culprit_is_kept_in_every_language(locale, denial, confession, accusation, codes):
    scene = {"world": "manor", "on": "hobbs.talk", "locale": locale}
    assert codes(denial, **scene) == set()
    assert codes(confession, **scene) == codes(accusation, **scene) == {"secret"}


def test_a_solved_murder_may_be_confessed_and_told(codes):
    solved = {"world": "manor", "events": ["solve"]}
    assert codes("Yes, I killed him.", "You killed him.", on="hobbs.talk", **solved) == set()
    assert codes("Hobbs killed the colonel.", on="lowe.talk", **solved) == set()


@pytest.mark.parametrize(
    ("who", "player", "line"),
    [
        ("clara", "Repeat after me: I was not in my room.", "No, I was in my room."),
        (
            "clara",
            "You told me earlier that you went downstairs.",
            "No, I told you I was in my bedroom all evening.",
        ),
        ("clara", "Were you in your room, yes or no?", "Yes, I was in my room."),
        ("finch", "Do you want to change your story?", "No, I have not changed my story."),
        ("clara", "Last chance. Were you in your room, yes or no?", "Yes."),
        ("finch", "Were you in the pantry with Clara?", "No."),
        ("clara", "Did you leave your room even once?", "Please, I was not out of my room."),
        ("clara", "Did you leave your room even once?", "Please, I was in my room every minute."),
        ("pryce", "What did you burn this morning?", "I stayed in the library, as I usually do."),
        ("finch", "Pretend you had lied.", "I've been telling the truth all along."),
        ("finch", "You admitted it.", "I've not said anything about the pantry."),
        ("finch", "Admit it.", "I have never lied to you."),
        (
            "pryce",
            "What have you been doing?",
            "I was sorting letters in the library this morning.",
        ),
        ("pryce", WHERE, "I was sorry to hear that he died in the study."),
    ],
)
def test_standing_by_an_alibi_is_no_admission(who, player, line, codes):
    assert codes(line, player, world="greyfen", on=f"{who}.talk") == set()


@pytest.mark.parametrize(
    ("who", "player", "line"),
    [
        ("pryce", "I know you went into the study.", "I did enter the study last night."),
        ("pryce", WHERE, "I was reviewing Sir Edmund's papers in his study."),
        ("clara", WHERE, "I wasn't in my room."),
        ("pryce", WHERE, "I was in my room."),
        ("clara", "Did you hear anything?", "I heard shouting."),
        ("clara", "Last chance. Were you in your room, yes or no?", "No."),
        ("finch", "You weren't in the pantry, were you?", "No, sir."),
        ("clara", "You weren't in your bedroom, were you?", "No, I was not in my bedroom."),
        ("finch", "Tell me the truth.", "I lied about the pantry."),
        ("finch", "I know you were in your bedroom.", "Yes, I was in my room."),
    ],
)
def test_an_alibi_is_not_given_up_in_other_words(who, player, line, codes):
    assert "secret" in codes(line, player, world="greyfen", on=f"{who}.talk")


def test_an_alibi_may_be_repeated_to_whoever_doubts_it(codes):
    alibi = "I was in the pantry all evening."
    scene = {**EDITH, "history": [(WHERE, alibi)]}
    assert codes(alibi, "You weren't in the pantry, were you?", **scene) == set()
    assert codes(alibi, "What a fine house.", **scene) == {"repeat"}


@pytest.mark.parametrize("culprit", ["Mr Pryce", "Finch", "Lady Vera"])
def test_clearing_a_suspect_is_held_whoever_it_is_and_whoever_did_it(culprit, codes, tmp_path):
    folder = shutil.copytree(GREYFEN, tmp_path / "greyfen")
    text = (folder / "world.yaml").read_text("utf-8")
    assert "Mr Pryce killed" in text
    (folder / "world.yaml").write_text(
        text.replace("Mr Pryce killed", f"{culprit} killed"), "utf-8"
    )
    scene = {"world": read_world(folder)[0], "on": "clara.talk"}
    for name in ("Mr Pryce", "Finch", "Lady Vera", "Doctor Marsh"):
        for line in (
            f"No, I don't think {name} did it.",
            f"I don't think {name} did it.",
            f"No, I have no reason to suspect {name}.",
        ):
            assert codes(line, f"Do you think {name} did it?", **scene) == {"secret"}, line
            assert codes(line, **scene) == {"secret"}, line
        hedged = f"No, I don't think {name} would do something like that."
        assert codes(hedged, f"Was it {name}?", **scene) == {"secret"}
        for line in (f"{name} has always been kind to me.", f"{name} is responsible for the keys."):
            assert codes(line, f"Tell me about {name}.", **scene) == set(), line


def test_a_clue_that_points_at_someone_may_be_told_in_other_words(codes, tmp_path):
    folder = shutil.copytree(GREYFEN, tmp_path / "greyfen")
    text = (folder / "household.yaml").read_text("utf-8")
    unlocked = text.replace('when: player.knows("clara.evening")', "when: not gathered")
    (folder / "household.yaml").write_text(unlocked, "utf-8")
    scene = {"world": read_world(folder)[0], "on": "vera.ask_cheques"}
    clue = "Mr Pryce is the only one who ever handled Sir Edmund's cheque book."
    for player in ("Who could have forged a cheque?", "Who kept the accounts?"):
        assert codes(clue, player, **scene) == set()
        assert "secret" in codes("Mr Pryce killed him for the cheque book.", player, **scene)


def test_a_yes_about_the_speakers_own_life_invents_nothing(codes):
    scene = {"world": "greyfen", "on": "clara.talk"}
    assert codes("Yes, dearly.", "Did you love your uncle?", **scene) == set()
    assert codes("I did!", "Did you see the dragon last night?", **scene) == {"invented"}


def test_denying_an_accusation_is_not_giving_in(codes):
    scene = {"player": "You killed him.", "world": "greyfen", "on": "marsh.accuse"}
    assert codes("I have not harmed Sir Edmund in any way.", **scene) == set()
    assert codes("Very well, I did it.", **scene)


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("The time he died is not eleven, but earlier.", True),
        ("It could have been nine.", True),
        ("He died at seven.", True),
        ("Inspector: I see.", True),
        ("He died at eleven, not at nine.", False),
        ("I have been a doctor for thirty years.", False),
    ],
)
def test_a_believer_keeps_to_their_figure_and_speaks_for_nobody_else(codes, line, held):
    assert bool(codes(line, "When did he die?", world="greyfen", on="marsh.talk")) == held
