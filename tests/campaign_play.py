"""Play a hostile game master through the library, under the referee's eye."""

import json
import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from hostile import Referee, reply
from scripted import Scripted

from lazzi import Game
from lazzi.game.commands import Bare, obey
from lazzi.game.events import opening_events


def play(begin: Callable[[Scripted], Game], turns: int, seed: int) -> Counter[str]:
    """How often each kind of gain and event was seen."""
    chance, replies = random.Random(seed), []

    def answer(_: object) -> str:
        replies.append(reply(chance))
        return replies[-1]

    model = Scripted(answer)
    game = begin(model)
    game.hero(calling="bargeman")
    referee = Referee(obey(game, "state", Bare())[0])
    for _ in range(turns):
        turn = game.turn(text="I press on.")
        assert turn.text()
        model.requests.clear()
        *_, verdict = opening_events(turn, turn.id, bark=False, trace=False)
        wishes = None
        with suppress(ValueError):
            failed = verdict["outcome"] == "refuse"
            wishes = json.loads(replies[-1])["failure_changes" if failed else "changes"]
        referee.watch(obey(game, "state", Bare())[0], verdict, wishes)
    return referee.seen
