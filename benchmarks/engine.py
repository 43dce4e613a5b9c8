"""Time the local engine, alone or taking turns with llama-cpp-python on the same GGUF file.

uv run python benchmarks/engine.py [MODEL] [--peer PYTHON] [--only speed,typing,memory]
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen

import psutil
from driver import fresh_cache

from lazzi.models import DEFAULT_MODEL, Message, Request, Settings
from lazzi.models.hub import fetch
from lazzi.models.llama.model import LocalModel
from lazzi.models.llama.template import ChatTemplate
from lazzi.models.speech import open_speech

VILLAGE = (
    "You live in Hollowmere, a small village beside a black lake. It is night and it is raining. "
    "The market closes at dusk, the watchtower is never empty, and the crypt lies behind an iron "
    "gate that only the Captain may have opened. Strangers are rare and seldom bring good news. "
    "The miller drowned last spring, the harvest was thin, and the road north has been closed "
    "since the bridge fell. People pay in gold and nobody gives credit. The chapel bell has not "
    "rung for a year, and the priest will not say why. Wolves come down from the hills when the "
    "frost sets in, so the shepherds sleep among their flocks. There is one inn, the Drowned Rat, "
    "whose ale is sour and whose beds are damp. Children are told that the lake keeps whatever it "
    "is given. The old families do not speak to the new ones, and the new ones have been here for "
    "eighty years. Tax is collected at midsummer by a man whom nobody will look in the eye. "
    "Speak as one of these people would: plainly, briefly, and only of what you know. Never "
    "describe your own actions, never make lists, and never say that you are a machine. Answer "
    "what the traveller has just said in one or two sentences, then stop. "
)
PERSONA = (
    "You are {name}, a tired and dutiful guard with a dry turn of phrase. You have stood at your "
    "post for eleven years, your boots leak, and you would give a month's pay for a fire and a "
    "bowl of soup. You trust rules more than people."
)
LINES = [
    "My sister is sick and the cure is inside.",
    "How long have you been standing here",
    "I only need the key for an hour, friend.",
]
DIRECTIVE = "[Refuse. The key stays with you until the Captain says otherwise.]"
OPENER = "No, the key stays with me."
WORDS = "one two three four five six seven eight nine ten red green blue black white brown old new"
KEYSTROKE = 0.2
# Seconds from sending a request to each of its tokens.
Times = list[float]


def request(name: str, text: str, tokens: int, begun: str = "") -> Request:
    messages = (Message("system", VILLAGE + PERSONA.format(name=name)), Message("user", text))
    return Request(messages, lane=name, begun=begun, max_tokens=tokens, min_tokens=tokens)


class Lazzi:
    name = "lazzi"

    def __init__(self, path: Path, settings: Settings) -> None:
        self.model = LocalModel(path, settings)
        self.model.load()
        self.pid = self.model.pid
        self.close = self.model.close

    def ask(self, request: Request) -> Times:
        began = time.perf_counter()
        reply = self.model.start(request)
        times = [time.perf_counter() - began for _ in iter(lambda: reply.read(600), None)]
        self.usage = reply.usage
        return times or [time.perf_counter() - began]


class Peer:
    name = "peer"

    def __init__(self, python: str, path: Path, threads: int) -> None:
        command = [python, "-u", Path(__file__).with_name("engine_peer.py"), path, str(threads)]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1)
        self._template = ChatTemplate(*json.loads(self._process.stdout.readline()), str)
        self.pid = self._process.pid

    def ask(self, request: Request) -> Times:
        prompt = self._template.render(request.messages, request.begun)
        print(json.dumps([request.lane, prompt, request.max_tokens]), file=self._process.stdin)
        return json.loads(self._process.stdout.readline())

    def close(self) -> None:
        self._process.communicate()


Record = Callable[[str, Lazzi | Peer, float], None]


def speed(ours: Lazzi, sides: list[Lazzi | Peer], rounds: int, record: Record) -> None:
    """Long and short reads, and writing, after a prompt of about 350 tokens."""
    for side in sides:
        taken = side.ask(request("Aldric", LINES[0], 1))[0]
        record("prefill, tokens/s", side, ours.usage.prompt_tokens / taken)
    for round_ in range(rounds):
        for side in sides[:: -1 if round_ % 2 else 1]:
            times = side.ask(replace(request("Aldric", LINES[0], 24), seed=round_))
            record("decode, tokens/s", side, 23 / (times[-1] - times[0]))
            for count in (1, 2, 4, 8, 16):
                # Each word is one token, and each read starts with another word than the last.
                begun = " ".join((WORDS.split() * 2)[count : 2 * count])
                taken = side.ask(request("Aldric", LINES[0], 1, begun))[0]
                record(f"first token after {count} new, ms", side, taken * 1000)


def typing(ours: Lazzi, sides: list[Lazzi | Peer], rounds: int, record: Record) -> None:
    """From sending a line to the 20th token after its opener."""
    for round_ in range(rounds):
        line = LINES[round_ % len(LINES)]

        def turn(text: str) -> Request:
            return request("Aldric", f"{DIRECTIVE}\n{text}", 20, OPENER)

        for side in sides:
            side.ask(request("Aldric", "Evening.", 1))
            record("20 tokens, no drafts, ms", side, side.ask(turn(line))[-1] * 1000)
        for pause in (KEYSTROKE, 1.0):
            ours.ask(request("Aldric", "Evening.", 1))
            for typed in range(1, len(line) + 1):
                ours.model.warm(replace(turn(line[:typed]), write_ahead=20))
                time.sleep(KEYSTROKE if typed < len(line) else pause)
            taken = ours.ask(turn(line))[-1]
            record(f"20 tokens, sent {pause} s after the last key, ms", ours, taken * 1000)


def memory(ours: Lazzi, sides: list[Lazzi | Peer], rounds: int, record: Record) -> None:
    """The peer takes an instance for each lane, so it stops at three."""
    names = ["Aldric", *(f"Guard {number}" for number in range(1, 40))]
    for side in sides:
        for name in names[:3] * 2:
            side.ask(request(name, LINES[0], 4))
        record("PSS with 3 lanes, MB", side, pss(side.pid))
    for name in names[3:]:
        ours.ask(request(name, LINES[0], 1))
    record("PSS with 40 lanes, MB", ours, pss(ours.pid))
    for name in names[-6:-3]:
        times = ours.ask(request(name, LINES[0], 24))
        record("40 lanes: first token on a parked lane, ms", ours, times[0] * 1000)
        record("40 lanes: decode, tokens/s", ours, 23 / (times[-1] - times[0]))


def speech(ours: Lazzi, sides: list[Lazzi | Peer], rounds: int, record: Record) -> None:
    with closing(open_speech("piper")) as piper:
        for voice in [*piper.voices("en")[:2], "en_GB-cori-high"]:
            piper.synthesize("Ready.", voice, "en")
            for _ in range(rounds):
                began = time.perf_counter()
                piper.synthesize(OPENER, voice, "en")
                record(f"{voice}, ms", ours, (time.perf_counter() - began) * 1000)


def pss(pid: int) -> float:
    usage = psutil.Process(pid).memory_full_info()
    return getattr(usage, "pss", usage.rss) / 1e6


def others_seconds() -> float:
    """CPU time spent so far outside this benchmark and its finished children."""
    everyone = psutil.cpu_times()
    return everyone.user + everyone.system + getattr(everyone, "nice", 0) - sum(os.times()[:4])


def main() -> None:
    parts = {part.__name__: part for part in (speed, typing, memory, speech)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default=DEFAULT_MODEL, help="a hub id or a GGUF path")
    parser.add_argument("--peer", help="a Python that has llama-cpp-python")
    parser.add_argument("--only", default="speed,typing,memory", help=f"some of {list(parts)}")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, default=Settings().threads)
    parser.add_argument("--lookup", type=int, default=0, help="tokens guessed in each step")
    parser.add_argument("--draft", default="", help="a model to guess them")
    args = parser.parse_args()
    if unknown := set(args.only.split(",")) - parts.keys():
        sys.exit(f"There is no part called {min(unknown)}. There are: {', '.join(parts)}.")
    path = Path(args.model) if args.model.endswith(".gguf") else fetch(args.model)
    draft = args.draft and str(fetch(args.draft))
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def record(measure: str, side: Lazzi | Peer, value: float) -> None:
        figures[measure][side.name].append(value)

    began, before = time.perf_counter(), others_seconds()
    with tempfile.TemporaryDirectory() as cache:
        # An empty cache, so that the first prompt really is cold.
        os.environ["LAZZI_CACHE"] = str(fresh_cache(Path(cache, "fresh")))
        guessing = {"lookup_tokens": args.lookup, "draft_model": draft}
        ours = Lazzi(path, Settings(threads=args.threads, **guessing))
        sides = [ours, *([Peer(args.peer, path, args.threads)] if args.peer else [])]
        for name, part in parts.items():
            if name in args.only.split(","):
                part(ours, sides, args.rounds, record)
        for side in sides:
            side.close()
    crowd = max(0, others_seconds() - before) / (time.perf_counter() - began)
    print(f"Other processes used {crowd:.2f} cores; above 0.1, run it again.")
    print(f"{path.name}, {args.threads} threads, medians\n{'':50}{'lazzi':>9}{'peer':>9}")
    for measure, values in figures.items():
        cells = (f"{median(values[side.name]):9.1f}" for side in sides if values[side.name])
        print(f"{measure:50}{''.join(cells)}")


if __name__ == "__main__":
    main()
