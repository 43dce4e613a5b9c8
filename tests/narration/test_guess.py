"""Finishing the word that a player is typing."""

import pytest

from lazzi.narration.guess import completed


@pytest.mark.parametrize(
    ("typed", "whole"),
    [("Who is Z", "Who is Zorvath"), ("who is zorv", "who is zorvath"), ("Z", "Zero")],
)
def test_a_capital_in_mid_sentence_is_taken_for_one_of_the_cast(typed, whole):
    assert completed(typed, "en", (), {"zero": 0.2}, {"zorvath"}) == whole
