"""On small random worlds, the prover agrees with a search that reduces nothing."""

import random
from contextlib import suppress

import pytest

from lazzi.authoring.playtest import Playtest
from lazzi.authoring.scenario import Scenario, ScenarioFile
from lazzi.errors import CommandError
from lazzi.game.means import Means
from lazzi.game.sandbox import Sandbox
from lazzi.prover import questions
from lazzi.prover.proof import prove
from lazzi.rules.decide import decide, legal_moves
from lazzi.rules.dice import roll_die
from lazzi.rules.effects import fire, visit
from lazzi.rules.evaluate import holds
from lazzi.rules.knowledge import is_sealed
from lazzi.rules.state import State
from lazzi.world.diagnostics import Report, Span
from lazzi.world.load import read_world
from lazzi.world.model import Assign

SIDES = 3
# Far past any count that the conditions below can tell from it.
MOST_COUNTED = 4
ATOMS = [
    *["a", "b", "not a", "not b", "mood == 'glad'", "mood != 'sad'", "n >= 2", "n == 1", "n < 5"],
    *["n > m", "n + m == 3", "m <= 0", "player.has('key')", "not player.has('key')"],
    *["player.gold >= 2", "player.gold == 0", "player.count('nut') > 1", "ann.state == 'cross'"],
    *["ann.times('m0') >= 2", "bob.visits > 1"],
]
EFFECTS = [
    *({"set": {name: value}} for name in "ab" for value in (True, False)),
    *({"set": {"mood": mood}} for mood in ("glad", "sad")),
    *({"add": {name: by}} for name in "nm" for by in (1, -1, 2)),
    *[{"set": {"n": 0}}, {"give": "key", "by": "ann"}, {"take": "key", "by": "bob"}],
    *[{"take": {"gold": 1}, "by": "bob"}, {"give": {"gold": 2}, "by": "bob"}],
    {"set": {"bob.price.nut": 1}},
]


def random_world(seed):
    chance = random.Random(seed)

    def condition(most=2):
        atoms = chance.sample(ATOMS, chance.randint(1, most))
        return chance.choice([" and ", " and ", " or "]).join(atoms)

    def effects():
        return chance.sample(EFFECTS, chance.randint(1, 2))

    def move():
        rolls = chance.random() < 0.3
        first = chance.choice(["roll.passed", "roll.die == 2"]) if rolls else condition()
        outcomes = [{"when": first, "accept": "-", "do": effects(), "once": chance.random() < 0.2}]
        outcomes += [{"refuse": "-", "do": effects()}] * (chance.random() < 0.6)
        gate = {"when": condition(1)} if chance.random() < 0.4 else {}
        return {
            "outcomes": outcomes,
            **gate,
            **({"roll": {"die": SIDES, "against": 2}} if rolls else {}),
        }

    owned = chance.choice([[], [], ["a"], ["m"], ["mood"], ["n"]])
    return {
        "player": {"gold": 3},
        "items": {"key": None, "nut": None},
        "variables": {
            "a": False,
            "b": False,
            "mood": ["calm", "glad", "sad"],
            "n": {"min": 0, "max": chance.choice([3, 12])},
            "m": {"min": -1, "max": 1},
        },
        "game_owns": owned,
        "characters": {
            "ann": {
                "holds": "key",
                "states": ["easy", "cross"],
                "transitions": [{"on": "m1", "when": condition(1), "to": "cross"}],
                "moves": {"m0": move(), "m1": move()},
            },
            "bob": {"holds": {"nut": 2}, "sells": {"nut": 2}, "moves": {"m2": move()}},
        },
        "events": {"bell": {"when": condition(1), "do": effects(), "once": chance.random() < 0.5}},
        "lore": {"secret": {"text": "Hidden.", "until": condition(3)}},
        "invariants": {"rule": {"when": condition(), "then": condition()}},
        "goals": {"aim": condition(3)},
    }


def successors(world, state):
    for npc in world.characters:
        yield visit(world, state, npc)
        for move in legal_moves(world, state, npc):
            faces = {
                roll_die(seed, npc, move.id, 0, SIDES): seed
                for seed in range(30 if move.roll else 1)
            }
            yield from (decide(world, state, npc, move.id, seed).changes for seed in faces.values())
    with suppress(CommandError):
        yield fire(world, state, "bell")
    for slot in map(world.slots.get, world.game_owns):
        numbers = range(slot.low, slot.high + 1) if slot.kind == "number" else (False, True)
        yield from ((Assign(slot.key, value),) for value in slot.values or numbers)


def explore(world, final=lambda state: False):
    """Each state with its distance from the start and its successors; None if there are many."""

    def tidy(change):
        counts = isinstance(change, Assign) and change.key.startswith(
            ("player.times", "player.visits")
        )
        return Assign(change.key, min(change.value, MOST_COUNTED)) if counts else change

    start = State.start(world)
    found, waiting = {frozenset(): (start, 0, set())}, [frozenset()]
    for key in waiting:
        state, depth, after = found[key]
        for changes in () if final(state) else successors(world, state):
            kept = [tidy(c) for c in changes if "tries" not in getattr(c, "key", "")]
            other = state.after(kept)
            after.add(name := frozenset(other.values.items()))
            if name not in found:
                found[name] = other, depth + 1, set()
                waiting.append(name)
        if len(found) > 400:
            return None
    return found


def ending_of(world, state):
    return next((at for at, e in enumerate(world.endings) if holds(e.when, state.get)), None)


def nearest_lock(world, goal):
    def over(state):
        return ending_of(world, state) is not None

    found = explore(world, lambda state: holds(goal, state.get) or over(state))
    can = {key for key, (state, *_) in found.items() if holds(goal, state.get)}
    while more := {key for key, (*_, after) in found.items() if key not in can and after & can}:
        can |= more
    lost = (depth for key, (state, depth, _) in found.items() if not (key in can or over(state)))
    return min(lost, default=None)


def compare(seed):
    """Whether the world was small enough to compare."""
    world, report = read_world(random_world(seed))
    assert not report.found
    if not (found := explore(world)):
        return False
    states = [(state, depth) for state, depth, _ in found.values()]
    broken = [depth for state, depth in states if not holds(world.invariants["rule"], state.get)]
    opens = any(not is_sealed(world.lore["secret"], state) for state, _ in states)
    due = {"invariant": min(broken, default=None), "goal": nearest_lock(world, world.goals["aim"])}
    findings = {finding.kind: finding for finding in prove(world).findings}

    assert findings["lore"].result == ("proved" if opens else "counterexample"), seed
    for kind, shortest in due.items():
        assert findings[kind].result == ("proved" if shortest is None else "counterexample"), seed
        if shortest is not None:
            file = ScenarioFile.model_validate(as_text(findings[kind].scenario))
            # A game's own value may need setting once more, after a rule has moved it.
            assert len(file.steps) - 1 == shortest or world.game_owns, seed
            with Sandbox(world, "en", Means()) as sandbox:
                failure = Playtest(sandbox, Scenario(None, file, Report(Span("-")))).run()
            assert failure.step == len(file.steps), (seed, failure)
            assert "does not hold" in failure.message or "out of reach" in failure.message
    return True


def as_text(data):
    if isinstance(data, dict):
        return {key: as_text(value) for key, value in data.items()}
    return list(map(as_text, data)) if isinstance(data, list) else str(data)


def test_the_answers_and_the_shortest_counterexamples_are_the_same():
    assert sum(map(compare, range(80))) > 40


@pytest.mark.parametrize("seed", range(80, 120))
def test_taking_a_question_apart_changes_no_answer(seed, monkeypatch):
    world = read_world(random_world(seed))[0]
    whole = [finding.result for finding in prove(world).findings]
    monkeypatch.setattr(questions, "GLANCE", 1)

    assert [finding.result for finding in prove(world).findings] == whole


def test_with_endings_the_answers_are_the_same():
    compared = 0
    for seed in range(60):
        endings = [{"when": random_world(seed + n)["goals"]["aim"], "say": "-"} for n in (99, 999)]
        world = read_world(random_world(seed) | {"endings": endings})[0]
        if found := explore(world, lambda state, world=world: ending_of(world, state) is not None):
            met = {ending_of(world, state) for state, *_ in found.values()}
            due = [nearest_lock(world, world.goals["aim"]) is None, 0 in met, 1 in met]
            asked = (f for f in prove(world).findings if f.kind in ("goal", "ending"))
            assert [finding.result == "proved" for finding in asked] == due, seed
            compared += 1

    assert compared > 30
