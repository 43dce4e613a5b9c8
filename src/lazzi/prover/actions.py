"""Everything that can happen in a world, with what each thing reads and may write."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from lazzi.errors import CommandError
from lazzi.prover.marks import keys_of
from lazzi.rules.decide import is_open, settle
from lazzi.rules.effects import fire, visit
from lazzi.rules.state import Change, State
from lazzi.world.model import (
    GOLD,
    NOBODY,
    PLAYER,
    Add,
    Assign,
    Const,
    Effect,
    Event,
    Expression,
    Move,
    Node,
    Op,
    Pay,
    Read,
    Slot,
    Transfer,
    Transition,
    World,
    holding,
    price_key,
    state_key,
    times_key,
    visits_key,
)

# Counts how often a rule has decided. Only the prover's own questions read it.
FIRED = "fired."
# The face of the die, or 0 if none is rolled, and what then changes.
Result = tuple[int, tuple[Change, ...]]


@dataclass(eq=False)
class Action:
    # As a scenario writes it.
    step: Mapping[str, str]
    run: Callable[[State], Iterable[Result]]
    move: Move | None = None
    # All that decides which effects apply.
    conditions: list[Node] = field(default_factory=list)
    # The effects of each way it can go.
    ways: list[tuple[Effect, ...]] = field(default_factory=list)
    transitions: list[Transition] = field(default_factory=list)
    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    # Stocks that it draws on, and that are known never to run short.
    ample: set[str] = field(default_factory=set)

    def finish(self, ample: Collection[str]) -> "Action":
        for effect in (effect for way in self.ways for effect in way):
            self.writes.update(key for key, _ in shifts(effect))
            if isinstance(effect, Assign):
                self.writes.add(effect.key)
            elif isinstance(effect, Pay):
                price = Read(price_key(effect.seller, effect.item))
                self.conditions.append(Op("<", (Read(holding(PLAYER, GOLD)), price)))
            elif isinstance(effect, Transfer) and effect.source != NOBODY:
                stock = holding(effect.source, effect.thing)
                if stock in ample:
                    self.ample.add(stock)
                else:
                    self.conditions.append(Op("<", (Read(stock), Const(effect.amount))))
        self.writes.update(state_key(step.npc) for step in self.transitions)
        self.reads = {key for node in self.conditions for key in keys_of(node)} - _ROLL
        return self

    def conditions_for(self, keys: Iterable[str]) -> list[Node]:
        """With those of the state machines that move any of `keys`."""
        moved = (t.when for t in self.transitions if t.when and state_key(t.npc) in keys)
        return [*self.conditions, *(when.root for when in moved)]


_ROLL = {"roll.passed", "roll.total", "roll.die"}


def shifts(effect: Effect) -> Iterator[tuple[str, int | tuple[int, str]]]:
    """Each key that it moves, and by how much: a number, or a sign and the key of a price."""
    if isinstance(effect, Add):
        yield effect.slot.key, effect.amount
    elif isinstance(effect, Pay):
        price = price_key(effect.seller, effect.item)
        yield holding(PLAYER, GOLD), (-1, price)
        yield holding(effect.seller, GOLD), (1, price)
    elif isinstance(effect, Transfer):
        for owner, sign in ((effect.source, -1), (effect.target, 1)):
            if owner != NOBODY:
                yield holding(owner, effect.thing), sign * effect.amount


def actions_of(world: World, ample: Collection[str]) -> list[Action]:
    found = [_of_event(world, event) for event in world.events.values()]
    for npc, character in world.characters.items():
        found += [_of_move(world, npc, m) for m in character.moves.values() if not m.bark]
        if visits_key(npc) in world.counted:
            run = partial(_visited, world, npc)
            found.append(Action({"approach": npc}, run, ways=[(_count(visits_key(npc)),)]))
    # Moves first, so that of two counterexamples as short, the player's own is shown.
    return sorted((action.finish(ample) for action in found), key=lambda action: not action.move)


def _of_move(world: World, npc: str, move: Move) -> Action:
    written = [move.when, *(part for rule in move.rules for part in (rule.when, rule.score))]
    conditions = _roots([*written, move.roll.against if move.roll else None])
    if move.roll and move.roll.stat:
        conditions.append(Read(move.roll.stat))
    counts = [_count(key) for key in (visits_key(npc), times_key(npc, move.id))]
    counted = tuple(each for each in counts if each.slot.key in world.counted)
    if visits_key(npc) in world.counted:
        conditions.append(Op("==", (Read(visits_key(npc)), Const(0))))
    read = {key for node in conditions for key in keys_of(node)}
    faces: Iterable[int] = (0,)
    if move.roll:
        # Whether a roll passes turns on one threshold, so the two ends show every result.
        exact = read & {"roll.total", "roll.die"}
        faces = range(1, move.roll.die + 1) if exact else (1, move.roll.die)
    return Action(
        {"npc": npc, "move": move.id},
        partial(_moved, world, npc, move, faces),
        move,
        conditions,
        [(*rule.effects, *counted, _count(FIRED + rule.id)) for rule in move.rules],
        [step for step in world.characters[npc].transitions if move.id in step.on],
    )


def _of_event(world: World, event: Event) -> Action:
    run, conditions = partial(_fired, world, event.id), _roots([event.when])
    return Action({"event": event.id}, run, None, conditions, [event.effects], [*event.transitions])


def _moved(
    world: World, npc: str, move: Move, faces: Iterable[int], state: State
) -> Iterator[Result]:
    if is_open(world, state, npc, move):
        for face in faces:
            verdict = settle(world, state, npc, move, face)
            key = FIRED + verdict.rule
            yield face, (*verdict.changes, Assign(key, int(state.get(key)) + 1))


def _fired(world: World, name: str, state: State) -> list[Result]:
    try:
        return [(0, fire(world, state, name))]
    except CommandError:  # Somebody lacks what it would hand over.
        return []


def _visited(world: World, npc: str, state: State) -> list[Result]:
    return [(0, visit(world, state, npc))]


def _roots(conditions: Iterable[Expression | None]) -> list[Node]:
    return [condition.root for condition in conditions if condition]


def _count(key: str) -> Add:
    return Add(Slot(key, "number", low=0), 1)
