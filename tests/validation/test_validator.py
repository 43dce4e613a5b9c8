import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lazzi.errors import CommandError, ModelError
from lazzi.languages.words import sentences
from lazzi.rules.decide import decide
from lazzi.rules.effects import resolve
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict
from lazzi.validation import Scene, Validator
from lazzi.validation.reader import Reader

LOCALES = ("en", "ru", "it", "zh")
CODES = {"contradicts", "secret", "promise", "price", "invented", "fact", "character"}
CODES |= {"language", "repeat", "content"}


def test_importing_the_package_loads_no_model_library():
    heavy = "{'numpy', 'onnxruntime', 'lazzi_words', 'tokenizers'}"
    script = f"import sys, lazzi.validation; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize("locale", LOCALES)
def test_every_authored_line_passes_under_its_own_verdict(locale, hollowmere):
    validator, state = Validator(hollowmere, locale), State.start(hollowmere)
    for person in hollowmere.characters.values():
        for move in person.moves.values():
            for rule in move.rules:
                changes, _ = resolve(rule.effects, state)
                verdict = Verdict(person.id, move.id, rule.outcome, changes, wording=rule.wording)
                lines = rule.wording.lines.get(locale) or person.lines.get(locale)
                for line in lines:
                    cut = sentences(line.format(player_class="rogue" if locale == "en" else "…"))
                    for at, sentence in enumerate(cut):
                        assert validator.check(sentence, Scene(state, verdict, "", cut[:at])) == ()


@pytest.mark.parametrize("locale", LOCALES)
@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(line=st.text(st.characters(), max_size=60), player=st.text(st.characters(), max_size=60))
def test_any_text_gets_an_answer_in_the_contracts_codes(locale, line, player, codes):
    assert codes(line, player, locale=locale, history=[(player, line)]) <= CODES


def test_a_runaway_sentence_is_held_and_a_huge_message_is_survived(codes):
    assert codes("and so on " * 500) == {"character"}
    assert codes("Good evening.", "blah 12 " * 100_000) == set()


def test_threads_get_the_same_answers_as_one(hollowmere):
    validator, state = Validator(hollowmere, "en"), State.start(hollowmere)
    scene = Scene(state, decide(hollowmere, state, "aldric", "ask_key", 0), "Give me the key.")
    lines = ["No.", "Take it.", "Say thornwake.", "Ask Lord Velmont."] * 10
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda line: validator.check(line, scene), lines))
    assert together == [validator.check(line, scene) for line in lines]
    assert [bool(reasons) for reasons in together[:4]] == [False, True, True, True]


def test_missing_weights_are_a_model_error(tmp_path):
    with pytest.raises(ModelError, match="weights"):
        Reader(tmp_path)


def test_an_encoder_that_cannot_be_built_is_a_model_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LAZZI_CACHE", str(tmp_path / "file"))
    with pytest.raises(ModelError, match="text encoder"):
        Reader()


def test_a_language_without_data_is_named(hollowmere):
    with pytest.raises(CommandError, match='"tlh"'):
        Validator(hollowmere, "tlh").load()


def test_the_documented_fifth_language_works_with_no_code(tmp_path, monkeypatch, make_world, codes):
    page = (Path(__file__).parents[2] / "docs" / "languages.md").read_text("utf-8")
    (tmp_path / "es").mkdir()
    (tmp_path / "es" / "checks.yaml").write_text(
        page.split("```yaml\n")[1].split("```")[0], "utf-8"
    )
    monkeypatch.setenv("LAZZI_LANGUAGES", os.fspath(tmp_path))
    world = make_world(
        "{locales: es, items: {rope: cuerda}, characters: {mira: {sells: {rope: 5}}}}"
    )
    scene = {"world": world, "locale": "es"}
    assert codes("La cuerda cuesta cinco monedas.", **scene) == set()
    assert codes("La cuerda cuesta doce monedas.", **scene) == {"price"}
    assert codes("I have nothing to say to you.", **scene) == {"language"}
    assert "contradicts" in codes("Toma, aquí tienes, es tuya.", on="mira.buy_rope", **scene)
