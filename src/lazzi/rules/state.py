"""The state of a game, and the changes that move it on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lazzi.world.model import NOBODY, Assign, Transfer, Value, World, holding

Change = Assign | Transfer


@dataclass(frozen=True, slots=True)
class State:
    """Only what differs from the opening is kept, so a turn costs the same in any size of world."""

    opening: Mapping[str, Value]
    world: Mapping[str, Value]
    player: Mapping[str, Value]

    @classmethod
    def start(cls, world: World) -> "State":
        return cls(world.opening, {}, {})

    def get(self, key: str) -> Value:
        scope = self.player if key.startswith("player.") else self.world
        return scope[key] if key in scope else self.opening.get(key, 0)

    def count(self, owner: str, thing: str) -> int:
        return int(self.get(holding(owner, thing)))

    def after(self, changes: Sequence[Change]) -> "State":
        if not changes:
            return self
        world, player = dict(self.world), dict(self.player)
        state = State(self.opening, world, player)

        def put(key: str, value: Value) -> None:
            scope = player if key.startswith("player.") else world
            if value == self.opening.get(key, 0):
                scope.pop(key, None)
            else:
                scope[key] = value

        for change in changes:
            if isinstance(change, Assign):
                put(change.key, change.value)
                continue
            for owner, sign in ((change.source, -1), (change.target, 1)):
                if owner != NOBODY:
                    count = state.count(owner, change.thing) + sign * change.amount
                    put(holding(owner, change.thing), count)
        return state
