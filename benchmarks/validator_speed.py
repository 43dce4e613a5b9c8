"""The time to check one sentence, in a small world and with 10,000 lore entries.

python benchmarks/validator_speed.py FILE...
"""

import argparse
import dataclasses
import random
import time
from pathlib import Path

import numpy as np
from validator_lines import Row, read_rows, scenes, world_named

from lazzi.validation import Validator
from lazzi.validation.dictionary import frequencies
from lazzi.validation.language import language_for
from lazzi.validation.reader import shared_reader
from lazzi.world.model import NO_LINES, NO_TEXT, Local, Lore, World

SYLLABLES = ["bar", "dro", "fel", "gim", "hux", "kes", "lor", "mav", "nix", "pol", "qua", "zet"]


def with_lore(world: World, locale: str, count: int) -> World:
    """A third open, a third sealed by a word, and a third sealed with no words."""
    rng = random.Random(0)
    vocabulary = list(frequencies(locale))[100:8000]
    space = " " if language_for(locale).spaced else ""
    lore = dict(world.lore)
    for number in range(count):
        text = Local({}, space.join(rng.sample(vocabulary, 10)) + ".")
        word = ("".join(rng.choices(SYLLABLES, k=4)),)
        words = Local({locale: word}, word) if number % 3 == 1 else NO_LINES
        name = f"entry{number}"
        lore[name] = Lore(
            name, text, NO_LINES, frozenset(), (), number % 3 > 0, None, words, NO_TEXT
        )
    return dataclasses.replace(world, lore=lore)


def measure(rows: list[Row], entries: int) -> None:
    wall, cpu, loads = [], [], []
    for name, locale in sorted({(row.world, row.locale) for row in rows}):
        validator = Validator(with_lore(world_named(name), locale, entries), locale)
        began = time.process_time()
        validator.load()
        loads.append(time.process_time() - began)
        shared_reader().recall.cache_clear()  # Or a second run would find every line already read.
        mine = [row for row in rows if (row.world, row.locale) == (name, locale)]
        earlier = tuple((row.player, row.line) for row in mine[-6:])
        for row in mine:
            for sentence, scene in scenes(row):
                scene = dataclasses.replace(scene, history=earlier)
                clock, processor = time.perf_counter(), time.process_time()
                validator.check(sentence, scene)
                wall.append(time.perf_counter() - clock)
                cpu.append(time.process_time() - processor)
    print(f"{entries} more lore entries, {len(wall)} sentences, slowest load {max(loads):.1f} s")
    for label, times in (("wall", wall), ("CPU", cpu)):
        p50, p99, most = np.percentile(times, [50, 99, 100]) * 1000
        print(f"  {label:5} p50 {p50:.1f} ms, p99 {p99:.1f} ms, max {most:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    rows = [row for path in parser.parse_args().files for row in read_rows(path)]
    for entries in (0, 10_000):
        measure(rows, entries)


if __name__ == "__main__":
    main()
