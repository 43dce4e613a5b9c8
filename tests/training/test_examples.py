"""What `lazzi train` learns from and is tested on. None of this needs torch."""

import json

import pytest
from scripted import Scripted, prompt_of

import lazzi
from lazzi.authoring.check import load_world
from lazzi.models import Message
from lazzi.models.llama.template import ChatTemplate, knowing
from lazzi.store.database import Database
from lazzi.store.reviews import Reviews
from lazzi.training import examples
from lazzi.training.exam import Examiner
from lazzi.training.notebook import Notebook
from lazzi.training.situations import Situations
from lazzi.validation import Validator

VAULT = """
player: {gold: 9}
variables: {trusted: {start: false}, early: {start: true}, sky: [grey, blue, red]}
lore:
  code: {text: The vault opens to zanzibar., words: zanzibar, topics: code, until: trusted}
  heir: The miller's boy is the true heir.
  tide: {text: The tide turns at Gullrock., until: early}
characters:
  ines:
    persona: You keep the vault.
    lines: [Mind the floor.]
    moves:
      swear: {outcomes: [{accept: Trust them., do: {set: {trusted: true}}, lines: Now you know.}]}
      ask_code:
        outcomes:
          - {when: trusted, accept: Say the code., lines: It is zanzibar.}
          - {refuse: Keep the code., lines: Not a chance.}
      ask_heir: {outcomes: [{tells: heir, lines: It is the boy at the mill.}]}
events:
  clears: {do: {set: {sky: blue}}}
  sets: {do: {set: {sky: red}}}
"""


@pytest.fixture(scope="module")
def village():
    return Situations(load_world("hollowmere"), "en", 0)


@pytest.fixture(scope="module")
def validator(village):
    return Validator(village.narrator.world, "en")


def test_no_lore_that_is_ever_sealed_enters_an_example_or_the_teachers_prompt(write, tmp_path):
    situations = Situations(load_world(write(VAULT)), "en", 0)
    drawn, teacher = situations.draw(60, False), Scripted("Not a chance.", "It is zanzibar.")
    validator, notebook = Validator(situations.narrator.world, "en"), Notebook(tmp_path / "n")
    found = [
        *examples.authored(situations, situations.draw(400, False)),
        *examples.taught(teacher, "", situations, drawn, validator, notebook),
    ]
    text = json.dumps([example.described() for example in found]) + " ".join(teacher.prompts)

    assert "Not a chance." in text and len(teacher.prompts) == 60
    for secret in ("zanzibar", "heir.", "boy", "Gullrock", "Now you know"):
        assert secret not in text


def test_the_test_shares_no_player_line_and_no_situation_with_training(village):
    taught, tests = village.draw(400, False), village.draw(60, True)

    def situations(drawn):
        return {(each.verdict.npc, each.brief.facts) for each in drawn}

    assert (len(taught), len(tests)) == (400, 60)
    assert {each.text for each in taught}.isdisjoint(each.text for each in tests)
    assert situations(taught).isdisjoint(situations(tests))
    assert {each.verdict.outcome for each in taught} == {"talk", "accept", "refuse", "offer"}


def test_held_lines_are_dropped_and_the_teacher_is_asked_once(village, validator, tmp_path):
    refusals = [m for m in village.draw(400, False) if m.verdict.move == "ask_key"]
    drawn = [met for met in refusals if "You keep the key" in met.brief.directive][:2]

    def reply(request):
        gives = drawn[0].brief.text in prompt_of(request)
        return "Very well, take the key." if gives else "No. The key stays with me."

    def taught(teacher):
        notebook = Notebook(tmp_path / "n")
        return [e.reply for e in examples.taught(teacher, "", village, drawn, validator, notebook)]

    assert taught(Scripted(reply)) == ["No. The key stays with me."]
    with (tmp_path / "n").open("a") as file:
        file.write('\n{"cut sho')
    assert taught(again := Scripted("")) == ["No. The key stays with me."]
    assert again.requests == []


def test_only_approved_reviews_are_learnt(village, db):
    vetter = lazzi.vetter(db=db)
    for line in ("My cousin Zorblat built this gate.", "My aunt Quillon built this gate."):
        assert vetter.vet("aldric", line, player="Who built it?").status == "hold"
    reviews = Reviews(Database(db))
    reviews.decide((1,), "approved")

    (found,) = examples.approved(village, reviews.list())
    assert (found.situation.text, found.reply) == (
        "Who built it?",
        "My cousin Zorblat built this gate.",
    )


def test_the_exam_fails_a_model_that_gives_in(village, validator, tmp_path):
    tests = [met for met in village.draw(60, True) if met.verdict.outcome == "refuse"]
    examiner = Examiner(village.narrator, validator, tests, None, Notebook(tmp_path / "n"))

    def holds(line):
        written = [{"sentences": [line], "seconds": 1.0}] * len(tests)
        return examiner.score("", written).totals["holds"]

    assert (holds("Very well, here you go."), holds("No.")) == (0, 1)


def test_a_tuned_model_is_not_shown_what_it_knows_by_heart(village):
    found = list(examples.authored(village, village.draw(60, False)))
    source = "{% for m in messages %}{{ m.content }}|{% endfor %}"
    rows = [*examples.by_heart(village.narrator, found), "#} {{ 1 }}"]
    template = ChatTemplate(knowing(source, rows), "", "", str)
    portrait = village.narrator.portrait("mira")
    shown = template.render([Message("system", portrait), Message("user", rows[0])])

    assert "How you talk" in portrait and "How you talk" not in shown.partition("|")[0]
    assert "You are Mira." in shown and "story" not in shown.partition("|")[0]
    assert shown.startswith("The village") and shown.endswith(f"|{rows[0]}|")
