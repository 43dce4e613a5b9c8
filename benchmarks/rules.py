"""Time all that needs no model, on Hollowmere and on worlds of 500 and 5,000 characters."""

import json
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path
from statistics import median

import yaml
from driver import Lazzi, percentile

import lazzi
from lazzi.authoring.check import load_world
from lazzi.rules.decide import decide, legal_moves
from lazzi.rules.state import State


def crowd(count: int) -> dict[str, object]:
    """Each character has a secret, a stall, a variable, a guarded item and a roll."""
    world = {key: {} for key in ("variables", "items", "lore", "events", "characters")}
    for n in range(count):
        word = "vor" + "".join("bdfgklmnpr"[int(digit)] + "a" for digit in f"{n:04}")
        done = f'task{n} == "done"'
        world["variables"][f"task{n}"] = {"values": ["open", "done"], "hidden": True}
        world["items"][f"token{n}"] = f"token {n}"
        world["events"][f"finish{n}"] = {"do": {"set": {f"task{n}": "done"}}}
        secret = {"text": f"The word is {word}.", "words": word, "until": done}
        world["lore"][f"word{n}"] = secret | {"known_by": f"npc{n}"}
        ask = [
            {
                "when": done,
                "accept": "Hand it over.",
                "do": {"give": f"token{n}"},
                "lines": "Here.",
            },
            {"refuse": "You keep it until the work is done.", "lines": ["No.", "Work first."]},
        ]
        haggle = [{"when": "roll.passed", "accept": "Give in."}, {"refuse": "Stand firm."}]
        world["characters"][f"npc{n}"] = {
            "persona": f"You keep stall number {n} by the east wall, and you trust nobody.",
            "holds": f"token{n}",
            "sells": {"bread": 2},
            "moves": {
                "ask": {"outcomes": ask},
                "haggle": {"roll": {"against": 12}, "outcomes": haggle},
            },
        }
    world["items"]["bread"] = "bread"
    return world | {"player": {"gold": 100_000}}


def seconds(work, runs: int = 5) -> float:
    return median(timeit.repeat(work, number=1, repeat=runs))


def measure(name: str, source: str | Path, scratch: Path, runs: int) -> None:
    world = load_world(source)
    state, npc = State.start(world), next(iter(world.characters))
    moves = [move.id for move in legal_moves(world, state, npc)]
    slowest = max(
        seconds(lambda m=move: [decide(world, state, npc, m, 1) for _ in range(1000)])
        for move in moves
    )
    command = [sys.executable, "-m", "lazzi", "check", str(source)]
    checking = seconds(lambda: subprocess.run(command, capture_output=True, check=True), runs)
    ready, arguments = [], (source, "--model", "none", "--db", scratch / f"{name}.db")
    for run in range(runs):
        began = time.perf_counter()
        game = Lazzi(*arguments)
        ready.append(time.perf_counter() - began)
        if run < runs - 1:
            game.close()
    turn = {"do": "turn", "npc": npc, "move": moves[1], "text": "I have come a long way for this."}
    piped = [game.turn(turn).verdict for _ in range(300)]
    game.close()
    with lazzi.open(source, model="none", db=scratch / f"{name}.db", save="long") as opened:
        whole = timeit.repeat(
            lambda: opened.turn(npc, moves[1], turn["text"]), number=1, repeat=2000
        )
    row = {
        "slowest decide, µs": slowest * 1000,
        "check, s": checking,
        "ready, s": median(ready),
        "verdict over --json p50, ms": median(piped) * 1000,
        "p95": percentile(piped, 0.95) * 1000,
        "whole turn by library, first 200, ms": median(whole[:200]) * 1000,
        "last 200 of 2,000": median(whole[-200:]) * 1000,
    }
    print(
        name, json.dumps({k: round(v, 2) for k, v in row.items()}, ensure_ascii=False), flush=True
    )


def main() -> None:
    # Beside the script, since a temporary folder may be in memory and hide the cost of a commit.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:
        scratch = Path(folder)
        measure("hollowmere", "hollowmere", scratch, 7)
        for count, runs in ((500, 3), (5000, 1)):
            (scratch / "crowd.yaml").write_text(yaml.safe_dump(crowd(count)))
            measure(str(count), scratch / "crowd.yaml", scratch, runs)


if __name__ == "__main__":
    main()
