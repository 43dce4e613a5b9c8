"""lazzi alone with 40 characters: bake from an empty cache, then meet each for the first time."""

import argparse
import json
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import mean

import yaml
from driver import Lazzi, Timed, bake, fresh_cache, percentile

from lazzi.models import DEFAULT_MODEL
from lazzi.models.hub import fetch

TRADES = {
    "smith": "hammer",
    "baker": "oven peel",
    "priest": "candle",
    "hunter": "bow",
    "scribe": "ledger",
    "sailor": "compass",
    "healer": "salve",
    "farmer": "scythe",
}
TEMPERS = ("gruff", "nervous", "pompous", "merry", "weary")
NAMES = ("Bel", "Cor", "Dun", "Hal", "Mar", "Ren", "Tor", "Wen"), ("ic", "a", "win", "eth", "o")
PLEAS = ("Only for an hour.", "The mayor said I could.", "I'll bring it right back.")


def town() -> dict[str, object]:
    characters = {}
    pairs = zip(product(*NAMES), product(TRADES.items(), TEMPERS), strict=True)
    for name, ((trade, tool), temper) in pairs:
        refusal = {"refuse": f"You never lend your {tool}.", "lines": "I lend nothing."}
        characters["".join(name).lower()] = {
            "persona": f"You are a {temper} {trade}. You have lived here all your life.",
            "moves": {"borrow": {"label": f"Ask to borrow the {tool}", "outcomes": [refusal]}},
        }
    return {"setting": "A small harbour town on market day.", "characters": characters}


def report(name: str, turns: list[Timed], **others: object) -> None:
    row = {
        key: [round(percentile(values, share), 3) for share in (0.5, 0.95)]
        for key in ("first", "audio", "reply", "done")
        if None not in (values := [getattr(turn, key) for turn in turns])
    }
    shares = {s: round(mean(t.has(s) for t in turns), 3) for s in ("rehearsed", "authored")}
    print(name, json.dumps({"turns": len(turns)} | row | shares | others), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL, help="a hub id")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--cache", type=Path, help="keep the baked cache here, or reuse it")
    parser.add_argument("--bake-only", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        world, cache = Path(folder) / "town.yaml", options.cache or Path(folder) / "cache"
        world.write_text(yaml.safe_dump(town()))
        tuning = (world, "--model", fetch(options.model), "--threads", options.threads)
        if not cache.exists():
            began = time.perf_counter()
            bake(fresh_cache(cache), *tuning, "--count", 1, "--no-small-talk")
            print(f"baked in {time.perf_counter() - began:.0f} s", flush=True)
        if not options.bake_only:
            meet(cache, (*tuning, "--db", Path(folder) / "saves.db"))


def meet(cache: Path, arguments: tuple[object, ...]) -> None:
    asks = [
        {"do": "turn", "npc": npc, "move": "borrow", "text": PLEAS[number % len(PLEAS)]}
        for number, npc in enumerate(town()["characters"])
    ]
    began = time.perf_counter()
    game, turns = Lazzi(*arguments, LAZZI_CACHE=cache), []
    ready = round(time.perf_counter() - began, 1)
    for ask in asks:
        turns.append(game.turn(ask))
        game.measure_memory()
    game.close()
    report("never met", turns, ready=ready, megabytes=round(game.peak_memory / 1e6))
    game, turns = Lazzi(*arguments, "--voice", LAZZI_CACHE=cache), []
    for ask in asks[:12]:
        game.ask({"do": "approach", "npc": ask["npc"]})
        time.sleep(3)
        turns.append(game.turn(ask))
    game.close()
    report("with Piper, 3 s after approach", turns)


if __name__ == "__main__":
    main()
