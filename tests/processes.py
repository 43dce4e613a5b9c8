"""Run the `lazzi` command as a game or a person would."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

LAZZI = (sys.executable, "-m", "lazzi")
Json = dict[str, Any]


def run(*arguments: object, stdin: str | bytes = "", **options: Any) -> Any:
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*LAZZI, *map(str, arguments)], input=data, capture_output=True, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def jsonl(*rows: Json | bytes) -> bytes:
    return b"".join((r if isinstance(r, bytes) else json.dumps(r).encode()) + b"\n" for r in rows)


def parse(output: str) -> list[Json]:
    return [json.loads(line) for line in output.splitlines()]


class Session:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process

    def send(self, **command: object) -> None:
        self.process.stdin.write(jsonl(command))
        self.process.stdin.flush()

    def until(self, kind: str) -> list[Json]:
        events = [json.loads(self.process.stdout.readline())]
        while events[-1]["type"] != kind:
            events.append(json.loads(self.process.stdout.readline()))
        return events


@contextmanager
def playing(*arguments: object) -> Iterator[Session]:
    command = [*LAZZI, "play", "--json", *map(str, arguments)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            session = Session(process)
            session.until("ready")
            yield session
        finally:
            process.kill()
