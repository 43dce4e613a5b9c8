import inspect
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazzi import CommandError
from lazzi.authoring.check import load_world
from lazzi.rules.decide import decide, legal_moves, preview
from lazzi.rules.dice import roll_die
from lazzi.rules.effects import fire
from lazzi.rules.state import State
from lazzi.world.model import Assign, Outcome

WORLD = load_world("hollowmere")
OPENING = State.start(WORLD)
OWNERS = ("player", *WORLD.characters)


def given_that(**values) -> State:
    return OPENING.after([Assign(key.replace("__", "."), v) for key, v in values.items()])


def test_decide_cannot_be_handed_words():
    assert list(inspect.signature(decide).parameters) == ["world", "state", "npc", "move", "seed"]


def test_the_key_is_refused_until_the_favour_and_given_once():
    ready = OPENING.after(fire(WORLD, OPENING, "favor_done"))
    granted = decide(WORLD, ready, "aldric", "ask_key", 0)
    after = ready.after(granted.changes)

    assert decide(WORLD, OPENING, "aldric", "ask_key", 0).outcome == "refuse"
    assert granted.outcome == "accept"
    assert [after.count(owner, "quest_key_obsidian") for owner in ("player", "aldric")] == [1, 0]
    assert decide(WORLD, after, "aldric", "ask_key", 0).outcome == "refuse"


def test_greed_beats_duty_only_once_the_risk_falls():
    watched = decide(WORLD, OPENING, "aldric", "bribe", 0)

    assert (watched.outcome, watched.changes) == ("refuse", ())
    assert "later" in watched.wording.intent.get("en")
    assert "risk = 90" in watched.explain()
    assert decide(WORLD, given_that(risk=20), "aldric", "bribe", 0).outcome == "accept"
    assert (
        decide(WORLD, given_that(risk=20, player__has__gold=9), "aldric", "bribe", 0).changes == ()
    )


@pytest.mark.parametrize(
    ("values", "rule"),
    [
        ({"player__has__gold": 5}, "sold"),
        ({"player__has__gold": 4}, "cannot_pay"),
        ({"player__has__gold": 4, "mira__has__rope": 0}, "sold_out"),
        ({"player__var__reputation": -8}, "unwelcome"),
    ],
)
def test_trade_weighs_standing_then_stock_then_price(values, rule):
    verdict = decide(WORLD, given_that(**values), "mira", "buy_rope", 0)

    assert verdict.rule == f"mira.buy_rope.{rule}"
    assert bool(verdict.changes) == (rule == "sold")


def test_moves_and_events_drive_the_state_machine():
    verdicts = (decide(WORLD, OPENING, "aldric", "attack", seed) for seed in range(50))
    fighting = OPENING.after(next(v for v in verdicts if v.outcome == "refuse").changes)

    assert fighting.get("aldric.state") == "combat"
    with pytest.raises(CommandError, match="not open now"):
        decide(WORLD, fighting, "aldric", "sneak", 0)
    assert fighting.after(fire(WORLD, fighting, "dawn")).get("aldric.state") == "blocking"


def test_a_preview_refuses_for_real_and_never_shows_a_roll():
    assert preview(WORLD, OPENING, "aldric", "ask_key").outcome is Outcome.REFUSE
    dare = preview(WORLD, OPENING, "aldric", "attack")
    assert (dare.outcome, dare.roll, dare.changes) == (Outcome.OFFER, None, ())


def test_dice_are_even_and_fixed_for_good():
    counts = Counter(roll_die(7, "a", "b", attempt, 20) for attempt in range(20_000))

    assert sorted(counts) == list(range(1, 21))
    assert all(880 < count < 1120 for count in counts.values())
    # Saves depend on these very numbers.
    assert [roll_die(1, "a", "b", attempt, 20) for attempt in range(5)] == [16, 5, 14, 18, 17]


@given(st.integers(), st.lists(st.integers(0, 1000), max_size=40))
def test_any_play_keeps_ranges_and_copies_nothing(seed, picks):
    state = OPENING
    for pick in picks:
        moves = [(npc, m.id) for npc in WORLD.characters for m in legal_moves(WORLD, state, npc)]
        npc, move = moves[pick % len(moves)]
        verdict = decide(WORLD, state, npc, move, seed)
        assert verdict == decide(WORLD, state, npc, move, seed)
        assert move != "talk" or verdict.changes == ()
        state = state.after(verdict.changes)

    assert all(slot.allows(state.get(key)) for key, slot in WORLD.slots.items())
    for thing, total in (("gold", 20), ("quest_key_obsidian", 1), ("rope", 8)):
        counts = [state.count(owner, thing) for owner in OWNERS]
        assert (sum(counts), min(counts) >= 0) == (total, True)
