"""What the rules make of a game master's proposals."""

import json
from collections import Counter

import hostile
import icepool
import pytest
from campaign_play import play

import lazzi
from lazzi.authoring.check import load_world
from lazzi.rules.campaign.dice import Die, chance, fnv1a
from lazzi.rules.campaign.dispose import dispose
from lazzi.rules.campaign.edits import EDITS, edit
from lazzi.rules.campaign.proposal import Proposal
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.state import State

STATS = {"hp": {"value": 4, "max": 20}, "mana": {"value": 2, "max": 10}, "energy": {"max": 10}}
MAGE = {"campaign": {}, "player": {"gold": 10, "stats": STATS | {"wits": 1}}}


class Table:
    def __init__(self, world="saltmarch"):
        self.world = load_world(world)
        self.state = State.start(self.world)

    @property
    def tale(self):
        return Tale(self.world, self.state)

    def ask(self, *wishes, **more):
        """Each wish is (type, name, amount) or a dict. Returns why any were refused or cut."""
        changes = [
            w if isinstance(w, dict) else dict(zip(("type", "name", "amount"), w, strict=False))
            for w in wishes
        ]
        proposal = Proposal.model_validate({"changes": changes, **more})
        ruling = dispose(self.world, self.state, 1, "talk", proposal)
        self.state, self.verdict = self.state.after(ruling.verdict.changes), ruling.verdict
        return [note.why for note in ruling.notes]

    def edit(self, do, **fields):
        self.state = self.state.after(edit(self.world, self.state, EDITS[do](**fields)))


@pytest.mark.parametrize("label", sorted({*hostile.LABELS} - {"hp", "HP", "mana", "energy"}))
def test_nothing_is_restored_under_another_label(label):
    table = Table(MAGE)
    for wish in (("stat", label, 5), ("gain", label, 1), {"type": label, "amount": 5}):
        assert table.ask(wish)
    table.ask({"type": "gain", "name": "charm bracelet", "boosts": label, "bonus": 1})

    assert [table.tale.stat(pool) for pool in STATS] == [4, 2, 0]
    assert table.tale.most("hp") == 20
    assert table.tale.gear("charm_bracelet").bonus == 0


@pytest.mark.parametrize(
    ("label", "stat"),
    [("Здоровье", "hp"), ("hit-points", "hp"), ("生命值", "hp"), ("мана", "mana"), ("MP", "mana")],
)
def test_a_loss_counts_under_any_label(label, stat):
    table = Table(MAGE)
    before = table.tale.stat(stat)

    assert table.ask(("stat", label, -1)) == []
    assert table.tale.stat(stat) == before - 1


@pytest.mark.parametrize(
    ("sent", "most"), [(22, 22), (2, 22), (999, 25), (11, 15), (-9, 15), (20, 20)]
)
def test_a_maximum_is_recognised_and_limited_and_health_rises_with_it(sent, most):
    table = Table(MAGE)
    table.ask(("stat", "max_hp", sent))
    assert table.tale.most("hp") == 20

    table.ask(("stat", "hp", 1), ("stat", "max_hp", sent))
    assert (table.tale.most("hp"), table.tale.stat("hp")) == (most, 5 + max(0, most - 20))


@pytest.mark.parametrize(
    ("blows", "taken"), [([1], 1), ([3], 2), ([1, 1, 1], 2), ([6], 3), ([99], 3)]
)
def test_armour_at_most_halves_damage(blows, taken):
    table = Table()
    table.edit(
        "correct", item={"name": "plate", "rarity": "legendary", "boosts": "armour", "bonus": 5}
    )
    table.ask(*(("stat", "hp", -blow) for blow in blows))

    assert table.tale.stat("hp") == 12 - taken


def test_a_trick_pays_once_a_scene_and_only_the_rules_end_one():
    table = Table()
    for _ in range(10):
        table.ask(("gold", "", 9), ("end_scene",))
    assert table.tale.gold == 12 + 15

    table.ask(("travel", "market"))
    assert table.ask(("gain", "gold coins", 100)) == ["budget"]
    assert table.tale.gold == 12 + 30


def test_nobody_spends_what_they_lack_or_pays_for_nothing():
    table = Table()

    assert table.ask(("gold", "", -50), ("gain", "horse")) == ["lacking", "unpaid"]
    assert table.ask(("lose", "diamond"), ("gold", "", 10)) == ["lacking", "unpaid"]
    assert table.ask(("gold", "", -5), ("gain", "rope")) == ["authored", "unpaid"]
    assert (table.tale.gold, table.tale.pack) == (12, {"knife": 1, "bread": 2})
    assert table.ask(("gold", "", -5), ("gain", "eel pie")) == []
    assert (table.tale.gold, table.tale.pack["eel_pie"]) == (7, 1)


def test_crafting_uses_things_up_and_a_bonus_has_a_ceiling():
    table = Table()
    spear = {"type": "craft", "name": "spear", "rarity": "legendary", "boosts": "might", "bonus": 9}

    assert table.ask(spear) == ["lacking"]
    for money in ("gold coins", "100 монет", "Five gold", "a hundred coins", "пять монет"):
        assert table.ask(spear | {"name": money, "uses": ["knife"]})[0] == "label"
    assert table.ask(spear | {"uses": ["the knife"]}) == ["bound", "bound"]
    assert table.tale.pack == {"bread": 2, "spear": 1}
    assert (table.tale.gear("spear").rarity, table.tale.bonus("might")) == ("uncommon", 3)
    with pytest.raises(lazzi.CommandError, match="at most 2"):
        table.edit("correct", item={"name": "spear", "bonus": 3})
    with pytest.raises(lazzi.CommandError, match="its author"):
        table.edit("correct", item={"name": "Tide Bell"})


def test_travel_follows_a_map_that_grows():
    table = Table()

    assert table.ask(("travel", "Wreck")) == ["no_road"]
    assert table.ask(("travel", "the market"), ("travel", "chapel")) == ["bound"]
    table.ask(("travel", "Часовню"))
    assert table.ask(("travel", "the deep old cistern")) == ["barred"]
    assert table.ask(("travel", "Belfry")) == []
    assert (table.tale.at, table.tale.exits) == ("belfry", ["chapel"])


def test_the_dead_stay_dead_wounds_persist_and_the_authored_are_spared():
    table = Table()
    table.ask(("meet", "Bram"), ("wound", "cut hand"))
    table.ask(("kill", "Bram"))

    assert table.ask(("meet", "old Bram"), ("kill", "Maud"), ("cure", "cut hand")) == [
        "no_rest",
        "authored",
        "dead",
    ]
    assert table.tale.bonus("wits") == 0
    assert table.ask(("rest",), ("cure", "the cut")) == []
    assert (table.tale.here, table.tale.wounds) == (["maud"], {})


def test_the_dice_are_fair_and_the_odds_are_icepools():
    assert fnv1a("hello") == 0x4F9F2CAB
    for rolls in ([Die.of(7, n) for n in range(20_000)], [Die.of(n, 0) for n in range(20_000)]):
        faces = [die.face() for die in rolls]
        # Chi-square at p = 0.001, for 19 degrees of freedom and for 399.
        assert sum((n - 1000) ** 2 / 1000 for n in Counter(faces).values()) < 43.8
        pairs = Counter(zip(faces[::2], faces[1::2], strict=True))
        assert len(pairs) == 400 and sum((n - 25) ** 2 / 25 for n in pairs.values()) < 492
    for bonus in range(-7, 11):
        for difficulty in range(1, 30):
            odds = (icepool.d20 + bonus).probability(">=", difficulty)
            assert chance(bonus, difficulty) == pytest.approx(float(odds))


def test_a_hostile_model_breaks_no_bound(start):
    """benchmarks/campaign_hostile.py plays ten thousand turns."""
    seen = play(lambda model: start("saltmarch", model=model, db=":memory:"), 400, seed=1)

    assert all(seen[kind] for kind in ("gold", "items", "healing", "travel", "roll", "dead"))


def test_the_referee_sees_a_loosened_bound(start):
    source = json.loads(load_world("saltmarch").source)
    source["campaign"]["bounds"] = {"gold": 16}

    with pytest.raises(AssertionError, match="gold"):
        play(lambda model: start(source, model=model, db=":memory:"), 400, seed=1)


@pytest.mark.parametrize("price", [("gold", "", -5), ("lose", "knife")])
@pytest.mark.parametrize(
    "ware",
    [
        ("travel", "Wreck"),
        ("cure", "plague"),
        ("stat", "vitality", 3),
        ("gain", ""),
        {"type": "gain", "held": True},
    ],
)
def test_nothing_is_paid_for_what_is_refused(price, ware):
    table = Table()

    assert table.ask(price, ware, ("rest",))[1:] == ["unpaid", "unpaid"]
    assert (table.tale.gold, table.tale.pack) == (12, {"knife": 1, "bread": 2})
    assert table.verdict.rule == "proposed"


def test_what_a_fallen_hero_does_not_get_is_logged():
    table = Table(MAGE)

    assert table.ask(("stat", "hp", -9), ("gain", "ruby"), ("travel", "Home")) == ["down", "down"]


def test_a_stat_is_not_taken_for_another_that_is_spelt_like_it():
    stats = {"hp": {"value": 9, "max": 9}, "hp2": {"value": 9, "max": 9}, "mana": STATS["mana"]}
    table = Table({"campaign": {}, "player": {"stats": stats | {"magic": 1}}})
    table.ask(("stat", "hp", -1), ("stat", "MP", -2))

    assert [table.tale.stat(name) for name in (*stats, "magic")] == [8, 9, 0, 1]


def test_an_authors_skills_above_the_cap_bar_neither_a_hero_nor_a_correction():
    player = {"stats": {"hp": STATS["hp"], "might": 14, "wits": 4}}
    table = Table({"campaign": {"callings": {"sage": {"skills": {"wits": 3}}}}, "player": player})
    with pytest.raises(lazzi.CommandError, match="cannot be 15"):
        table.edit("hero", skills={"might": 1})
    table.edit("hero", calling="sage", skills={"might": 0, "wits": 0})
    table.edit("correct", gold=3, stats={"might": 14, "wits": 7})

    assert (table.tale.gold, table.tale.stat("wits")) == (3, 7)
