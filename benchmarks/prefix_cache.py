"""The share of a campaign's input that a real llama.cpp server finds in its prefix cache.

llama-server -m MODEL.gguf -c 4096 -np 1 --port 8080
python benchmarks/prefix_cache.py http://127.0.0.1:8080/v1 [TURNS]

Every request goes to the server through lazzi's own client, and the counts are the server's, read
from the ledger. A model small enough for this cannot tell a story, so it writes one token and a
script gives the reply: three sentences, a fact, and now and then a check or a change.
"""

import json
import random
import sys
from contextlib import suppress
from dataclasses import replace
from statistics import mean, median

from planted import Scripted, filler

import lazzi
from lazzi.errors import ModelError
from lazzi.ledger.report import costs
from lazzi.models import Request, open_model
from lazzi.narration.speech import speech_for

RECALLED = speech_for("en").prompt["recalled"][:20]


class Counted(Scripted):
    def __init__(self, url: str, reply: dict) -> None:
        super().__init__(lambda _: json.dumps(reply))
        self._server = open_model(url)

    def start(self, request: Request):
        real = self._server.start(replace(request, max_tokens=1, schema=""))
        # Its one token may be a space, which the client takes for no reply.
        with suppress(ModelError):
            while real.read(600) is not None:
                pass
        assert real.usage.prompt_tokens, "the server did not answer"
        stream = super().start(request)
        stream.usage = real.usage
        return stream


def main(url: str, turns: int = 200) -> None:
    chance, reply = random.Random(0), {}
    model = Counted(url, reply)
    with lazzi.open("saltmarch", model=model, db=":memory:", seed=1, deadline=600) as game:
        for number in range(turns):
            if number % 10 == 9:
                roads = [move.id for move in game.moves() if move.id.startswith("go:")]
                game.turn(move=chance.choice(roads)).text()
            action, told = filler("en", chance)
            # As long as a model's: about twenty words to a sentence.
            more = (filler("en", chance)[1][:2] for _ in told)
            told = [
                f"{a[:-1]}, while {b[:-1].lower()} and {c.lower()}"
                for a, (b, c) in zip(told, more, strict=True)
            ]
            check = {"skill": "wits", "difficulty": 10} if number % 3 == 0 else None
            changes = [{"type": "gold", "amount": chance.choice((-1, 1))}] * (number % 4 == 0)
            reply.clear()
            reply.update(check=check, changes=changes, failure_changes=[], narration=" ".join(told))
            reply.update(
                facts=filler("en", chance)[1][:1], failure_narration=" ".join(reversed(told))
            )
            game.turn(text=action).text()
        game.troupe.close()
        found = costs(game.troupe.theatre.database, "turn")
    fresh = [row.input - row.cached for row in found.rows]
    recalls = sum(RECALLED in request.messages[-1].content for request in model.requests)
    print(
        f"{len(fresh)} turns, {recalls} with memories recalled, {found.total.estimated} estimated"
    )
    print(
        f"input: mean {found.total.input / len(fresh):.0f}, most {max(r.input for r in found.rows)}"
    )
    print(f"cached: {found.total.cached / found.total.input:.1%}")
    print(f"uncached a turn: mean {mean(fresh):.0f}, median {median(fresh):.0f}")
    print(f"first turn: {fresh[0]}; the most after it: {max(fresh[1:])}")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
