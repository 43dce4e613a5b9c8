import pytest
from processes import parse, run
from prover.flaws import FLAWS, version

from lazzi.authoring.proving import prove_world
from lazzi.prover.search import Budget


def results(world, **budget):
    proof = prove_world(world, Budget(**{"most_states": 100_000, "seconds": 100} | budget))[0]
    return proof, {f.kind: f.result for f in proof.findings if f.result != "proved"}


@pytest.mark.parametrize("name", FLAWS)
def test_a_planted_flaw_is_caught_and_its_mended_twin_is_proved(name, write):
    assert results(write(version(name, True)))[1] == {FLAWS[name][0]: "counterexample"}
    assert results(write(version(name, False)))[0].result == "proved"


@pytest.mark.parametrize("name", ["buy low, sell high", "one bad roll ends the quest"])
def test_a_counterexample_is_a_scenario_that_fails_until_the_world_is_mended(name, write):
    world = write(version(name, True), "game/world.yaml")
    proved = run("prove", world.parent, "--json", "--out", world.parent / "found")
    failed = run("test", world.parent)
    write(version(name, False), "game/world.yaml")

    assert (proved.returncode, parse(proved.stdout)[-1]["result"]) == (1, "counterexample")
    assert (failed.returncode, run("test", world.parent).returncode) == (1, 0)


@pytest.mark.parametrize("world", ["hollowmere", "greyfen"])
def test_the_bundled_worlds_are_proved_and_can_be_finished(world):
    proof, _ = results(world)

    assert proof.result == "proved"
    assert "soft-lock" in [finding.kind for finding in proof.findings]


def quests(count, broken=None):
    def giver(n):
        done = {"set": {f"q{n}": "done"}, "give": {"gold": 5}, "by": "world"}
        moves = {
            "start": {"when": f"q{n} == new", "accept": "-", "do": {"set": {f"q{n}": "on"}}},
            "finish": {"when": f"q{n} == on", "accept": "-", "do": done},
            "quit": {
                "when": f"q{n} == on",
                "talk": "-",
                "do": {"set": {f"q{n}": "lost" if n == broken else "new"}},
            },
        }
        return {"moves": {name: {"outcomes": [outcome]} for name, outcome in moves.items()}}

    sell = {"outcomes": [{"accept": "-", "do": {"take": "pie", "give": {"gold": 1}}}]}
    return {
        "items": {"pie": None},
        "variables": {f"q{n}": ["new", "on", "done", "lost"] for n in range(count)},
        "characters": {f"c{n}": giver(n) for n in range(count)}
        | {"baker": {"holds": {"pie": 9}, "sells": {"pie": 12}, "moves": {"sell": sell}}},
        "lore": {"recipe": {"text": "Lard.", "until": "player.has('pie')"}},
        "endings": [{"when": " and ".join(f"q{n} == done" for n in range(count)), "say": "Done."}],
    }


def test_forty_quests_that_share_only_a_purse_are_proved_and_a_flaw_in_one_is_found():
    assert results(quests(40))[0].result == "proved"
    (found,) = [f for f in results(quests(40, broken=31))[0].findings if f.scenario]

    assert [step.get("move") for step in found.scenario["steps"]] == ["start", "quit", None]


WAGES = """
    items: {{ale: , deed: }}
    events: {{payday: {{do: {{give: {{gold: 3}}}}}}}}
    invariants: {{one: player.count("deed") <= 1}}
    goals: {{house: player.has("deed")}}
    characters:
      host:
        holds: {{ale: 4, deed: 1}}
        sells: {{ale: 2, deed: 20}}
        moves: {{tip: {{once: {once}, outcomes: [{{accept: Thanks., do: {{take: {{gold: 1}}}}}}]}}}}
"""


def test_endless_income_is_proved_while_spending_has_an_end_and_never_by_guessing(write):
    assert results(write(WAGES.format(once="true")))[0].result == "proved"
    proof, open_ = results(write(WAGES.format(once="false")), most_states=5000)

    assert open_ == {"goal": "incomplete"}
    assert "gold can take too many values" in proof.findings[1].message


def test_a_search_that_is_cut_short_exits_with_3():
    done = run("prove", "--states", 10, "--json")

    assert (done.returncode, parse(done.stdout)[-1]["result"]) == (3, "incomplete")


def test_a_move_that_is_meant_to_pay_is_no_loop(write):
    world = version("a reward can be claimed again", True)

    assert not results(write(world.replace("claim:", "claim:\n                endless: true")))[1]


def test_losing_a_goal_by_ending_the_game_is_no_soft_lock(write):
    world = version("one bad roll ends the quest", True)

    assert not results(write(world + '    endings: [{when: chest != "locked", say: Over.}]'))[1]


@pytest.mark.parametrize(("purse", "result"), [(200, "proved"), (29, "counterexample")])
def test_rewards_from_one_purse_are_independent_only_if_it_covers_them_all(purse, result):
    world = quests(40 if result == "proved" else 6)
    del world["characters"]["baker"], world["lore"]
    world["characters"]["mayor"] = {"gold": purse}
    for giver in world["characters"].values():
        for outcome in giver.get("moves", {}).get("finish", {}).get("outcomes", []):
            outcome["do"]["by"] = "mayor"

    assert results(world)[0].result == result


STAKE = """
    player: {{gold: 5}}
    variables: {{paid: false}}
    characters:
      dealer:
        gold: 60
        moves:
          stake:
            when: not paid
            outcomes: [{{accept: In., do: {{take: {{gold: 3}}, set: {{paid: true}}}}}}]
          collect:
            when: paid
            outcomes: [{{accept: Won., do: {{give: {{gold: {prize}}}, set: {{paid: false}}}}}}]
"""


def test_a_loop_is_found_though_one_of_its_moves_only_costs(write):
    assert results(write(STAKE.format(prize=5)))[1] == {"loop": "counterexample"}
    assert results(write(STAKE.format(prize=3)))[0].result == "proved"


def test_a_loop_is_found_in_gold_that_the_game_owns(write):
    (found,) = results(write(STAKE.format(prize=5) + "    game_owns: [gold]"))[0].findings

    assert found.scenario["steps"][-1] == {"expect": {"holds": 'player.count("gold") < 11'}}


BRIDGE = """
    player: {{stats: {{hp: {{value: 5, max: 5}}}}}}
    variables: {{across: false, crowned: false}}
    goals: {{crown: crowned}}
    endings: [{{when: player.hp == 0, say: Dead.}}, {{when: crowned, say: Won.}}]
    characters:
      troll:
        moves:
          jump: {{outcomes: [{{accept: Ow., do: {{set: {{player.hp: 0}}}}}}]}}
          cross:
            once: true
            outcomes: [{{accept: Ow., do: {{add: {{player.hp: -{harm}}}, set: {{across: true}}}}}}]
          crown: {{when: across, outcomes: [{{accept: Hail., do: {{set: {{crowned: true}}}}}}]}}
"""


def test_what_lies_only_beyond_an_ending_is_out_of_reach(write):
    world = write(BRIDGE.format(harm=5), "game/world.yaml")
    run("prove", world.parent, "--out", world.parent / "found")

    assert results(world)[1] == {"goal": "counterexample", "ending": "counterexample"}
    assert run("test", world.parent).returncode == 1
    assert results(write(BRIDGE.format(harm=4)))[0].result == "proved"


def test_an_ending_that_an_earlier_one_always_hides_is_never_reached(write):
    world = BRIDGE.format(harm=4).replace("player.hp == 0, say", "crowned or player.hp == 0, say")

    assert results(write(world))[1] == {"ending": "counterexample"}


def test_a_wide_world_with_goals_and_two_endings_is_still_proved():
    world = quests(40) | {"goals": {"one": "q7 == done"}}
    world["endings"].insert(0, {"when": "player.count('pie') > 8", "say": "Full."})

    assert results(world)[0].result == "proved"


def test_a_stake_that_the_game_owns_is_still_a_cost(write):
    world = STAKE.format(prize=5).replace("take: {gold: 3}", "take: chip")
    world = world.replace("{gold: 5}\n", "{items: {chip: 50}}\n    items: {chip: }\n")

    assert results(write(world + "    game_owns: [chip]"))[0].result == "proved"
