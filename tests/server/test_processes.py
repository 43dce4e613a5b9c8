"""Two servers on one database."""

import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from processes import run
from servers import DONE, Events, MockServer, delta
from serving import events, words

import lazzi
from lazzi.store.database import Database
from lazzi.store.log import Log

MARKET = """
    player: {gold: 100000}
    items: {rope: rope}
    characters: {mira: {persona: A trader., holds: {rope: 100000}, sells: {rope: 1}}}
"""


def replayed(db):
    """Each save's records, after checking its chain and deciding each of its turns again."""
    done = run("audit", "verify", "--db", db)
    assert done.returncode == 0, done.stdout
    with closing(Database(db)) as database:
        return {name: [r.body for r in Log(database, name).read()] for name in database.saves()}


def test_two_players_cannot_both_buy_the_last_rope(serve, any_db):
    servers = serve("--db", any_db), serve("--db", any_db)
    players = [servers[n % 2].start(shared="eu-1") for n in range(20)]
    with ThreadPoolExecutor(20) as pool:
        bought = list(pool.map(lambda p: p.turn("mira", "buy_rope")[0]["outcome"], players))
    winner, loser = (players[bought.index(outcome)] for outcome in ("accept", "refuse"))

    assert Counter(bought) == {"accept": 8, "refuse": 12}
    assert sum(player.gold for player in players) == 20 * 20 - 8 * 5
    assert "others may have seen" in winner.post("undo").text
    loser.do("set", gold=3)
    winner.do("event", name="dawn")
    loser.on(servers[0]).do("undo")
    assert (loser.on(servers[1]).gold, loser.state["vars"]["time"]) == (20, "day")
    assert servers[0].start().turn("mira", "buy_rope")[0]["outcome"] == "accept"
    assert len(replayed(any_db)) == 21
    copy = servers[0].http.put("/sessions/copy/save", content=winner.get("save").content)
    assert "its goods twice" in copy.text
    with pytest.raises(lazzi.StoreError, match="lazzi serve"):
        lazzi.open(model="none", db=any_db, save=winner.id)


def test_no_reported_turn_is_lost_or_applied_twice_through_kills_and_a_database_crash(
    serve, any_db, write, request
):
    world = write(MARKET)
    servers = [serve(world, "--db", any_db) for _ in range(2)]
    sessions = [servers[0].start(shared="market" if n % 2 else None) for n in range(4)]
    reported, over = [], threading.Event()

    def buy(session, first):
        """Each id is sent by two of these, to different servers, until each has an answer."""
        for id in itertools.takewhile(lambda _: not over.is_set(), itertools.count()):
            for attempt in range(first, 2000):
                with suppress(httpx.TransportError):
                    answer = session.on(servers[attempt % 2]).post(
                        "turn", npc="mira", move="buy_rope", id=id
                    )
                    if answer.status_code != 503:
                        reported.append((session.id, str(id), str(list(events(answer)))))
                        break
                time.sleep(0.02)

    def play_on():
        goal = len(reported) + 200
        while len(reported) < goal and not any(each.done() for each in buyers):
            time.sleep(0.01)

    with ThreadPoolExecutor(8) as pool:
        buyers = [pool.submit(buy, session, first) for session in sessions for first in (0, 1)]
        try:
            for victim in (0, 1):
                play_on()
                servers[victim].process.kill()
                play_on()
                servers[victim] = serve(world, "--db", any_db)
            if "://" in any_db:
                play_on()
                request.getfixturevalue("postgres").crash()
                down = servers[0].http.get("/ready"), servers[0].http.get("/health")
                request.getfixturevalue("postgres").start()
                assert [each.status_code for each in down] == [503, 200]
                assert httpx.URL(any_db).password not in servers[0].log
            play_on()
        finally:
            over.set()
    assert [each.result() for each in buyers] == [None] * 8
    logs = replayed(any_db)
    stored = [(name, b["id"]) for name, log in logs.items() for b in log if b["kind"] == "turn"]
    revisions = [
        b["revision"] for log in logs.values() for b in log if {"revision", "npc"} <= b.keys()
    ]

    assert sorted(stored) == sorted({(name, id) for name, id, _ in reported})
    assert len(set(reported)) == len(stored) < len(reported)
    assert sorted(revisions) == list(range(1, len(revisions) + 1))
    for session in sessions:
        assert session.on(servers[0]).gold == 100000 - sum(name == session.id for name, _ in stored)


def test_another_process_finishes_or_cancels_a_reply_and_both_tell_the_same(serve, any_db):
    go_on = threading.Semaphore(0)

    def slowly():
        yield delta("Cold night, traveller. The")
        go_on.acquire(timeout=30)
        yield from (delta(" rain does not stop."), delta(finish="stop"), DONE)

    with MockServer(lambda _: Events(slowly())) as model:
        one, other = serve("--db", any_db, model=model.url), serve("--db", any_db)
        for interrupt in ("turn", "cancel", "kill"):
            session = one.start()
            with session.open("turn", npc="bryn", id="t1") as response:
                stream = events(response)
                heard = [next(stream), next(stream)]
                if interrupt == "kill":
                    one.process.kill()
                elif interrupt == "cancel":
                    session.on(other).do("cancel", id="t1")
                again = session.on(other).turn("bryn", id="t1")
                go_on.release()
                assert again[:2] == heard
                assert interrupt == "kill" or [*heard, *stream] == again
            assert words(again)[0] == "Cold night, traveller."
            assert {e["source"] for e in again[2:-1]} == ({"authored"}, set())[
                interrupt == "cancel"
            ]


def test_a_save_replaced_or_erased_through_one_process_is_so_in_the_other(serve, any_db):
    one, other = serve("--db", any_db), serve("--db", any_db)
    session = one.start("slot")
    session.turn("mira", "buy_rope", text="I am Private.", id="t1")
    file = session.get("save").content
    session.turn("mira", "buy_oil")
    assert other.http.put("/sessions/slot/save", content=file).status_code == 409
    other.http.put("/sessions/slot/save?replace=true", content=file).raise_for_status()
    assert session.player.gold == 15
    assert "Private" in session.get("recent").text
    other.http.delete("/sessions/slot?words_only=true").raise_for_status()
    assert "Private" not in session.get("recent").text + session.get("save").text
    assert session.gold == 15
    other.http.delete("/sessions/slot").raise_for_status()

    assert session.get("state").status_code == 404
    assert other.start("slot").on(one).gold == 20
