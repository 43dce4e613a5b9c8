"""Time each feature through each interface, on small inputs and on ten times as much.

uv run python benchmarks/features.py [library] [command] [http] [page]

There is no model. A time is that of the processor, for all processes together, so other work on the
machine changes it little. Waiting for the disk is not in it.
"""

import argparse
import itertools
import json
import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import yaml
from driver import Lazzi
from rules import crowd

import lazzi

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from browsing import chromium, expect, press, tab
from processes import jsonl, run
from serving import TOKEN, Server

# Of the small inputs. The rest are in proportion.
CHARACTERS = 30
# Quick work is repeated for this long, since other processes' times come in steps of 10 ms.
SECONDS = 0.3
# Enough turns over HTTP for the server to take a snapshot or two.
TURNS = 300
TALK = {"npc": "npc1", "text": "What happened to the mill?"}
LINE = {"npc": "npc1", "move": "ask", "line": "You will not have it until the work is done."}
NEW = map(str, itertools.count())
Jobs = Iterator[tuple[str, Callable[[], object]]]


class Inputs:
    """Made in the working folder."""

    def __init__(self, size: int) -> None:
        os.environ["LAZZI_DB"] = "made.db"
        self.text = yaml.safe_dump(crowd(size), sort_keys=False)
        self.world = Path(self.fresh_world("world"))
        steps = [
            {"npc": f"npc{n % size}", "move": ("talk", "ask", "buy_bread", "haggle")[n % 4]}
            | ({} if n % 4 else {"text": f"I come with news of year {n}."})
            for n in range(size * 10)
        ]
        Path("world/test.yaml").write_text(yaml.safe_dump({"scenario": "All", "steps": steps}))
        with lazzi.open(self.world, model="none", save="long") as game:
            for number, step in enumerate(steps):
                game.turn(**step, id=f"t{number}").wait()
                if number % 10 == 0:
                    game.remember("npc1", f"In year {number} the mill ground {number * 7} sacks.")
            game.recall(**TALK)
        with lazzi.saves(world=self.world) as saves:
            self.save = saves.export("long")
        entries = [
            {"keys": [f"tower {n}"], "content": f"Tower {n} was built in {n + 900}. It is empty."}
            for n in range(size * 10)
        ]
        card = {"name": "Tam", "description": "A ferryman.", "character_book": {"entries": entries}}
        self.card = json.dumps(card).encode()
        rows = (f"Ware {n},npc{n % size},{n + 1}\n" for n in range(size * 10))
        self.sheet = "".join(["name,seller,price\n", *rows]).encode()
        for name, data in (("save.json", self.save), ("card", self.card), ("sheet", self.sheet)):
            Path(name).write_bytes(data)

    def fresh_database(self) -> None:
        """As it was made, with its memories embedded."""
        os.environ["LAZZI_DB"] = shutil.copy("made.db", f"saves{next(NEW)}.db")

    def fresh_world(self, name: str = "") -> str:
        folder = Path(name or f"world{next(NEW)}")
        folder.mkdir()
        (folder / "world.yaml").write_text(self.text)
        return str(folder)


def library(given: Inputs) -> Jobs:
    def opened() -> lazzi.Game:
        return lazzi.open(given.world, model="none", save="long")

    yield "Check a world", lambda: lazzi.check(given.world)
    yield "Resume a save", lambda: opened().close()
    with lazzi.saves(world=given.world) as saves:
        yield "Export a save", lambda: saves.export("long")
        yield "Import a save", lambda: saves.restore(given.save, "copy", replace=True)
    with lazzi.open(given.world, model="none", save="long") as game:
        game.recall(**TALK)
        yield "Recall", lambda: game.recall(**TALK)
        yield "Read the state", lambda: game.state
        yield "A turn, and undo", lambda: (game.turn("npc1", "ask").text(), game.undo())
        yield "A turn", lambda: game.turn("npc1", "haggle").text()
        yield "An event", lambda: game.event("finish2")
    vetter = lazzi.vetter(given.world)
    vetter.vet(**LINE)
    yield "Vet a line", lambda: vetter.vet(**new_line())
    yield "Import a card", lambda: lazzi.import_world(given.card)
    yield "Import a sheet", lambda: lazzi.import_world(given.sheet, given.fresh_world())


def command(given: Inputs) -> Jobs:
    def ran(*arguments: object, stdin: bytes = b"") -> None:
        done = run(*arguments, stdin=stdin)
        assert done.returncode == 0, done.stdout[-500:] + done.stderr

    world, plain = given.world, (given.world, "--model", "none")
    restore = ("saves", "import", "save.json", "--world", world, "--replace", "--name", "copy")
    yield "Check a world", lambda: ran("check", world)
    yield "Resume a save", lambda: ran("play", *plain, "--save", "long", "--json")
    yield "Export a save", lambda: ran("saves", "export", "long", f"save{next(NEW)}.json")
    yield "Audit", lambda: ran("audit", "verify")
    yield "Import a save", lambda: ran(*restore)
    game = Lazzi(*plain, "--save", "long")
    game.ask({"do": "recall", **TALK})
    yield "Recall", lambda: game.ask({"do": "recall", **TALK})
    yield "Read the state", lambda: game.ask({"do": "state"})
    turn = {"do": "turn", "npc": "npc1"}
    yield "A turn, and undo", lambda: (game.turn(turn | {"move": "ask"}), game.ask({"do": "undo"}))
    yield "A turn", lambda: game.turn(turn | {"move": "haggle"})
    yield "An event", lambda: game.ask({"do": "event", "name": "finish2"})
    game.close()
    yield "Vet a line", lambda: ran("vet", world, "--json", stdin=jsonl(LINE))
    yield "Import a card", lambda: ran("import", "card", "--out", f"card{next(NEW)}")
    yield "Import a sheet", lambda: ran("import", "sheet", "--out", given.fresh_world())
    yield "List the lines", lambda: ran("lines", world, "--csv", f"lines{next(NEW)}.csv")
    yield "Prove", lambda: ran("prove", world)
    yield "Play a scenario", lambda: ran("test", world)
    yield "Gym, 100 trials", lambda: run("gym", *plain, "--trials", 100, "--db", ":memory:")
    yield "Costs", lambda: ran("costs")


def http(given: Inputs) -> Jobs:
    with Server(given.world) as server:

        def call(method: str, path: str, **more: object) -> None:
            server.http.request(method, path, **more).raise_for_status()

        copy = "/sessions/copy/save?replace=true"
        draft = {"files": {"world.yaml": given.text}}
        yield "Check a world", lambda: call("PUT", "/studio/check", json=draft)
        yield "Resume a save", Times(1, lambda: server.start("long"))
        yield "Export a save", lambda: call("GET", "/sessions/long/save")
        yield "Import a save", lambda: call("PUT", copy, content=given.save)
        yield "Record a scenario", lambda: call("GET", "/sessions/long/scenario")
        yield "Read the log", Times(1, lambda: call("GET", "/sessions/long/log"))
        yield "Why", lambda: call("GET", "/sessions/long/why?id=t1")
        yield "Blackboard", lambda: call("GET", "/sessions/long/board?npc=npc1")
        game = server.start("long")
        game.do("recall", **TALK)
        yield "Recall", lambda: game.do("recall", **TALK)
        yield "Read the state", lambda: game.state
        yield "A turn, and undo", Times(TURNS, lambda: (game.turn("npc1", "ask"), game.do("undo")))
        yield "A turn", Times(TURNS, lambda: game.turn("npc1", "haggle"))
        yield "An event", lambda: game.do("event", name="finish2")
        call("POST", "/vet", json=LINE)
        yield "Vet a line", lambda: call("POST", "/vet", json=new_line())
        yield "Import a card", lambda: call("POST", "/import", content=given.card)
        yield "Prove", lambda: call("POST", "/studio/prove")
        yield "Costs", lambda: call("GET", "/costs")


def page(given: Inputs) -> Jobs:
    with (
        chromium(shutil.which("chromium")) as browser,
        Server(given.world) as server,
        tab(browser, f"{server.url}/health") as shown,
    ):
        # Chromium asks for an icon for that first, bare page.
        shown.refusals.append(401)
        shown.evaluate('localStorage["session of world"] = "long"')

        def until(selector: str, text: str = "") -> None:
            shown.locator(selector, has_text=text).first.wait_for(timeout=120_000)

        def resume() -> None:
            shown.goto(f"{server.url}/#token={TOKEN}")
            until(".log .words")

        def turn() -> None:
            said = shown.locator(".fresh").count()
            shown.locator(".composer textarea").fill("Tell me more.")
            shown.keyboard.press("Enter")
            expect(shown.locator(".fresh")).to_have_count(said + 1)

        def visit(name: str, selector: str, text: str = "") -> None:
            shown.get_by_role("tab", name=name).click()
            until(selector, text)

        yield "Resume a save", Times(1, resume)
        turn()
        yield "A turn", Times(5, turn)
        shown.get_by_role("link", name="Studio").click()
        yield "Why", Times(1, lambda: visit("Why", ".stack", "word"))
        yield "Blackboard", Times(1, lambda: visit("Blackboard", "button", "finish2"))
        yield "Costs", Times(1, lambda: visit("Costs", ".figures"))
        yield "Check a world", Times(1, lambda: visit("World", ".rows", "No problems."))
        shown.get_by_role("tab", name="Tests").click()
        yield "Prove", Times(1, lambda: (press(shown, "Prove"), until(".finding")))


def new_line() -> dict[str, str]:
    """Lest a cache answer."""
    word = "".join(chr(97 + int(digit)) for digit in next(NEW))
    return LINE | {"line": f"You will not have it until the work is done, {word}."}


@dataclass
class Times:
    """Work that is done just so often. Some is another thing the second time."""

    count: int
    work: Callable[[], object]

    def __call__(self) -> None:
        for _ in range(self.count):
            self.work()


def used() -> float:
    times = os.times()
    total = time.process_time() + times.children_user + times.children_system
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(child.cpu_times()[:4])
    return total


def seconds(work: Callable[[], object]) -> float:
    began, clock, runs = used(), time.perf_counter(), 0
    if isinstance(work, Times):
        work()
        return (used() - began) / work.count
    while not runs or time.perf_counter() - clock < SECONDS:
        work()
        runs += 1
    return (used() - began) / runs


def main() -> None:
    interfaces = {each.__name__: each for each in (library, command, http, page)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interfaces", nargs="*", default=list(interfaces))
    options = parser.parse_args()
    table = defaultdict(lambda: defaultdict(list))
    for size in (CHARACTERS, 10 * CHARACTERS):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            given = Inputs(size)
            for name in options.interfaces:
                given.fresh_database()
                for feature, work in interfaces[name](given):
                    ms = 1000 * seconds(work)
                    table[feature][name].append(f"{ms:.1f}" if ms < 10 else f"{ms:,.0f}")
                    print(size, name, feature, table[feature][name][-1], file=sys.stderr)
    print("| ms, small / ten times |", " | ".join(options.interfaces), "|")
    for feature, row in table.items():
        print("|", feature, "|", " | ".join(" / ".join(row[n]) for n in options.interfaces), "|")


if __name__ == "__main__":
    main()
