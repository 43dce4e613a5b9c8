"""Time all that lazzi adds to a game master's turn, with a model that answers at once."""

import json
import random
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from driver import percentile

import lazzi

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from scripted import Scripted

THINGS = [
    "gull",
    "barrel",
    "lamp",
    "net",
    "cart",
    "oar",
    "crate",
    "door",
    "sail",
    "chain",
    "cat",
    "shutter",
    "plank",
    "heron",
    "kettle",
    "flag",
]
KINDS = [
    "wet",
    "old",
    "heavy",
    "pale",
    "broken",
    "narrow",
    "silent",
    "crooked",
    "painted",
    "distant",
    "salty",
    "restless",
]
DOES = [
    "creaks",
    "shifts",
    "gleams",
    "waits",
    "drips",
    "sways",
    "rattles",
    "leans",
    "glistens",
    "trembles",
    "looms",
    "settles",
]
WHERE = ["by the wall", "in the cold wind", "under the eaves", "near your feet", "beyond the steps"]
PLACES = ["Salt Market", "Quay", "Eel Pot Inn"]


def replies() -> Scripted:
    """No sentence comes twice, so that no cache of the validator's helps."""
    numbers, chance = count(), random.Random(1)

    def clause() -> str:
        return " ".join(map(chance.choice, (KINDS, THINGS, DOES, WHERE)))

    def sentence() -> str:
        return f"The {clause()}, and the {clause()}."

    def reply(_: object) -> str:
        n = next(numbers)
        changes = [{"type": "travel", "name": PLACES[n % 3]}] * (n % 4 == 0)
        told = [" ".join(sentence() for _ in range(3)) for _ in range(2)]
        return json.dumps(
            {
                "check": {"skill": "wits", "difficulty": 11} if n % 3 == 0 else None,
                "changes": changes,
                "failure_changes": [],
                "narration": told[0],
                "facts": [sentence()] * (n % 5 == 0),
                "failure_narration": told[1],
                "actions": [f"Look at the {thing}" for thing in chance.sample(THINGS, 3)],
            }
        )

    return Scripted(reply)


def main() -> None:
    actions = Path(__file__).with_name("campaign.txt").read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        model, verdicts, wholes, spoken = replies(), [], [], 0
        with lazzi.open("saltmarch", model=model, db=Path(folder) / "saves.db", seed=1) as game:
            for number in range(500):
                # Never the same twice, or its embedding would be at hand.
                text = actions[number % len(actions)] + "!" * (number // len(actions))
                began = time.perf_counter()
                turn = game.turn(text=text)
                verdicts.append(time.perf_counter() - began)
                spoken += sum(each.source == "model" for each in turn.sentences())
                wholes.append(time.perf_counter() - began)
                model.requests.clear()
                # As a player would, leave the indexer time to catch up.
                time.sleep(0.05)
    print(f"{spoken / 500:.2f} model sentences a turn")
    for name, part in (("first 100", slice(100)), ("last 100", slice(400, None))):
        for what, times in (("verdict", verdicts), ("whole turn", wholes)):
            shares = (f"{1000 * percentile(times[part], share):.1f}" for share in (0.5, 0.95))
            print(f"{name}, {what}: {' / '.join(shares)} ms")


if __name__ == "__main__":
    main()
