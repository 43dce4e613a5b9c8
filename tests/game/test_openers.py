import time
import uuid

import pytest
from scripted import STALL, Scripted
from servers import MockServer, text_of

from lazzi.errors import CommandError
from lazzi.game.bake import bake
from lazzi.narration.speech import speech_for
from lazzi.narration.subjects import Subjects

GATE = """
    %s
    items: {key: key}
    variables: {paid: {start: false, hidden: true}}
    events: {pay: {do: {set: {paid: true}}}}
    characters:
      ann:
        persona: A guard.
        holds: key
        moves:
          ask_key:
            outcomes:
              - {when: paid, accept: Hand it over., do: {give: key}}
              - refuse: Keep the key.
"""
REFUSALS = [
    "You can't have the key.",
    "Fine, it's yours.",
    "No, I refuse.",
    "The night is long.",
    "I will not give it to you.",
]


def rehearsing():
    lines = iter(REFUSALS * 100)

    def idle(request):
        return next(lines) if "Keep the key" in request.messages[-1].content else "Good evening."

    return Scripted(" My feet ache tonight.", idle=idle)


def test_an_opener_carries_the_verdict_is_continued_and_does_not_repeat(start, write):
    model = rehearsing()
    game = start(write(GATE % ""), model=model)
    assert game.troupe.idle.settle(30)
    game.pause()
    replies = [list(game.turn("ann", "ask_key", f"Plea {n}.").sentences()) for n in range(5)]
    openers = [reply[0] for reply in replies if reply[0].source == "rehearsed"]

    assert sorted(openers) == sorted(REFUSALS[::2])
    assert replies[0] == [openers[0], "My feet ache tonight."]
    assert model.turns[0].begun == openers[0]
    assert "Plea 0." in model.turns[0].messages[-1].content


def test_an_opener_is_not_used_for_another_verdict_or_as_filler(start, write):
    game = start(write(GATE % ""), model=rehearsing())
    assert game.troupe.idle.settle(30)
    game.pause()
    game.event("pay")

    def first(*turn):
        return next(game.turn("ann", *turn).sentences()).source

    assert first("talk", "Why is the sky so dark?") != "rehearsed"  # "Good evening" is no answer.
    assert first("talk", "Hello!") == "rehearsed"
    assert first("ask_key") != "rehearsed"


CHATS = {
    "about Captain Vale": "Captain Vale frightens me.",
    "about the weather": "This rain soaks right through me.",
    "much rest you get": "No, I never sleep.",
    "about key": "It is heavy and cold.",
    "[Agree. You once": "Of course, go ahead.",
    "[Refuse. You once": "No, I refuse.",
    "food and drink": "The key opens the north gate.",
}


def chatting(start, write, settings=""):
    def idle(request):
        asked = request.messages[-1].content
        return next((line for cue, line in CHATS.items() if cue in asked), "Hm.")

    world = GATE % f"setting: The key is the pride of Captain Vale.\n    {settings}"
    game = start(write(world), model=Scripted(" My feet ache tonight.", idle=idle))
    assert game.troupe.idle.settle(30)
    game.pause()

    def opener(*turn):
        first, *_ = game.turn("ann", *turn).sentences()
        return first if first.source == "rehearsed" else None

    return game, opener


def test_plain_talk_opens_on_what_was_spoken_of_or_not_at_all(start, write):
    _, opener = chatting(start, write)

    assert opener("talk", "Will this rain ever end?") == CHATS["about the weather"]
    assert opener("talk", "Where does the captain drill?") == CHATS["about Captain Vale"]
    assert opener("talk", "When was the bridge built?") is None
    # "No" would answer some other question, and "It" could be anything.
    assert opener("talk", "Don't you need sleep?") is None
    assert opener("talk", "Tell me about the key.") is None
    assert opener("talk", "Are you hungry?") is None  # The model's answer was on something else.


def test_a_long_talk_is_opened_only_on_a_bare_topic(start, write):
    _, opener = chatting(start, write, "replies: long")

    assert opener("talk", "Will this rain ever end?") is None
    assert opener("talk", "Where does the captain drill?") is None
    assert opener("talk", "Tell me about the captain.") == CHATS["about Captain Vale"]


def test_a_plain_no_stands_in_for_a_missing_opener_but_a_plain_yes_does_not(start, write):
    game, opener = chatting(start, write)
    assert opener("ask_key") == "No, I refuse."

    game.event("pay")
    assert opener("ask_key") is None


def test_no_idle_work_is_done_when_paused_turned_off_or_paid_for(start, write):
    paused, off = rehearsing(), rehearsing()
    game = start(write(GATE % ""), model=paused)
    game.pause()
    start(write(GATE % "openers: false"), model=off)
    with MockServer() as server:
        paid = start(write(GATE % ""), model=server.url)
        paid.approach("ann")
        paid.draft("ann", "ask_key", "Plea")
        time.sleep(1)
        assert (
            len(paused.requests) == len(off.requests) == 1
        )  # The first prompt, read at the start.
        assert server.chats == []

    game.resume()
    assert game.troupe.idle.settle(30)
    assert len(paused.requests) > 1


def test_baked_openers_are_there_for_the_next_game_and_checked_again(start, write):
    world = write(GATE % "")
    with MockServer("No, I refuse. Go away.") as server:
        served = {"model": server.url, "model_name": uuid.uuid4().hex}
        assert bake(start(world, **served), 1).ready
        first = next(start(world, **served).turn("ann", "ask_key").sentences())
        strict = start(world, **served, content_hook=lambda line: "rude" * ("refuse" in line))

        assert (first, first.source) == ("No, I refuse.", "rehearsed")
        assert "refuse" not in strict.turn("ann", "ask_key").text()


def test_only_checked_sentences_are_voiced_each_in_its_characters_voice(start, write):
    world = write(GATE % "" + "        voice: sage\n")
    with MockServer("Not tonight. Fine, it's yours.") as server:
        turn = start(world, model=server.url, voice=server.url).turn("ann", "ask_key")
        clips = [text_of(wav) for _, wav in turn.audio()]

    assert clips == list(turn.sentences()) == [each["input"] for each in server.spoken]
    assert "yours" not in str(clips)
    assert {each["voice"] for each in server.spoken} == {"sage"}


def test_a_draft_is_the_whole_line_before_its_last_word_is_typed_but_never_a_secret(start, write):
    model = rehearsing()
    game = start(write(GATE % "lore: {word: {text: It is weather., words: weather}}"), model=model)
    game.pause()
    game.draft("ann", text="Do you like this weath")
    assert not any("weather" in prompt for prompt in model.prompts)

    game.draft("ann", text="Who made you a gua")
    drafted = model.warmed[-1]
    game.turn("ann", text="Who made you a guard?").text()
    assert drafted.messages == model.turns[-1].messages


@pytest.mark.parametrize(
    ("drafts", "replies", "expected"),
    [
        (True, ["Since the spring."], "Since the spring."),
        (True, ["Since the" + STALL, " Years."], "The old mill is dear to me. Years."),
        (False, [" Years."], "The old mill is dear to me. Years."),
    ],
    ids=["written", "late", "undrafted"],
)
def test_an_opener_on_the_mere_subject_gives_way_to_a_draft_that_is_ready(
    start, write, drafts, replies, expected
):
    world = "places: {mill: {name: old mill}}\ncharacters: {ann: {persona: You run the old mill.}}"
    model = Scripted(*replies, idle="The old mill is dear to me.")
    game, text = start(write(world), model=model), "How long have you had the old mill?"
    assert game.troupe.idle.settle(30)
    game.pause()
    if drafts:
        game.draft("ann", text=text)
        assert model.warmed[-1].begun == ""

    assert game.turn("ann", text=text).text() == expected


def test_a_draft_that_is_held_is_one_of_the_turns_two_tries(start, write):
    world = "places: {mill: {name: old mill}}\ncharacters: {ann: {persona: You run the old mill.}}"
    model = Scripted(" Ask Lord Velmont of Karth.", idle="The old mill is dear to me.")
    game, text = start(write(world), model=model), "How long have you had the old mill?"
    assert game.troupe.idle.settle(30)
    game.pause()
    game.draft("ann", text=text)

    assert game.turn("ann", text=text).text().startswith("The old mill is dear to me.")
    assert len(model.turns) == 2


def test_the_model_foresees_the_last_word_from_its_first_letter(start, write):
    class Foreseeing(Scripted):
        def foreseen(self, lane, typed):
            read = any((each.lane, each.typed) == (lane, typed) for each in self.warmed)
            return {"general": 0.9, "guard": 0.02, "fool": 0.05} if read else {}

    model = Foreseeing("Nobody.", idle="Hm.")
    game = start(write(GATE % ""), model=model)
    game.pause()
    game.draft("ann", text="Who made you a ")
    game.draft("ann", text="Who made you a g")
    drafted = model.warmed[-1]
    game.turn("ann", text="Who made you a general?").text()

    assert drafted.messages == model.turns[-1].messages
    assert drafted.write_ahead and not drafted.typed


def test_a_bark_at_a_revelation_is_not_rehearsed_before_it(start, write):
    world = """
        characters:
          ann:
            barks:
              hello: {on: approach, talk: Ask them to wipe their boots.}
              gasp: {on: bob.press, talk: You are shocked that he was at the racecourse.}
          bob:
            lies: {alibi: {says: I was in the pantry., truth: I was at the racecourse.}}
            moves: {press: {outcomes: [{tells: alibi}]}}
    """
    model = Scripted("Hm.", idle="Good evening.")
    game = start(write(world), model=model)
    assert game.troupe.idle.settle(30)

    assert any("boots" in prompt for prompt in model.prompts)
    assert not any("racecourse" in prompt for prompt in model.prompts)


def test_subjects_that_are_not_lines_are_refused_with_their_place(tmp_path, monkeypatch):
    (tmp_path / "de").mkdir()
    (tmp_path / "de" / "subjects.yaml").write_text(
        "subjects:\n  news:\n    - Sag mal: was gibt es?"
    )
    monkeypatch.setenv("LAZZI_LANGUAGES", str(tmp_path))

    with pytest.raises(CommandError, match=r"subjects\.news\.0"):
        Subjects("de", speech_for("en"), wanted=True)
