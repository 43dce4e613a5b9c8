"""Play a generated, hostile game master under a referee that shares no code with the rules."""

import argparse
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import lazzi

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from campaign_play import play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--saves", type=int, default=10)
    parser.add_argument("--turns", type=int, default=1000, help="in each save")
    options, seen, began = parser.parse_args(), Counter[str](), time.perf_counter()
    for seed in range(100, 100 + options.saves):
        with ExitStack() as stack:

            def begin(model: object, seed: int = seed) -> lazzi.Game:
                return stack.enter_context(
                    lazzi.open("saltmarch", model=model, db=":memory:", seed=seed)
                )

            seen += play(begin, options.turns, seed)
    took = time.perf_counter() - began
    print(f"{options.saves * options.turns} turns broke no bound, in {took:.0f} s: {dict(seen)}")


if __name__ == "__main__":
    main()
