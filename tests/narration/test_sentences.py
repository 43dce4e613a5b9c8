import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazzi.narration.sentences import Cutter, cut, plain, unwrap
from lazzi.narration.speech import speech_for

SHORT = speech_for("en").abbreviations


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ask Mr. Vane.", "He knows."],
        ["It is 3.5 miles.", "Go!", "Now?"],
        ["That makes 3.", "5 is too many."],
        ["Well... maybe not.", "No…", "Never."],
        ['He said "go."', "So I went."],
        ["J. Vane sent it.", "So did I.", "Yes."],
        ["Нет.", "Ключ останется у меня."],
    ],
)
def test_spaced_text_is_cut_at_the_ends_of_sentences(sentences):
    assert cut(" ".join(sentences), SHORT) == sentences


def test_chinese_is_cut_at_once_unless_a_quote_is_open():
    cutter = Cutter(())

    assert cutter.feed("不行。") == ["不行。"]
    assert cutter.feed("他说：“走。") == []
    assert cutter.feed("”好吗？") == ["他说：“走。”", "好吗？"]


@pytest.mark.parametrize(
    ("tokens", "at_once"),
    [
        (["Go", " home", "."], ["Go home."]),
        (["Why", "?"], ["Why?"]),
        (["Ask", " Mr", "."], []),
        (["It", " is", " 3", "."], []),
        (["At", " six", " a", "."], []),
        (["Well", "..."], []),
        (["He", " said", " '", "go", "."], []),
        (["*", "nods", "."], []),
    ],
)
def test_whole_tokens_end_a_sentence_without_waiting_for_the_next(tokens, at_once):
    cutter = Cutter(SHORT, eager=True)
    assert [sentence for token in tokens for sentence in cutter.feed(token)] == at_once
    assert [*at_once, *cutter.finish()] == cut("".join(tokens), SHORT)


def test_more_dots_after_an_eager_cut_do_not_begin_the_next_sentence():
    cutter = Cutter(SHORT, eager=True)
    tokens = ["Well", ".", "..", " maybe", " not", "."]
    assert [sentence for token in tokens for sentence in cutter.feed(token)] == [
        "Well.",
        "maybe not.",
    ]


def test_a_reply_cut_off_in_mid_thought_keeps_only_whole_sentences():
    cutter = Cutter(())
    assert cutter.feed("No. You may have") == ["No."]
    assert cutter.finish(truncated=True) == []


@given(st.lists(st.sampled_from(["Mr", "a", "B", "3", ".", "...", " ", "!", "\n", '"', "я"])))
def test_how_a_stream_is_split_changes_nothing(pieces):
    cutter = Cutter(SHORT)
    streamed = [sentence for piece in pieces for sentence in cutter.feed(piece)] + cutter.finish()

    assert streamed == cut("".join(pieces), SHORT)


def test_terminal_codes_names_and_quotes_are_taken_off():
    assert plain("a\x1b[2J\u202e b\n c") == "a[2J b c"
    assert unwrap('Ann: "Not today."', "ann") == "Not today."
    assert unwrap('Listen: say "please"', "Ann") == 'Listen: say "please"'


@pytest.mark.parametrize(
    "line", ["You are a fool.", "That will do.", "Is it far?", "And who are you?", "Hi, isn't it?"]
)
def test_the_mark_that_a_player_left_off_is_supplied(line):
    assert speech_for("en").finished(line[:-1]) == line
