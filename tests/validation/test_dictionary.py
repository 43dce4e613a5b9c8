"""The word lists that the build packs, against wordfreq's own."""

from importlib.resources import files

import pytest
import wordfreq

from lazzi.validation.dictionary import frequencies, words_of


@pytest.mark.parametrize(("language", "size"), [("en", "best"), ("ru", "small"), ("hu", "best")])
def test_every_word_down_to_the_rarest_kept_has_wordfreqs_frequency(language, size):
    expected = {}
    buckets = wordfreq.read_cBpack(wordfreq.available_languages(size)[language])
    for index, bucket in enumerate(buckets[:721]):
        for word in bucket:
            expected.setdefault(word.replace("ё", "е"), 9 - index / 100)

    packed = words_of(language, *["common", "rare"][: 1 + (size == "best")])
    assert len(packed) == len(expected)
    assert {word: packed.get(word, 0) for word in expected} == expected
    assert "qzxv" not in packed
    assert size == "best" or frequencies(language) == expected


def test_an_unknown_language_has_no_words():
    assert not frequencies("tlh")


def test_the_lists_keep_their_credit():
    notice = (files("lazzi_words") / "NOTICE.txt").read_text("utf-8")

    assert all(name in notice for name in ("Robyn Speer", "SUBTLEX", "Attribution-ShareAlike"))
