"""Who hears a turn, who answers it, and who speaks up unasked."""

from collections.abc import Iterator

from lazzi.errors import CommandError
from lazzi.rules.decide import character, is_open, settle
from lazzi.rules.evaluate import holds
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict
from lazzi.world.campaign import DEAD
from lazzi.world.model import Group, World


def group_of(world: World, state: State, name: str) -> Group | None:
    """The scene of that name, or else the first under way that the character is in."""
    if group := world.groups.get(name):
        if not holds(group.when, state.get):
            raise CommandError(f'The scene "{name}" is not under way. Name a character instead.')
        return group
    character(world, name)
    return next((g for g in gatherings(world, state) if name in g.cast), None)


def gatherings(world: World, state: State) -> Iterator[Group]:
    return (group for group in world.groups.values() if holds(group.when, state.get))


def in_turn(group: Group, state: State, last: str | None) -> list[str]:
    """The cast by their claim to answer: the scene's own rules, then whoever spoke last."""
    chosen = [npc for when, npc in group.answers if holds(when, state.get)]
    return list(dict.fromkeys([*chosen, *[last or ""] * (last in group.cast), *group.cast]))


def barks(world: World, state: State, npc: str, trigger: str | None) -> Iterator[Verdict]:
    """What the character could say at this trigger, or at any, as written. Cooldowns aside."""
    if state.get(DEAD + npc):
        return
    for move in world.characters[npc].moves.values():
        if move.bark and trigger in (None, *move.bark.on) and is_open(world, state, npc, move):
            yield settle(world, state, npc, move, 0)
