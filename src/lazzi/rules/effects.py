"""Effects, game events and state machines, as changes to a state."""

from collections.abc import Iterable

from lazzi.errors import CommandError
from lazzi.rules.evaluate import holds
from lazzi.rules.state import Change, State
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import (
    GOLD,
    NOBODY,
    PLAYER,
    Add,
    Assign,
    Effect,
    Outcome,
    Pay,
    Transfer,
    Transition,
    Value,
    World,
    holding,
    price_key,
    state_key,
    visits_key,
)


def resolve(effects: Iterable[Effect], state: State) -> tuple[tuple[Change, ...], str]:
    """All the changes; or none, and what is lacking. Nobody hands over what they do not hold."""
    changes: list[Change] = []
    pending: dict[str, Value] = {}

    def number(key: str) -> int:
        return int(pending[key] if key in pending else state.get(key))

    for effect in effects:
        if isinstance(effect, Add):
            slot = effect.slot
            total = slot.clamp(number(slot.key) + effect.amount)
            effect = Assign(slot.key, min(total, number(slot.cap)) if slot.cap else total)
        elif isinstance(effect, Pay):
            price = number(price_key(effect.seller, effect.item))
            effect = Transfer(GOLD, price, PLAYER, effect.seller)
        if isinstance(effect, Assign):
            pending[effect.key] = effect.value
        elif isinstance(effect, Transfer):
            source, target = (
                holding(effect.source, effect.thing),
                holding(effect.target, effect.thing),
            )
            if effect.source != NOBODY and number(source) < effect.amount:
                return (), f"({effect.source} lacks {effect.amount} {effect.thing})"
            pending[source] = number(source) - effect.amount
            pending[target] = number(target) + effect.amount
        changes.append(effect)
    return tuple(changes), ""


def next_state(
    transitions: Iterable[Transition],
    trigger: str,
    outcome: Outcome | None,
    state: State,
    changes: tuple[Change, ...],
) -> tuple[Change, ...]:
    """Each character takes their first transition that fits, unless an effect set their state."""
    moved: list[Change] = []
    settled = {change.key for change in changes if isinstance(change, Assign)}
    for step in transitions:
        if trigger not in step.on or step.outcome not in (None, outcome):
            continue
        key = state_key(step.npc)
        if key in settled or (step.sources and state.get(key) not in step.sources):
            continue
        if step.when is None or holds(step.when, state.after(changes).get):
            settled.add(key)
            if state.get(key) != step.to:
                moved.append(Assign(key, step.to))
    return tuple(moved)


def visit(world: World, state: State, npc: str) -> tuple[Change, ...]:
    """What it changes that the player comes up to a character."""
    key = visits_key(npc)
    return (Assign(key, int(state.get(key)) + 1),) if key in world.counted else ()


def fire(world: World, state: State, name: str) -> tuple[Change, ...]:
    """What a game event changes. One whose condition fails changes nothing."""
    if name not in world.events:
        hint = did_you_mean(name, world.events, "Declare it under events.")
        raise CommandError(f'There is no event "{name}". {hint}')
    event = world.events[name]
    if not holds(event.when, state.get):
        return ()
    changes, lacking = resolve(event.effects, state)
    if lacking:
        raise CommandError(f'The event "{name}" cannot happen now {lacking}.')
    return changes + next_state(event.transitions, name, None, state, changes)
