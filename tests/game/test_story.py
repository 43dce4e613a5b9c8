"""Lies, clues, barks, scenes and what writers take for granted."""

import time

import pytest
from scripted import STALL, Scripted, prompt_of

import lazzi
from lazzi.authoring.lines import authored_lines
from lazzi.narration.speech import speech_for
from lazzi.narration.telling import covers

WORLD = """
    variables: {met: {start: false, hidden: true}, shown: {start: false, hidden: true}}
    lore:
      coat: The coat was found on Quarry Lane at nine.
      diary: {text: You keep a diary in the loft., known_by: ann}
      stain: There is ink on the rug.
    templates:
      servant:
        persona: You are a servant.
        barks:
          first: {on: approach, once: true, lines: "*bows* I am {self}."}
          again: {on: approach, cooldown: 2 turns, lines: "Visit {self.visits}."}
          bell: {on: bell, cooldown: 1 minute, lines: Coming!}
    characters:
      ann:
        like: servant
        persona: You are shy.
        emotion: nervous
        moves:
          ask_coat: {outcomes: [{tells: coat}]}
          gift:
            outcomes:
              - {once: true, accept: Agree., verbatim: true, lines: "Just once. [emotion=happy]"}
              - {when: self.times("gift") >= 2, refuse: No., lines: "Stop asking. [id=stop]"}
              - {refuse: No., emotion: sad, lines: Not again.}
        barks:
          gasp: {on: bob.press, lines: Oh!}
      bob:
        like: servant
        lies:
          alibi: {says: I was in the pantry., truth: I was at the racecourse., until: shown}
        moves:
          press: {outcomes: [{talk: Bristle., verbatim: true, lines: How dare you.}]}
      cy: {like: servant}
      di: {like: servant}
    scenes:
      hall: {cast: [ann, bob], when: met, answers: [{when: shown, who: bob}]}
    events:
      bell: {}
      meet: {do: {set: {met: true}}}
      search: {once: true, do: {learn: stain}}
"""


@pytest.fixture
def world(write):
    return write(WORLD)


def last_prompt(model):
    return prompt_of(model.turns[-1])


def test_the_model_sees_only_the_lie_until_it_breaks_and_again_after_undo(start, world):
    model = Scripted("Hm.")
    game = start(world, model=model)
    game.turn("bob", text="Were you at the races?").text()
    assert "pantry" in last_prompt(model)
    assert not any("racecourse" in prompt for prompt in model.prompts)

    game.set(vars={"shown": True})
    game.turn("bob", text="And now?").text()
    assert "racecourse" in last_prompt(model)

    game.undo()
    game.undo()
    game.turn("bob", text="And now?").text()
    assert "racecourse" not in last_prompt(model)


@pytest.mark.parametrize(
    ("reply", "supplied"),
    [
        ("They found the coat on Quarry Lane, at nine.", False),
        ("The coat was found on Quarry Lane at nine, though I did not see it.", False),
        ("The coat was found on Quarry Lane.", True),
        ("The coat was found at nine.", True),
        ("It was a cold night.", True),
    ],
)
def test_a_clue_that_the_model_leaves_out_is_supplied(start, world, reply, supplied):
    game = start(world, model=Scripted(reply))
    last = list(game.turn("ann", "ask_coat").sentences())[-1]

    assert (last == "The coat was found on Quarry Lane at nine.") is supplied
    assert (last.source == "authored") is supplied


def test_a_clue_is_sealed_until_told_and_the_journal_keeps_its_order(start, world):
    model = Scripted("Hm.")
    game = start(world, model=model, save="s")
    game.draft("ann", "ask_coat")
    game.turn("ann", text="What of the coat?").text()
    assert not any("Quarry" in prompt for prompt in model.prompts)

    game.event("search")
    game.turn("ann", "ask_coat").text()
    game.close()
    game = start(world, save="s")
    assert [entry.id for entry in game.state.journal] == ["stain", "coat"]
    game.undo()
    assert [entry.text for entry in game.state.journal] == ["There is ink on the rug."]


def test_once_counts_emotions_and_ids(start, world):
    model = Scripted("Take it, it is yours.")
    game = start(world, model=model)
    first = next(game.turn("ann", "gift").sentences())
    assert not model.turns
    second, third = (next(game.turn("ann", "gift").sentences()) for _ in range(2))

    assert [(s, s.emotion) for s in (first, second, third)] == [
        ("Just once.", "happy"),
        ("Not again.", "sad"),
        ("Stop asking.", "nervous"),
    ]
    assert third.line == "ann.stop"
    assert {first.line, second.line} <= {line["id"] for line in authored_lines(game.world)}


def test_an_edit_changes_no_line_id_and_gives_back_no_spent_outcome(start, write):
    with lazzi.open(write(WORLD), model="none", save="s") as game:
        game.turn("ann", "gift")
        before = next(game.turn("ann", "gift").sentences())
        game.undo()
    added = "- {when: met, refuse: No., lines: Hush.}\n              - {once: true"
    edited = start(write(WORLD.replace("- {once: true", added)), save="s")
    after = next(edited.turn("ann", "gift").sentences())

    assert (after, after.line) == ("Not again.", before.line)


def test_greetings_come_once_and_then_cool_down(start, world):
    game = start(world)

    def greeting():
        return [segment.written for turn in game.approach("cy") for segment in turn.segments()]

    assert [greeting() for _ in range(3)] == [["*bows*", "I am Cy."], ["Visit 2."], []]
    game.turn("cy")
    assert greeting() == []
    game.turn("cy")
    assert greeting() == ["Visit 5."]


def test_an_event_draws_three_barks_at_most_and_their_cooldown_survives_a_restart(
    start, world, monkeypatch
):
    def barkers(game, **options):
        return [turn.verdict.npc for turn in game.event("bell", **options).barks]

    with lazzi.open(world, model="none", save="s") as game:
        game.approach("di")
        assert barkers(game) == ["di", "ann", "bob"]
        game.undo()
        assert barkers(game, present=["bob"]) == ["bob"]
    game = start(world, save="s")
    assert barkers(game, present=["bob"]) == []
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert barkers(game, present=["bob"]) == ["bob"]


def test_a_player_cannot_make_a_bark(start, world):
    with pytest.raises(lazzi.CommandError, match="has no move"):
        start(world).turn("cy", "bell")


def test_the_rules_pick_who_answers_in_a_scene(start, world):
    game = start(world)
    with pytest.raises(lazzi.CommandError, match="not under way"):
        game.turn("hall")
    game.event("meet")

    def speaker(move="talk", text=""):
        return game.turn("hall", move, text).verdict.npc

    assert [speaker(), speaker(text="Bob, hello."), speaker(text="I saw Ann.")] == [
        "ann",
        "bob",
        "bob",
    ]
    assert [speaker("ask_coat"), speaker("bob.press"), speaker(text="Well, Ann?")] == [
        "ann",
        "bob",
        "ann",
    ]
    game.set(vars={"shown": True})
    assert speaker() == "bob"
    assert [option.id for option in game.moves("hall")][:2] == ["talk", "bob.press"]


def test_those_present_hear_the_words_and_none_of_the_speakers_secrets(start, world):
    model = Scripted("The kettle is on.", "Hm.")
    game = start(world, model=model)
    game.event("meet")
    game.turn("ann", text="Any tea?").text()
    assert "diary" in last_prompt(model)
    turn = game.turn("bob", "press", id="t")
    game.turn("bob", text="Well?").text()
    heard = last_prompt(model)
    roles = [message.role for message in model.turns[-1].messages]
    game.turn("cy", text="Well?").text()

    assert "Any tea?" in heard and "Ann say, 'The kettle is on.'" in heard
    assert "diary" not in heard and "kettle" not in last_prompt(model)
    assert roles == ["system", "user", "assistant", "user", "assistant", "user"][: len(roles)]
    assert [bark.text() for bark in turn.barks] == ["Oh!"]
    assert [bark.text() for bark in game.turn("bob", "press", id="t").barks] == ["Oh!"]


@pytest.mark.parametrize(
    ("reply", "segments"),
    [
        ("*shrugs* No. *yawns*", ["*shrugs*", "No.", "*yawns*"]),
        ("*hands you the obsidian key* No.", []),
        ("*whispers thornwake* No.", []),
    ],
)
def test_actions_are_segments_of_their_own_and_are_validated(start, reply, segments):
    turn = start(model=Scripted(reply)).turn("aldric", "ask_key", "Open up.")

    assert [s.written for s in turn.segments() if s.source == "model"] == segments
    assert turn.text() and "*" not in turn.text() and "shrugs" not in turn.text()


def test_a_template_gives_persona_and_its_faults_are_reported_once_where_written(start, write):
    game = start(write(WORLD))
    assert game.world.characters["ann"].persona.default == "You are a servant. You are shy."

    (found,) = lazzi.check(write(WORLD.replace("on: bell", "on: bel")))
    assert (found.code, found.fix) == ("LZ010", 'Did you mean "bell"?')
    assert "on: bel" in found.span.source


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("cy: {like: servant}", "cy: {like: servnat}", "LZ010"),
        ("persona: You are a servant.", "like: servant", "LZ013"),
        ("tells: coat", "tells: caot", "LZ010"),
        ("tells: coat", "tells: bob.alibi", "LZ013"),
        ("1 minute", "a while", "LZ014"),
        ("emotion=happy", "emotion=hapy", "LZ010"),
        ("Not again.", '"Again. [id=stop]"', "LZ004"),
        ('times("gift")', 'times("gfit")', "LZ010"),
        ("{self.visits}", "{self.vists}", "LZ010"),
        ("on: bob.press", "on: bob.pres", "LZ010"),
        (", lines: How dare you.", "", "LZ007"),
        ("truth: I was at the racecourse., ", "", "LZ007"),
        ("who: bob", "who: cy", "LZ010"),
        ("hall: {", "ann: {", "LZ004"),
        ("gasp: {", "gift: {", "LZ004"),
        ("persona: You are shy.", "tones: {sly: 2}", "LZ007"),
        ("until: shown}", "until: shown, words: Coming}", "LZ021"),
    ],
)
def test_a_slip_in_a_story_is_reported(write, old, new, code):
    assert old in WORLD
    assert {found.code for found in lazzi.check(write(WORLD.replace(old, new)))} == {code}


def test_a_character_does_not_parrot_another_in_the_scene(start, world):
    line = "The kettle has been on for an hour."
    game = start(world, model=Scripted(line, "Hm.", line, "I am busy."))
    game.event("meet")

    assert [game.turn(npc, text="Tea?").text() for npc in ("ann", "ann", "bob")][2] == "I am busy."


@pytest.mark.parametrize(
    ("locale", "fact", "reply"),
    [
        ("en", "It was me.", "What a cold night."),
        (
            "en",
            "Hobb took the brass key from the study desk.",
            "He took the brass key from the study desk.",
        ),
        (
            "ru",
            "Хобб вчера вечером унёс медный ключ из кабинета.",
            "Он вчера вечером унёс медный ключ из кабинета.",
        ),
        ("zh", "阿福昨晚从书房桌子抽屉拿走黄铜钥匙。", "他昨晚从书房桌子抽屉拿走黄铜钥匙。"),
    ],
)
def test_a_clue_is_untold_without_its_name_or_if_it_has_only_small_words(locale, fact, reply):
    told = [covers([said], fact, speech_for(locale), locale, ["阿福"]) for said in (fact, reply)]

    assert told == [True, False]


def test_say_fills_in_the_characters_lines_and_leaves_the_games_own_alone(start):
    game = start({"characters": {"ann": {"lines": ["Good day, {sir|madam} {player}."]}}})
    game.set(name="Jo", gender="female")

    assert game.say("ann", "talk").text() == "Good day, madam Jo."
    assert game.say("ann", "talk", lines=["Who is {player}?"]).text() == "Who is {player}?"


TIPS = """
    player: {gold: 5}
    templates:
      servant:
        moves:
          tip:
            hidden: true
            spoken: [Here is a coin for you., Let me give you a tip.]
            outcomes: [{accept: Thank them., do: {take: {gold: 1}}}]
    characters:
      ann: {like: servant}
      bob: {like: servant, barks: {hello: {on: approach, lines: "Cold, is it not?"}}}
    scenes: {hall: {cast: [ann, bob], answers: bob}}
"""


def test_a_move_offered_in_a_scene_goes_to_the_one_who_offered_it(start, write):
    game = start(write(TIPS))
    offer = game.turn("hall", text="Ann, here is a coin for you.")

    assert (offer.verdict.npc, offer.offered) == ("ann", True)
    assert game.turn("hall", offer.suggest).verdict.npc == "ann"


def test_a_yes_pays_only_for_the_offer_that_was_just_heard(start, write):
    def offered(**options):
        game = start(write(TIPS), **options)
        offer = game.turn("bob", text="Here is a coin for you.")
        assert offer.offered
        return game, offer

    def after_yes(game):
        game.turn("bob", text="Yes.")
        return game.state.player.gold

    plain, greeted, edited = offered()[0], offered()[0], offered(save="s")[0]
    unheard, offer = offered(model=Scripted(STALL))
    offer.cancel()
    offer.wait()
    greeted.approach("bob")
    edited.close()
    edited = start(write(TIPS.replace("gold: 1", "gold: 5")), save="s")

    assert [after_yes(game) for game in (plain, greeted, unheard, edited)] == [4, 5, 5, 5]


@pytest.mark.parametrize("reply", [None, "Hm."])
@pytest.mark.parametrize(
    ("line", "supplied"), [("Well, since you ask.", True), ("Quarry Lane, about nine.", False)]
)
def test_a_clue_follows_a_line_that_has_no_word_of_it(start, write, reply, line, supplied):
    world = write(WORLD.replace("{tells: coat}", f'{{tells: coat, lines: "{line}"}}'))
    said = start(world, model=Scripted(reply) if reply else "none").turn("ann", "ask_coat").text()

    assert said.endswith(line + " The coat was found on Quarry Lane at nine." * supplied)


def test_a_label_takes_placeholders_and_leaves_other_braces(start):
    move = {"label": "Thank {self} {warmly}", "outcomes": [{"talk": "Nod."}]}
    game = start({"characters": {"ann": {"moves": {"thank": move}}}})

    assert game.moves("ann")[1].label == "Thank Ann {warmly}"
