"""How often a line reaches its spoken move, and how long that takes among 500 moves."""

import argparse
import os
import statistics
import tempfile
import time
from collections import Counter
from itertools import islice, product
from pathlib import Path

from spoken_lines import Speaker, speakers

import lazzi

TOPICS = "mill bridge tower well chapel forge harbour quarry orchard market"
TOPICS += " crypt barracks lighthouse ferry prison granary vineyard library stable garden"
OWNERS = "old north south east west"
QUESTIONS = {
    "where": ["Where is the {}?", "How do I get to the {}?", "Which way to the {}?"],
    "who": ["Who owns the {}?", "Whose is the {}?", "Who runs the {}?"],
    "fire": ["Who burnt the {}?", "How did the {} catch fire?", "Tell me of the fire at the {}."],
    "key": ["Give me the key to the {}.", "Unlock the {}.", "Let me into the {}."],
    "buy": ["I want to buy the {}.", "Sell me the {}.", "Is the {} for sale?"],
}


def accuracy(cast: list[Speaker], show: bool) -> None:
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for speaker in cast:
        listener, moves = speaker.listening()
        for text, wanted in speaker.lines:
            heard = listener.hear(moves, text)
            made = heard and heard[1].id
            for group in (speaker.locale, "all"):
                counts[group, wanted is not None, made == wanted] += 1
            if show and made != wanted:
                print(f"{wanted} -> {made}: {text}")
    for group in [*dict.fromkeys(speaker.locale for speaker in cast), "all"]:
        hit, missed, quiet, false = (counts[group, *k] for k in product((True, False), repeat=2))
        print(
            f"{group}: {hit} of {hit + missed} ({hit / (hit + missed):.1%}) reach their move; "
            f"{false} of {quiet + false} others ({false / (quiet + false):.1%}) make one"
        )


def speed(cast: list[Speaker], count: int) -> None:
    crowded = Speaker("en", f"crowded {count} {os.getpid()}")
    names = product(range(count // 500 + 1), OWNERS.split(), TOPICS.split(), QUESTIONS.items())
    for n, owner, topic, (kind, rows) in islice(names, count):
        place = f"{owner} {topic}" + f" {n + 1}" * bool(n)
        crowded.examples[f"{kind}_{owner}_{topic}_{n}"] = [row.format(place) for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        for start in ("first start", "later start"):
            began = time.perf_counter()
            game = lazzi.open(crowded.world(), model="none", db=Path(folder, "saves.db"))
            print(f"{count} moves, {start}: {time.perf_counter() - began:.1f} s")
            times = []
            with game:
                for text, _ in (line for s in cast if s.locale == "en" for line in s.lines):
                    began = time.perf_counter()
                    game.turn("npc", text=text)
                    times.append(1000 * (time.perf_counter() - began))
    marks = statistics.quantiles(times, n=100)
    print(f"a whole turn: p50 {marks[49]:.1f} ms, p99 {marks[98]:.1f} ms, of {len(times)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("--show", action="store_true", help="list the lines that go wrong")
    parser.add_argument("--moves", type=int, default=0, help="also time turns among this many")
    options = parser.parse_args()
    everyone = list(speakers(options.lines))
    accuracy(everyone, options.show)
    if options.moves:
        speed(everyone, options.moves)
