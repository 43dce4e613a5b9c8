"""Play a script on a real model, print every exchange unedited, and count the fallbacks."""

import argparse
import time
from pathlib import Path

from driver import Lazzi, read_script

from lazzi.models import DEFAULT_MODEL

MARKS = {"model": "", "rehearsed": "(rehearsed) ", "authored": "(authored) "}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to lazzi play.")
    parser.add_argument("--script", type=Path, default=Path(__file__).with_name("turns.txt"))
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--idle", type=float, default=0, help="seconds between turns")
    options, others = parser.parse_known_args()
    game, turns, fallbacks, seed = None, 0, 0, 0
    for command in [{"do": "restart"}, *read_script(options.script)]:
        if command["do"] == "restart":
            if game:
                game.close()
            seed += 1
            game = Lazzi("--model", options.model, "--seed", seed, *others)
        elif command["do"] != "turn":
            game.ask(command)
        else:
            time.sleep(options.idle)
            timed = game.turn(command)
            turns, fallbacks = turns + 1, fallbacks + timed.has("authored")
            reply = " ".join(MARKS[source] + text for _, source, text in timed.sentences)
            print(f"{turns}. {command['npc']} {command['move']} [{timed.outcome}]", end=" ")
            print(f"{command['text']}\n    {reply}", flush=True)
    game.close()
    print(f"{fallbacks} of {turns} turns had an authored line ({fallbacks / turns:.1%}).")


if __name__ == "__main__":
    main()
