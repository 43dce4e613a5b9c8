"""The state of a game, and the changes that move it on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rpds import HashTrieMap

from lazzi.world.model import NOBODY, Assign, Emit, Transfer, Value, World, holding

Change = Assign | Transfer | Emit


@dataclass(frozen=True, slots=True)
class State:
    """Only what differs from the opening is kept, so a turn costs the same in any size of world."""

    opening: Mapping[str, Value]
    # Persistent maps: the states that undo keeps share all that they have in common.
    world: "HashTrieMap[str, Value]"
    player: "HashTrieMap[str, Value]"

    @classmethod
    def start(cls, world: World) -> "State":
        return cls(world.opening, HashTrieMap(), HashTrieMap())

    def get(self, key: str) -> Value:
        scope = self.player if key.startswith("player.") else self.world
        value = scope.get(key)
        return self.opening.get(key, 0) if value is None else value

    @property
    def values(self) -> dict[str, Value]:
        """All that differs from the opening."""
        return dict([*self.world.items(), *self.player.items()])

    def count(self, owner: str, thing: str) -> int:
        return int(self.get(holding(owner, thing)))

    def after(self, changes: Sequence[Change]) -> "State":
        state = self
        for change in changes:
            if isinstance(change, Assign):
                state = state._put(change.key, change.value)
            elif isinstance(change, Transfer):
                for owner, sign in ((change.source, -1), (change.target, 1)):
                    if owner != NOBODY:
                        count = state.count(owner, change.thing) + sign * change.amount
                        state = state._put(holding(owner, change.thing), count)
        return state

    def _put(self, key: str, value: Value) -> "State":
        own = key.startswith("player.")
        scope = self.player if own else self.world
        scope = (
            scope.discard(key) if value == self.opening.get(key, 0) else scope.insert(key, value)
        )
        return State(self.opening, self.world if own else scope, scope if own else self.player)


def keys_written(change: Change) -> Sequence[str]:
    if isinstance(change, Transfer):
        return [
            holding(who, change.thing) for who in (change.source, change.target) if who != NOBODY
        ]
    return (change.key,) if isinstance(change, Assign) else ()
