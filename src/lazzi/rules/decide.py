"""From a move to a verdict. There is no way to hand this module a player's words."""

from dataclasses import replace

from lazzi.errors import CommandError
from lazzi.rules.campaign.dice import Die
from lazzi.rules.dice import roll_die
from lazzi.rules.effects import next_state, resolve, visit
from lazzi.rules.evaluate import Lookup, evaluate, holds
from lazzi.rules.state import Change, State
from lazzi.rules.verdict import Rolled, Step, Verdict
from lazzi.world.campaign import ROLLS
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import (
    Assign,
    Character,
    Move,
    Outcome,
    Roll,
    Rule,
    Value,
    Wording,
    World,
    times_key,
    visits_key,
)


def character(world: World, npc: str) -> Character:
    if npc not in world.characters:
        raise CommandError(f'There is no character "{npc}". {did_you_mean(npc, world.characters)}')
    return world.characters[npc]


def legal_moves(world: World, state: State, npc: str) -> list[Move]:
    """All that the player can do now, hidden moves included."""
    get = state.after(_met(world, state, npc)).get
    moves = character(world, npc).moves.values()
    return [move for move in moves if not move.bark and holds(move.when, get)]


def menu(world: World, state: State, npc: str) -> list[Move]:
    return [move for move in legal_moves(world, state, npc) if not move.hidden]


def decide(world: World, state: State, npc: str, move: str, seed: int) -> Verdict:
    chosen = character(world, npc).moves.get(move)
    if chosen is None or chosen.bark or not is_open(world, state, npc, chosen):
        legal = [each.id for each in menu(world, state, npc)]
        if chosen is None or chosen.hidden:
            raise CommandError(f'{npc} has no move "{move}". {did_you_mean(move, legal)}')
        listed = ", ".join(legal)
        raise CommandError(f'The move "{move}" is not open now. With {npc} you can: {listed}.')
    if not chosen.roll:
        return settle(world, state, npc, chosen, 0)
    # In a campaign all rolls draw on one row of dice, which the player can verify.
    key = ROLLS if world.campaign else f"player.tries.{npc}.{move}"
    attempt, sides = int(state.get(key)), chosen.roll.die
    face = (
        Die.of(seed, attempt).face(sides)
        if world.campaign
        else roll_die(seed, npc, move, attempt, sides)
    )
    verdict = settle(world, state, npc, chosen, face)
    return replace(verdict, changes=(*verdict.changes, Assign(key, attempt + 1)))


def is_open(world: World, state: State, npc: str, move: Move) -> bool:
    met = () if move.bark or not move.when else _met(world, state, npc)
    return holds(move.when, state.after(met).get)


def settle(world: World, state: State, npc: str, move: Move, face: int) -> Verdict:
    """The verdict on an open move, if its die, should it have one, shows `face`."""
    met = () if move.bark else _met(world, state, npc)
    state = state.after(met)
    rolled = _rolled(move.roll, state, face) if move.roll else None
    rule, changes, trace = _choose(move, state, rolled)
    changes += next_state(world.characters[npc].transitions, move.id, rule.outcome, state, changes)
    if (key := times_key(npc, move.id)) in world.counted:
        changes += (Assign(key, int(state.get(key)) + 1),)
    return Verdict(npc, move.id, rule.outcome, met + changes, rule.id, rolled, trace, rule.wording)


def _met(world: World, state: State, npc: str) -> tuple[Change, ...]:
    """A first turn is a first visit, in a game that never says when the player comes near."""
    first = world.counted and not state.get(visits_key(npc))
    return visit(world, state, npc) if first else ()


def preview(world: World, state: State, npc: str, move: str) -> Verdict:
    """How to word a move that the player only spoke of. It takes no seed, so it shows no roll."""
    chosen = world.characters[npc].moves[move]
    roll, state = chosen.roll, state.after(_met(world, state, npc))
    faces = [_rolled(roll, state, face) for face in range(1, roll.die + 1)] if roll else [None]
    rules = [_choose(chosen, state, face)[0] for face in faces]
    if all(rule.outcome is Outcome.REFUSE for rule in rules):
        rule = rules[0]
        # Words written for a roll or an effect would tell of something that has not happened.
        wording = Wording(stock="refuse") if roll or rule.effects else rule.wording
        return Verdict(npc, move, Outcome.REFUSE, rule=rule.id, wording=wording)
    moved = next_state(world.characters[npc].transitions, move, rules[0].outcome, state, ())
    # A move that can be made only so often is not to be had for free by speaking of it.
    changes = rules[0].effects or moved or times_key(npc, move) in world.counted
    asks = chosen.confirm and chosen.is_spoken
    if not roll and rules[0].outcome is Outcome.TALK and not (changes or asks):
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
