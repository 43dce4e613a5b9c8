"""What the game itself writes to the blackboard and the player."""

from collections import Counter
from collections.abc import Mapping, Sequence

from lazzi.errors import CommandError
from lazzi.rules.state import Change, State
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import GOLD, NOBODY, PLAYER, Assign, Slot, Transfer, Value, World, spell
from lazzi.world.schema import MAX_NUMBER

_PURSE = Slot(GOLD, "number", low=0, high=MAX_NUMBER)


def write(
    world: World,
    state: State,
    gold: int | None,
    items: Sequence[str] | None,
    variables: Mapping[str, Value],
    stats: Mapping[str, int],
) -> tuple[Change, ...]:
    """`items` is the player's whole inventory, one id per unit."""
    slots = {name: variable.slot for name, variable in world.variables.items()}
    changes: list[Change] = []
    for kind, values, known in (("variable", variables, slots), ("stat", stats, world.stats)):
        for name, value in values.items():
            _known(kind, name, known)
            changes.append(Assign(known[name].key, _allowed(name, known[name], value)))
    wanted: dict[str, int] = {}
    if items is not None:
        wanted = dict.fromkeys(world.items, 0) | Counter(
            _known("item", i, world.items) for i in items
        )
    if gold is not None:
        wanted[GOLD] = int(_allowed(GOLD, _PURSE, gold))
    for thing, count in wanted.items():
        if more := count - state.count(PLAYER, thing):
            source, target = (NOBODY, PLAYER) if more > 0 else (PLAYER, NOBODY)
            changes.append(Transfer(thing, abs(more), source, target))
    return tuple(changes)


def _known(kind: str, name: str, known: Mapping[str, object]) -> str:
    if name not in known:
        hint = did_you_mean(str(name)[:200], known, "Declare it in the world.")
        raise CommandError(f'There is no {kind} "{str(name)[:200]}". {hint}')
    return name


def _allowed(name: str, slot: Slot, value: Value) -> Value:
    if not slot.allows(value):
        raise CommandError(f"{name} cannot be {spell(value)[:200]}. It can be {slot.describe()}.")
    return value
