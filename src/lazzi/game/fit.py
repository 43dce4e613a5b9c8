"""Whether a save made under one edit of a world still fits another."""

import json

from lazzi.errors import SaveError
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.state import State
from lazzi.world.campaign import AT, ITEM, MASTER, STYLE, TALE
from lazzi.world.model import GOLD, KNOWS, NAME, PLAYER, TALLIES, Value, World, holding, spell


def check_fit(name: str, world: World, state: State, old_source: str | None) -> None:
    old = json.loads(old_source or "{}")
    before = [*(old.get("characters") or ()), *[MASTER] * ("campaign" in old)]
    if not world.characters.keys() & before:
        raise SaveError(
            f'The save "{name}" belongs to another world: it shares no character with this one. '
            "Play that world, or choose another save name."
        )
    if faults := misfits(world, state):
        raise SaveError(
            f'The save "{name}" no longer fits this world: {faults}. The save is '
            "untouched. Put those back in the world, or start a new save."
        )


def misfits(world: World, state: State) -> str:
    values = state.values
    if world.campaign:
        values = _authored(world, state, values)
    faults = [misfit(world, key, value) for key, value in values.items()]
    faults += (
        f"{slot.key} is {value}, above its maximum of {most}"
        for slot in world.stats.values()
        if slot.cap and (value := int(state.get(slot.key))) > (most := int(state.get(slot.cap)))
    )
    return "; ".join(sorted(filter(None, faults))[:10])


def _authored(world: World, state: State, values: dict[str, Value]) -> dict[str, Value]:
    """Without what play has added to a campaign, which no edit of the world can take away."""
    tale = Tale(world, state)
    made = {holding(PLAYER, item) for item in tale.kept(ITEM)} | (
        {AT} if tale.at in tale.places else set()
    )
    return {k: v for k, v in values.items() if k == STYLE or not (k in made or k.startswith(TALE))}


def misfit(world: World, key: str, value: Value) -> str:
    """Why the world's state cannot hold this value; empty if it can."""
    owner, has, thing = key.partition(".has.")
    if key in world.slots:
        slot = world.slots[key]
        return "" if slot.allows(value) else f"{key} is {spell(value)}, not {slot.describe()}"
    if has and not (owner == PLAYER or owner in world.characters):
        return f'there is no character "{owner}"'
    if has and not (thing == GOLD or thing in world.items):
        return f'there is no item "{thing}"'
    if key.startswith(KNOWS) and key.removeprefix(KNOWS) not in world.lore:
        return f'there is no lore "{key.removeprefix(KNOWS)}"'
    if key == STYLE and world.campaign:
        return "" if value in world.campaign.styles else f'there is no style "{value}"'
    if key == NAME:
        return ""
    if has or key.startswith((KNOWS, *TALLIES)):
        return "" if type(value) is int and value >= 0 else f"{key} would be {spell(value)}"
    return f'nothing is called "{key}"'
