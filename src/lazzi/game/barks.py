"""Which characters speak up at a trigger, cooldowns and a crowd's size allowing."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from lazzi.game.save import Save
from lazzi.rules.company import barks
from lazzi.rules.verdict import Verdict
from lazzi.world.model import World

# Forty guards made from one template must not all shout at once.
MOST_AT_ONCE = 3


class Barkers:
    def __init__(self, world: World) -> None:
        self._world = world

    def heed(self, trigger: str) -> bool:
        return trigger in self._by_trigger

    def due(
        self, save: Save, trigger: str, near: Iterable[str], anywhere: bool, now: float
    ) -> Iterator[Verdict]:
        """One each, from those `near` and then, with `anywhere`, the rest."""
        able = self._by_trigger.get(trigger, {})
        cast = dict.fromkeys([*(npc for npc in near if npc in able), *(able if anywhere else ())])
        first = (self._first(save, npc, trigger, now) for npc in cast)
        return islice(filter(None, first), MOST_AT_ONCE)

    def _first(self, save: Save, npc: str, trigger: str, now: float) -> Verdict | None:
        for verdict in barks(self._world, save.state, npc, trigger):
            bark = self._world.characters[npc].moves[verdict.move].bark
            times = save.fold.barked.get((npc, verdict.move))
            if not (bark and times):
                return verdict
            at, steps = times[-1]
            # A clock that was put back must not silence anyone.
            if abs(now - at) >= bark.seconds and save.fold.depth - steps >= bark.turns:
                return verdict
        return None

    @cached_property
    def _by_trigger(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = {}
        for npc, character in self._world.characters.items():
            for move in character.moves.values():
                for trigger in move.bark.on if move.bark else ():
                    found.setdefault(trigger, {})[npc] = None
        return found
