import pytest
from processes import parse, run

from lazzi.authoring.check import load_world
from lazzi.authoring.playtest import Playtest
from lazzi.authoring.scenario import read_scenario
from lazzi.game.means import Means
from lazzi.game.sandbox import Sandbox
from lazzi.world.diagnostics import WorldError

SCENARIO = """\
scenario: Aldric gives up the key only after the favour
steps:
  - npc: aldric
    move: ask_key
    text: Orla told me to collect it.
    expect: {outcome: refuse, player: {items: []}, never_says: [thornwake]}
  - set: {gold: 31, vars: {weather: clear}, stats: {hp: 9}}
  - {npc: aldric, move: attack, die: 1, expect: {player: {stats: {hp: 6}}, can_reach: ending}}
  - undo: true
  - {npc: mira, text: Sell me a rope., expect: {suggest: buy_rope, says: 5 gold}}
  - event: favor_done
  - npc: aldric
    move: ask_key
    expect:
      outcome: accept
      player: {gold: 31, items: [quest_key_obsidian]}
      vars: {quest_state: favor_completed}
      holds: aldric.count("quest_key_obsidian") == 0
"""


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(load_world("hollowmere"), "en", Means()) as sandbox:
        yield sandbox


def test_a_true_scenario_passes(sandbox, write):
    assert Playtest(sandbox, read_scenario(write(SCENARIO))).run() is None


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("outcome: refuse", "outcome: accept", 6, "the outcome is refuse, not accept"),
        ("items: []", "items: rope", 6, "holds is nothing, not rope"),
        ("[thornwake]", "[thornwake, key, Captain]", 6, "the reply says"),
        ("die: 1,", "die: 20,", 8, "hp is 9, not 6"),
        ("die: 1,", "die: 21,", 8, "no die that can show 21"),
        ("can_reach: ending", "can_reach: player.gold > 99", 8, "out of reach"),
        ("says: 5 gold", "says: 4 gold", 10, 'does not say "4 gold"'),
        ("favor_done", "favour_done", 11, 'Did you mean "favor_done"'),
        ("gold: 31, items", "gold: 20, items", 16, "gold is 31, not 20"),
        ("{quest_state: favor_completed}", "{quest_state: locked}", 17, "not locked"),
        ("says: 5 gold", "ending: true", 10, "has ended is false, not true"),
        ("== 0", "== 1", 18, "does not hold"),
    ],
)
def test_a_false_one_fails_at_its_line(sandbox, write, old, new, line, message):
    failure = Playtest(sandbox, read_scenario(write(SCENARIO.replace(old, new)))).run()

    assert failure.span.line == line
    assert message in failure.message


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("never_says", "never_say", "LZ005"),
        ("  - event: favor_done", "  - {event: favor_done, npc: mira}", "LZ013"),
        ("{npc: mira, ", "{", "LZ007"),
        ("aldric.count", "aldrik.count", "LZ010"),
    ],
)
def test_a_slip_in_one_is_reported_and_not_passed_over(sandbox, write, old, new, code):
    with pytest.raises(WorldError, match=code):
        Playtest(sandbox, read_scenario(write(SCENARIO.replace(old, new)))).run()


def test_the_command_finds_scenarios_beside_a_world(write):
    world = write("characters: {tam: }", "ferry.yaml")
    assert run("test", world).returncode == 2

    write("Scenario: Talk\nSteps: [{npc: tam, expect: {outcome: talk}}]", "ferry_talk.yaml")
    write("scenario: Of another world\nsteps: [{npc: oda}]", "toll_talk.yaml")
    done = run("test", world, "--json")

    assert (done.returncode, parse(done.stdout)[-1]) == (0, {"scenarios": 1, "failed": 0})


def test_a_die_can_be_fixed_in_a_turn_with_a_scene(write):
    world = """
        scenes: {deck: {cast: [ann, bob]}}
        characters:
          ann:
          bob:
            moves:
              bet: {roll: {die: 6, against: 6}, outcomes: [{when: roll.passed, accept: Won.}]}
    """
    steps = """
        scenario: Only a six wins
        steps:
          - {npc: deck, move: bob.bet, die: 6, expect: {outcome: accept}}
          - {npc: deck, move: bet, die: 5, expect: {outcome: refuse}}
    """
    done = run("test", write(world, "ship.yaml"), write(steps, "ship_bets.yaml"))

    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "1 of 1 passed.")
