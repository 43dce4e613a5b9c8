"""Time lazzi beside llama-cpp-python: the same file, threads, prompts and lines, turn by turn.

Each side is frozen while another has its turn. Linux only, for PSS and the freezing.
"""

import argparse
import json
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import mean

from chart import draw
from driver import Child, Json, Lazzi, Timed, bake, fresh_cache, percentile, read_script

import lazzi
from lazzi.game.stage import TEMPERATURE
from lazzi.game.turn import Sentence
from lazzi.models import DEFAULT_MODEL, Message, Priority, Request
from lazzi.models.hub import fetch
from lazzi.models.llama.template import ChatTemplate
from lazzi.narration.lengths import SHORT
from lazzi.narration.sentences import Cutter

HERE = Path(__file__).parent
PEER, BARE, IDLE, DRAFTS = "llama-cpp-python", "lazzi", "lazzi, idle time", "lazzi, idle and drafts"


class Peer(Child):
    """It is given lazzi's prompts and stops at lazzi's budget, but nothing checks its words."""

    def __init__(self, python: str, file: Path, threads: int) -> None:
        super().__init__([python, HERE / "latency_peer.py", file, threads])
        ready = self.ready
        self._template = ChatTemplate(ready["template"], ready["bos"], ready["eos"], str)
        self.game = lazzi.open(model="none", db=":memory:", seed=1)
        self._read: dict[str, tuple[Message, ...]] = {}

    def warm(self, npc: str) -> None:
        """Off the clock, so that it never pays for a cold persona or a shortened history."""
        request, last = self.game.troupe.stage.idle_request(npc), self._read.get(npc)
        if not last or request.messages[: len(last)] != last:
            self._start(request, 0)
            self.read()

    def turn(self, turn: Json) -> Timed:
        stage, npc, speech = self.game.troupe.stage, turn["npc"], self.game.narrator.speech
        decided = self.game.turn(npc, turn["move"], turn["text"])
        played = stage.save.fold.talks[npc][-1]
        past = stage.save.past(npc, played.place)
        worded = stage.narrator.to_word(decided.verdict, played.before, turn["text"])
        setting = stage.set(worded, played.before, turn["text"], past)
        request = stage.request(setting, (), Priority.FOCUS)
        timed, cutter, began = Timed(), Cutter(speech.abbreviations, True), time.perf_counter()
        self._start(request, request.max_tokens)
        while not timed.done:
            event, now = self.read(), time.perf_counter() - began
            found = cutter.finish() if "end" in event else cutter.feed(event["text"])
            timed.sentences += [(now, "model", sentence) for sentence in found]
            if "end" in event or SHORT.enough([text for _, _, text in timed.sentences], speech):
                timed.done = now
        self.send({})
        while "end" not in event:
            event = self.read()
        played.told = setting.brief
        self._read[npc] = request.messages
        played.segments[:] = [Sentence(text, "model") for _, _, text in timed.sentences]
        return timed

    def _start(self, request: Request, tokens: int) -> None:
        job = {"npc": request.lane.split()[0], "prompt": self._template.render(request.messages)}
        self.send(job | {"tokens": tokens, "seed": request.seed, "heat": TEMPERATURE})


def summary(turns: list[Timed], memory: int) -> Json:
    times = {
        name: [round(percentile(values, share), 4) for share in (0.5, 0.95)]
        for name in ("verdict", "first", "reply", "done")
        if None not in (values := [getattr(turn, name) for turn in turns])
    }
    return times | {
        "words": round(mean(turn.words for turn in turns), 1),
        "fallbacks": round(mean(turn.has("authored") for turn in turns), 3),
        "openers": round(mean(turn.has("rehearsed") for turn in turns), 3),
        "megabytes": round(memory / 1e6),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="a Python that has llama-cpp-python, built natively")
    parser.add_argument("--model", default=DEFAULT_MODEL, help="a hub id")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--turns", type=int, default=60)
    parser.add_argument("--idle", type=float, default=2, help="seconds between turns")
    parser.add_argument("--pace", type=float, default=0.2, help="seconds a key: 0.2 is 60 wpm")
    parser.add_argument("--baked", type=Path, help="a cache folder that was baked already")
    parser.add_argument("--out", type=Path, default=HERE / "latency.json")
    options = parser.parse_args()
    file = fetch(options.model)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sides = open_sides(options, file, scratch, stack)
        results = play(options, sides)
    report = {name: summary(results[name], side.peak_memory) for name, side in sides.items()}
    method = {key: getattr(options, key) for key in ("model", "threads", "turns", "idle", "pace")}
    options.out.write_text(json.dumps(method | {"sides": report}, indent=1) + "\n")
    draw(report, options.out.with_suffix(".svg"))
    for name, row in report.items():
        print(name, json.dumps(row))


def open_sides(
    options: argparse.Namespace, file: Path, scratch: Path, stack: ExitStack
) -> dict[str, Child]:
    tuning = ["--model", str(file), "--threads", str(options.threads)]
    baked = options.baked or fresh_cache(scratch / "baked")
    if not options.baked:
        bake(baked, *tuning)
    sides: dict[str, Child] = {}
    for number, name in enumerate((PEER, BARE, IDLE, DRAFTS)):
        if name == PEER:
            side: Child = Peer(options.peer, file, options.threads)
            for npc in side.game.world.characters:
                side.warm(npc)
        else:
            cache = fresh_cache(scratch / str(number))
            shutil.copytree(baked / "prefixes", cache / "prefixes")
            if name != BARE:
                shutil.copytree(baked / "openers", cache / "openers")
            extra = ["--db", cache / "saves.db", "--seed", 1, *["--no-rehearse"] * (name == BARE)]
            side = Lazzi(*tuning, *extra, LAZZI_CACHE=cache)
            # Both sides start with the personas read.
            time.sleep(options.idle * 2)
        stack.callback(side.close)
        side.freeze()
        sides[name] = side
    return sides


def play(options: argparse.Namespace, sides: dict[str, Child]) -> dict[str, list[Timed]]:
    results: dict[str, list[Timed]] = defaultdict(list)
    for command in read_script(HERE / "turns.txt"):
        if len(results[PEER]) == options.turns or command["do"] == "restart":
            break
        for name, side in sides.items():
            with side.awake():
                if command["do"] == "turn":
                    results[name].append(timed := take_turn(options, name, side, command))
                    side.measure_memory()
                    times = f"{timed.first:.2f} {timed.reply:.2f} {timed.done:.2f}"
                    marks = "".join(source[0] for _, source, _ in timed.sentences)
                    print(
                        f"{name:24}{times} {marks:4} {command['text']} > {timed.text}", flush=True
                    )
                elif isinstance(side, Peer):
                    side.game.set(gold=command["gold"])
                else:
                    side.ask(command)
    return results


def take_turn(options: argparse.Namespace, name: str, side: Child, turn: Json) -> Timed:
    if name == PEER:
        side.warm(turn["npc"])
    if name in (IDLE, DRAFTS):
        side.ask({"do": "approach", "npc": turn["npc"]})
        time.sleep(options.idle)
    if name == DRAFTS:
        side.type(turn, options.pace)
    return side.turn(turn)


if __name__ == "__main__":
    main()
