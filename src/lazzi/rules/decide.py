"""From a move to a verdict. There is no way to hand this module a player's words."""

from lazzi.errors import CommandError
from lazzi.rules.dice import roll_die
from lazzi.rules.effects import next_state, resolve
from lazzi.rules.evaluate import Lookup, evaluate, holds
from lazzi.rules.state import Change, State
from lazzi.rules.verdict import Rolled, Step, Verdict
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import Assign, Character, Move, Outcome, Roll, Rule, Value, Wording, World


def character(world: World, npc: str) -> Character:
    if npc not in world.characters:
        raise CommandError(f'There is no character "{npc}". {did_you_mean(npc, world.characters)}')
    return world.characters[npc]


def legal_moves(world: World, state: State, npc: str) -> list[Move]:
    return [move for move in character(world, npc).moves.values() if holds(move.when, state.get)]


def decide(world: World, state: State, npc: str, move: str, seed: int) -> Verdict:
    speaker = character(world, npc)
    chosen = speaker.moves.get(move)
    if chosen is None:
        hint = did_you_mean(move, [each.id for each in legal_moves(world, state, npc)])
        raise CommandError(f'{npc} has no move "{move}". {hint}')
    if not holds(chosen.when, state.get):
        legal = ", ".join(each.id for each in legal_moves(world, state, npc))
        raise CommandError(f'The move "{move}" is not open now. With {npc} you can: {legal}.')
    rolled, tried = None, tuple[Change, ...]()
    if chosen.roll:
        key = f"player.tries.{npc}.{move}"
        attempt = int(state.get(key))
        rolled = _rolled(chosen.roll, state, roll_die(seed, npc, move, attempt, chosen.roll.die))
        tried = (Assign(key, attempt + 1),)
    rule, changes, trace = _choose(chosen, state, rolled)
    changes += next_state(speaker.transitions, move, rule.outcome, state, changes)
    return Verdict(npc, move, rule.outcome, changes + tried, rule.id, rolled, trace, rule.wording)


def preview(world: World, state: State, npc: str, move: str) -> Verdict:
    """How to word a move that the player only spoke of. It takes no seed, so it shows no roll."""
    chosen = world.characters[npc].moves[move]
    roll = chosen.roll
    faces = [_rolled(roll, state, face) for face in range(1, roll.die + 1)] if roll else [None]
    rules = [_choose(chosen, state, face)[0] for face in faces]
    if all(rule.outcome is Outcome.REFUSE for rule in rules):
        rule = rules[0]
        # Words written for a roll or an effect would tell of something that has not happened.
        wording = Wording(stock="refuse") if roll or rule.effects else rule.wording
        return Verdict(npc, move, Outcome.REFUSE, rule=rule.id, wording=wording)
    moved = next_state(world.characters[npc].transitions, move, rules[0].outcome, state, ())
    if not roll and rules[0].outcome is Outcome.TALK and not (rules[0].effects or moved):
        return Verdict(npc, move, Outcome.TALK, rule=rules[0].id, wording=rules[0].wording)
    stock = "dare" if roll else "offer_sale" if chosen.buy else "offer"
    return Verdict(npc, move, Outcome.OFFER, wording=Wording(stock=stock))


def _rolled(roll: Roll, state: State, face: int) -> Rolled:
    bonus = int(state.get(roll.stat)) if roll.stat else 0
    return Rolled(face, face + bonus, evaluate(roll.against.root, state.get))


def _lookup(state: State, roll: Rolled | None) -> Lookup:
    if roll is None:
        return state.get
    known: dict[str, Value] = {
        "roll.passed": roll.passed,
        "roll.total": roll.total,
        "roll.die": roll.die,
    }
    return lambda key: known[key] if key in known else state.get(key)


def _choose(
    move: Move, state: State, roll: Rolled | None
) -> tuple[Rule, tuple[Change, ...], tuple[Step, ...]]:
    """The first rule that applies; if it has a score, the best of the scored rules that apply."""
    get = _lookup(state, roll)
    trace: list[Step] = []
    best: tuple[float, Rule, tuple[Change, ...]] | None = None
    for rule in move.rules:
        if best and rule.score is None:
            continue
        when = rule.when
        reads = (when.reads if when else ()) + (rule.score.reads if rule.score else ())
        applies = holds(when, get)
        changes, lacking = resolve(rule.effects, state) if applies else ((), "")
        applies = applies and not lacking
        score = float(evaluate(rule.score.root, get)) if applies and rule.score else None
        values = tuple([(name, get(key)) for name, key in reads])
        trace.append(Step(rule.id, when.source if when else "", values, applies, score, lacking))
        if applies and score is None:
            return rule, changes, tuple(trace)
        if score is not None and (best is None or score > best[0]):
            best = score, rule, changes
    assert best, "a move's last rule always applies"
    return best[1], best[2], tuple(trace)
