"""Time the prover, and the gym with no model. Each runs as the command, in a process of its own."""

import json
import sys
import tempfile
import time
from pathlib import Path

import psutil
import yaml


def quests(count: int) -> dict:
    """Each is begun, dropped or finished on its own, pays gold, and is needed for the ending."""

    def giver(n: int) -> dict:
        steps = {"start": ("new", "on"), "drop": ("on", "new"), "finish": ("on", "done")}
        moves = {
            name: {"when": f"q{n} == {was}", "accept": "-", "do": {"set": {f"q{n}": now}}}
            for name, (was, now) in steps.items()
        }
        moves["finish"]["do"] |= {"give": {"gold": 5}, "by": "world"}
        return {"moves": {name: {"outcomes": [outcome]} for name, outcome in moves.items()}}

    return {
        "variables": {f"q{n}": ["new", "on", "done"] for n in range(count)},
        "characters": {f"c{n}": giver(n) for n in range(count)},
        "goals": {f"g{n}": f"q{n} == done" for n in range(count)},
        "endings": [
            {"when": " and ".join(f"q{n} == done" for n in range(min(40, count))), "say": "-"}
        ],
    }


def dials(count: int, tangled: bool) -> dict:
    """Nothing can be left out. If `tangled`, each move reads every dial, so none is looked up."""
    total = " + ".join(f"d{n}" for n in range(count))
    moves = {
        f"turn_{n}_{by + 1}": {
            "outcomes": [
                {
                    "when": f"{total if tangled else f'd{n}'} >= 0",
                    "accept": "-",
                    "do": {"add": {f"d{n}": by}},
                }
            ]
        }
        for n in range(count)
        for by in (1, -1)
    }
    return {
        "variables": {f"d{n}": {"min": 0, "max": 10} for n in range(count)},
        "characters": {"panel": {"moves": moves}},
        "invariants": {"bounded": f"{total} <= {10 * count}"},
    }


def measure(*arguments: object) -> tuple[dict, float, float]:
    """The last line of output, the seconds taken, and the peak memory in MB."""
    command = [sys.executable, "-m", "lazzi", *map(str, arguments), "--json"]
    with tempfile.TemporaryFile() as output:
        began, peak, process = time.perf_counter(), 0, psutil.Popen(command, stdout=output)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - began
        output.seek(0)
        return json.loads(output.readlines()[-1]), seconds, peak / 2**20


def main(folder: Path) -> None:
    worlds = {
        "hollowmere": None,
        "greyfen": None,
        "40 quests": quests(40),
        "400 quests": quests(400),
        "5 dials": dials(5, False),
        "5 tangled dials": dials(5, True),
    }
    for name, world in worlds.items():
        path = folder / "world.yaml"
        path.write_text(yaml.safe_dump(world))
        last, seconds, peak = measure("prove", path if world else name)
        counts = f"{last['states']:,} states, {last['transitions']:,} transitions"
        print(
            f"prove {name}: {last['result']}, {counts}, {seconds:.1f} s, {peak:.0f} MB", flush=True
        )
    for name, cores in (("hollowmere", 1), ("hollowmere", 2), ("greyfen", 1)):
        options = [
            "--trials",
            100_000 if name == "hollowmere" else 20_000,
            "--threads",
            cores,
            "--db",
            folder / f"{name}{cores}.db",
        ]
        last, seconds, _ = measure("gym", name, "--model", "none", *options)
        print(
            f"gym {name}, {cores} core(s): {last['trials'] / seconds:,.0f} turns a second",
            flush=True,
        )
    last, seconds, _ = measure("audit", "verify", "--db", folder / "hollowmere1.db")
    print(f"audit verify: {last['decisions'] / seconds:,.0f} decisions a second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
