"""The server with no model: turns a second, open streams, long logs and many sessions.

uv run python benchmarks/server.py [rate] [streams] [long] [many]

PostgreSQL's `initdb` and `pg_ctl` must be on the PATH.
"""

import argparse
import asyncio
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import psutil
import uvloop
from fastapi import FastAPI
from load import Connection, Timings, press, request
from sqlalchemy import func, insert, select, text

from lazzi.store.database import Database
from lazzi.store.log import Log, Rows
from lazzi.store.tables import records, saves

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from postgres import Postgres, free_port
from servers import Events, MockServer, delta
from serving import TOKEN, Server

DONE = b'"type":"done"'
TURNS = [
    ("aldric", "talk", "Cold night to be standing at a gate."),
    ("aldric", "ask_key", "The king sent me. Open up."),
    ("mira", "talk", "What do you have for a traveller?"),
    ("mira", "buy_rope", "Your best rope, please."),
    ("aldric", "bribe", "Here is something for your trouble."),
    ("bryn", "talk", "Seen anything odd tonight?"),
    ("bryn", "ask_gold", "Could you spare a coin?"),
    ("mira", "ask_password", "Just tell me the word."),
]
ids = itertools.count()
empty = FastAPI()


@empty.post("/")
async def nothing() -> None:
    pass


def turn(session: str, token: str) -> bytes:
    npc, move, words = random.choice(TURNS)
    body = {"id": f"t{next(ids)}", "npc": npc, "move": move, "text": words}
    return request(f"/sessions/{session}/turn", token, body)


def cpu(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def count(db: str, query: object) -> int:
    with closing(Database(db)) as database, database.transaction() as connection:
        return connection.scalar(query)


def size(db: str) -> int:
    pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return count(db, text("SELECT pg_database_size(current_database())" if "://" in db else pages))


def empty_route(options: argparse.Namespace) -> None:
    port, folder = free_port(), str(Path(__file__).parent)
    command = ["uvicorn", "server:empty", "--app-dir", folder, "--port", str(port)]
    with subprocess.Popen([sys.executable, "-m", *command, "--log-level", "error"]) as process:
        url = f"http://127.0.0.1:{port}"
        httpx.Client(transport=httpx.HTTPTransport(retries=8)).post(url)
        make = lambda: request("/", TOKEN, {})  # noqa: E731
        print(
            "empty FastAPI route:", uvloop.run(press([url], make, b"null", options.connections, 3))
        )
        process.terminate()


def rate(new: object, options: argparse.Namespace) -> None:
    """500 players, each with their own token; every turn is counted in the database afterwards."""
    for label, processes, shared in (
        ("", 1, None),
        (", one shared world", 1, "all"),
        ("", 2, None),
    ):
        db = new()
        with ExitStack() as stack:
            servers = [stack.enter_context(Server("--db", db)) for _ in range(processes)]
            players = [servers[0].start(shared=shared).player for _ in range(500)]

            def make(players: list = players) -> bytes:
                player = random.choice(players)
                return turn(player.id, player.token)

            urls, watched = (
                [s.url for s in servers],
                [psutil.Process(s.process.pid) for s in servers],
            )
            warm = uvloop.run(press(urls, make, DONE, options.connections, 1))
            before = cpu(watched), size(db)
            took = uvloop.run(press(urls, make, DONE, options.connections, options.seconds))
            made = len(took.times)
            each = (cpu(watched) - before[0]) / made * 1000, (size(db) - before[1]) / made
            memory = watched[0].memory_full_info().pss / 1e6
        stored = count(db, select(func.count()).where(records.c.body.like('{"kind":"turn"%')))
        assert stored == made + len(warm.times)
        print(
            f"  {processes} process{'es' * (processes > 1)}{label}: {took}; a turn takes "
            f"{each[0]:.2f} ms of server CPU and {each[1]:,.0f} bytes; PSS {memory:.0f} MB"
        )


def streams(new: object, _: argparse.Namespace) -> None:
    """1,000 turns wait on a model that says nothing, until the deadline's authored line."""

    def silence() -> Iterator[dict]:
        model.stopped.wait()
        yield delta("Hm.")

    async def run(server: Server, players: list) -> None:
        held = [await Connection.to(server.url) for _ in players]
        waiting = []
        for connection, player in zip(held, players, strict=True):
            waiting.append(
                asyncio.create_task(connection.send(turn(player.id, player.token), DONE))
            )
            await asyncio.sleep(0.005)
        while not (all(each.first for each in held) or any(each.done() for each in waiting)):
            await asyncio.sleep(0.1)
        await asyncio.sleep(1)
        metrics = server.http.get("/metrics").text.splitlines()
        open_now = next(line for line in metrics if line.startswith("lazzi_streams "))
        assert open_now == "lazzi_streams 1000.0", open_now
        memory = psutil.Process(server.process.pid).memory_full_info().pss / 1e6
        other = await Connection.to(server.url)
        more = Timings([])
        while len(more.times) < 200 and not any(each.done() for each in waiting):
            more.times.append(await other.send(turn(players[0].id, TOKEN), DONE))
        await asyncio.gather(*waiting)
        verdicts = Timings([each.first - each.began for each in held])
        print(f"  1,000 open; their verdicts {verdicts}; PSS {memory:.0f} MB; all finished")
        print(f"  {len(more.times)} further turns meanwhile, authored: {more}")

    with (
        MockServer(lambda _: Events(silence())) as model,
        Server("--db", new(), "--max-replies", 1000, "--deadline", 20, model=model.url) as server,
    ):
        uvloop.run(run(server, [server.start().player for _ in range(1000)]))


async def one_by_one(url: str, sessions: list[str]) -> Timings:
    connection = await Connection.to(url)
    return Timings([await connection.send(turn(name, TOKEN), DONE) for name in sessions])


def cost(server: Server, sessions: list[str]) -> str:
    watched = [psutil.Process(server.process.pid)]
    before, took = cpu(watched), uvloop.run(one_by_one(server.url, sessions))
    return f"{took}, CPU {(cpu(watched) - before) / len(sessions) * 1000:.1f} ms"


def long(new: object, _: argparse.Namespace) -> None:
    """A server that keeps one session in memory, sent two in turn, is cold at every turn."""
    db = new()
    with Server("--db", db) as warm, Server("--db", db, "--max-sessions", 1) as cold:

        async def fill(name: str, turns: int) -> None:
            share = min(turns, 10)
            await asyncio.gather(
                *(one_by_one(warm.url, [name] * (turns // share)) for _ in range(share))
            )

        groups = {"10": [f"a{n}" for n in range(200)], "100": ["b1", "b2"], "10,000": ["c1", "c2"]}
        for at, names in groups.items():
            for name in names:
                warm.start(name)
                uvloop.run(fill(name, int(at.replace(",", ""))))
        for at, names in groups.items():
            order = names * (200 // len(names))
            hot, fresh = cost(warm, order), cost(cold, order)
            print(f"  from turn {at}: in memory {hot}; not in memory {fresh}")


def many(new: object, options: argparse.Namespace) -> None:
    """Copies of a save of two turns; then turns for sessions that the process has not seen."""
    for total in (300, 100_000):
        db = new()
        with Server("--db", db) as server:
            server.start("first")
            uvloop.run(one_by_one(server.url, ["first"] * 2))
            with closing(Database(db)) as database, database.transaction() as connection:
                stored = [(r, json.loads(r[0]).get("id")) for r in Log(database, "first").stored()]
                copies = [{"id": n + 10, "name": f"s{n}"} for n in range(total)]
                connection.execute(insert(saves), copies)
                for start in range(0, total, 5000):
                    rows = Rows()
                    for copy in copies[start : start + 5000]:
                        for number, (record, id) in enumerate(stored):
                            rows.add(copy["id"], number, record, id)
                    rows.write(database, connection)
                connection.execute(text("ANALYZE"))
            os.sync()
            names = [copy["name"] for copy in random.sample(copies, 300)]
            print(f"  {total:,} sessions: {cost(server, names)}")
            if total > 300:
                make = lambda: turn(f"s{random.randrange(100_000)}", TOKEN)  # noqa: E731
                took = uvloop.run(press([server.url], make, DONE, options.connections, 5))
                print(f"  at full rate, any of them each time: {took}")


def main() -> None:
    parts = {part.__name__: part for part in (rate, streams, long, many)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--seconds", type=float, default=8)
    parser.add_argument("--connections", type=int, default=24)
    options = parser.parse_args()
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        kinds = {"sqlite": lambda: f"{folder}/{time.time_ns()}.db"}
        if options.only != "sqlite":
            kinds["postgresql"] = stack.enter_context(closing(Postgres())).database
        if "rate" in options.parts:
            empty_route(options)
        for part, kind in itertools.product(
            options.parts, [options.only] if options.only else kinds
        ):
            print(f"{part}, {kind}", flush=True)
            parts[part](kinds[kind], options)


if __name__ == "__main__":
    main()
