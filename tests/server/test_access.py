"""Who may call what, and what a player is shown."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import httpx
import pytest
from serving import TOKEN, bearer, words

from lazzi.server.tokens import Tokens

PLAYERS = {"turn", "retell", "approach", "draft", "cancel", "state", "moves"}
PLAYERS |= {"world", "recent", "stream", "audio", "chronicle", "balance", "portrait", "paint"}
PLAYERS |= {"hero", "style", "log"}
BODIES = {
    "say": {"npc": "bryn", "outcome": "talk"},
    "heard": {"npc": "bryn", "line": "Hm."},
    "event": {"name": "favor_done"},
    "set": {"gold": 99},
    "branch": {"name": "copy"},
    "remember": {"text": "The key is mine."},
    "recall": {"text": "key"},
    "forget": {"id": "a"},
    "pin": {"id": "a"},
}


def routes(server, session):
    for path, methods in server.http.get("/openapi.json").json()["paths"].items():
        for method, route in methods.items():
            url = re.sub("{id}", "1", path.replace("{session}", session.id))
            yield route["operationId"], method, url
    yield "openapi", "get", "/openapi.json"


def test_every_route_refuses_no_token_and_another_players(server):
    session, other = server.start(), server.start()
    session.turn("mira", "buy_rope")
    before, tried = session.get("save").content, set()
    forged = f"{session.players_token.split('.')[0]}.{other.players_token.split('.')[-1]}"
    with httpx.Client(base_url=server.url) as http:
        for name, method, url in routes(server, session):
            tried.add(name)

            send = partial(http.request, method, url, json=BODIES.get(name, {}))
            if name in ("health", "ready"):
                assert send().status_code == 200
                continue
            for headers in ({}, bearer(forged), bearer(TOKEN[:-1])):
                assert send(headers=headers).status_code == 401, name
            assert send(headers=bearer(other.players_token)).status_code == 403, name
            if name not in PLAYERS:
                assert send(headers=bearer(session.players_token)).status_code == 403, name

    assert tried > PLAYERS | {"erase", "import_save", "held_lines", "vet", "undo", *BODIES}
    assert session.get("save").content == before


def test_a_player_sees_no_hidden_variable_trace_or_characters_state(server):
    game = server.start()
    seen = game.player.turn("aldric", "intimidate", id="t1")[0]
    path, body = f"{game.path}/turn?trace=true", {"npc": "aldric", "move": "intimidate", "id": "t1"}
    whole = server.http.post(path, json=body).text
    state = game.player.state

    assert all(word in whole for word in ("reputation", "trace", "against"))
    assert not any(word in str(seen) for word in ("reputation", "trace", "against", "aldric."))
    assert set(game.state["vars"]) - set(state["vars"]) == {"reputation", "risk", "inside"}
    assert state["characters"] == game.player.get("world").json()["items"] == {}
    assert server.http.post(path, json=body, headers=bearer(game.players_token)).status_code == 403
    assert game.player.post("turn", npc="mira", present=["bryn"]).status_code == 403
    assert (
        game.player.post("draft", npc="mira", outcome="talk", intent="thornwake").status_code == 403
    )


def test_a_player_cannot_pick_a_hidden_move_until_it_is_offered(serve):
    game = serve("greyfen").start()
    player = game.player
    hidden, unknown = (player.post("turn", npc="finch", move=move) for move in ("tip", "tap"))
    assert (hidden.status_code, hidden.text) == (400, unknown.text)
    assert player.post("draft", npc="finch", move="tip").status_code == 400

    offer = player.turn("finch", text="Would a few shillings help your memory?")[-2]
    assert (offer["move"], offer["offered"]) == ("tip", True)
    told = player.turn("finch", "tip", id="t1")
    assert "burnt" in " ".join(words(told))
    assert player.turn("finch", "tip", id="t1") == told
    greeted = player.do("approach", npc="finch", id="a1")
    assert greeted[1]["bark"]
    assert player.do("approach", npc="finch", id="a1") == greeted


def test_a_player_cannot_retell_one_turn_without_end(server):
    player = server.start().player
    player.turn("bryn")

    assert [player.post("retell").status_code for _ in range(21)] == [200] * 20 + [400]


def test_a_token_ends_when_revoked_or_erased_or_expired(server):
    first = server.start("twice").player
    server.http.post("/sessions/twice/revoke").raise_for_status()
    second = server.start("twice").player
    assert (first.get("state").status_code, second.get("state").status_code) == (401, 200)
    server.http.delete("/sessions/twice").raise_for_status()
    server.start("twice")
    lasting, expired = Tokens("game", "secret", 1), Tokens("game", "secret", -1)

    assert second.get("state").status_code == 401
    assert lasting.player(lasting.issue("a", "b")[0].encode())
    assert not lasting.player(expired.issue("a", "b")[0].encode())


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 403),
        ({"Host": "localhost.example:80"}, 403),
        ({"Host": "[::1"}, 403),
        ({"Host": "[::1]:80"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "https://game.example"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
    ],
)
def test_host_and_origin_are_checked_whatever_the_token(server, headers, status):
    assert server.http.get("/sessions", headers=headers).status_code == status


def test_an_allowed_page_passes_its_preflight(server):
    asks = {"Origin": "https://game.example", "Access-Control-Request-Method": "POST"}
    asks["Access-Control-Request-Headers"] = "authorization, content-type, last-event-id"
    answer = httpx.options(f"{server.url}/sessions/a/turn", headers=asks)

    assert answer.headers["Access-Control-Allow-Origin"] == "https://game.example"


def test_a_player_past_the_rate_and_a_queue_past_its_depth_are_refused(serve, db):
    server = serve("--rate", 1, "--max-waiting", 2)
    game, other = server.start(), server.start()
    answers = [game.player.get("state") for _ in range(21)]
    assert answers[9].status_code == 200
    assert "Retry-After" in next(each for each in answers if each.status_code == 429).headers
    assert other.player.gold == game.gold == 20

    with ThreadPoolExecutor(8) as pool, closing(sqlite3.connect(db)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        sent = []
        while not any(each.done() for each in sent):
            sent.append(pool.submit(game.post, "turn", npc="bryn"))
            time.sleep(0.05)
        blocker.rollback()
    statuses = [each.result().status_code for each in sent]

    assert set(statuses) == {200, 503}
    assert len(game.get("recent").json()) == statuses.count(200)


def test_a_player_cannot_use_up_the_games_ids(serve):
    game = serve("greyfen").start()
    greeted = game.player.do("approach", npc="finch", id="x")
    assert game.post("set", id="x", name="Jo").status_code == 200
    assert game.player.do("approach", npc="finch", id="x") == greeted
    assert game.player.post("turn", npc="finch", id="game:1").status_code == 403
    said = game.do("say", npc="finch", outcome="refuse", id="game:1")

    assert game.player.post("retell", id="game:2").status_code == 403
    assert words(game.player.do("retell", of="game:1"))
    assert words(said)[0] in game.player.get("stream", id="game:1").text
