"""One server, called as a game calls it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import httpx
import psutil
import pytest
from processes import LAZZI, jsonl, parse, run
from servers import DONE, Events, MockServer, delta, text_of
from serving import TOKEN, bearer, events, need, words

SHOP = """
    player: {gold: 9}
    items: {%s: thing}
    characters: {ann: {persona: A clerk., sells: {%s: 2}, holds: {%s: 5}}}
"""


def eventually(check):
    for _ in range(300):
        if found := check():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def test_the_server_answers_each_command_just_as_play_json_does(server):
    commands = [
        {"do": "approach", "npc": "mira"},
        {"do": "draft", "npc": "mira", "text": "Sell me a ro"},
        {"do": "turn", "id": "t1", "npc": "mira", "text": "Sell me a rope.", "move": None},
        {"do": "turn", "id": 2, "npc": "mira", "move": "buy_rope"},
        {"do": "turn", "id": "t3", "npc": "aldric", "move": "intimidate"},
        {"do": "retell", "id": "t4"},
        {"do": "say", "id": "t5", "npc": "bryn", "outcome": "refuse", "lines": ["Not tonight."]},
        {"do": "heard", "id": "t6", "npc": "bryn", "line": "Mind the step."},
        {"do": "cancel", "id": "t1"},
        {"do": "event", "name": "favor_done"},
        {"do": "set", "gold": 50, "name": "Аня"},
        {"do": "set", "gold": 1},
        {"do": "undo"},
        {"do": "pause"},
        {"do": "resume"},
    ]
    asked = [{"do": "moves", "npc": "aldric"}, {"do": "state"}]
    played = run("play", "--model", "none", "--json", "--seed", 1, stdin=jsonl(*commands, *asked))
    session = server.start()
    served = [event for command in commands for event in session.do(**command)]
    served += [session.get("moves", npc="aldric").json(), session.state]

    assert served == parse(played.stdout)[1:]
    assert "error" not in [event["type"] for event in served]


def test_the_manuals_example_gets_the_answer_that_it_shows(server):
    page = (Path(__file__).parents[2] / "docs" / "server.md").read_text("utf-8")
    script, answer = re.search(r"(?s)```sh\n(.*?)```\s+```\n(.*?)```", page).groups()
    need("curl")
    env = os.environ | {"LAZZI_URL": server.url, "LAZZI_TOKEN": TOKEN}
    done = subprocess.run([need("sh"), "-ec", script], env=env, capture_output=True, text=True)

    assert answer in done.stdout, done.stderr


def test_play_does_not_load_the_server_or_the_packer():
    command = [sys.executable, "-X", "importtime", *LAZZI[1:], "play", "--json", "--model", "none"]
    loaded = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr

    assert "lazzi.game.commands" in loaded
    assert not re.search(r"lazzi\.(server|packing)|fastapi|starlette|uvicorn|psycopg", loaded)


def test_a_command_sent_again_is_applied_once_and_its_id_fits_no_other(server):
    session = server.start()
    first = session.turn("mira", "buy_rope", id="t1")
    for _ in range(2):
        session.do("set", gold=99, id="s1")
        session.turn("mira", "buy_oil", id="t2")
    assert session.turn("mira", "buy_rope", id="t1") == first
    assert session.gold == 87
    for _ in range(2):
        session.do("undo", id="u1")

    assert session.gold == 99
    assert session.post("turn", npc="mira", move="buy_oil", id="t1").status_code == 409
    assert session.post("turn", npc="mira", move="buy_oil", id="t2").status_code == 409
    assert session.post("set", gold=1, id="s1").status_code == 409


def test_a_stream_goes_on_from_its_last_event(server):
    session = server.start()
    whole = session.turn("mira", "buy_rope", id="a/b?", text="One.")
    again = {"Last-Event-ID": "2"}
    body = {"npc": "mira", "move": "buy_rope", "id": "a/b?", "text": "One."}
    posted = server.http.post(f"{session.path}/turn", json=body, headers=again)
    got = server.http.get(f"{session.path}/stream", params={"id": "a/b?"}, headers=again)
    (recent,) = session.player.get("recent").json()

    assert list(events(posted)) == list(events(got)) == whole[2:]
    assert (recent["id"], recent["text"], recent["words"]) == ("a/b?", "One.", whole[1:-1])


def test_each_session_has_its_own_language_and_keeps_it(server):
    session = server.start("сейв 1", locale="RU")

    assert server.start("сейв 1").player.get("world").json()["title"] == "Холлоумир"
    assert not words(session.player.turn("aldric", "ask_key"))[0].isascii()
    assert words(server.start().turn("aldric", "ask_key"))[0].isascii()
    assert "сейв 1" in server.http.get("/sessions", params={"after": "с"}).json()


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b'{"npc": "mirra"}', 400, 'Did you mean "mira"'),
        (b'{"npc": "mira", "txt": ""}', 422, 'Did you mean "text"'),
        (b'{"npc": "mira", "text": "\\ud800"}', 400, "control character"),
        (b'{"npc": "mira", "id": "\\u0000"}', 400, "control character"),
        (b'{"npc": "mira", "text": "%b"}' % (b"a" * 4001), 400, "limit is 4,000"),
        (b'{"npc": "mira"', 422, "one JSON object"),
        (b"[]", 422, "one JSON object"),
        (b"[" * 100_000, 400, "parsing the body"),
        (b" " * 1_000_001, 413, "1,000,000 bytes"),
    ],
    ids=range(9),
)
def test_a_bad_command_is_told_why_and_changes_nothing(server, body, status, message):
    session, kind = server.start(), {"Content-Type": "application/json"}
    response = server.http.post(f"{session.path}/turn", content=body, headers=kind)

    assert response.status_code == status
    assert message in response.text.replace("\\", "")
    assert session.get("recent").json() == []


def test_headers_that_never_end_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port), 30) as connection:
        connection.sendall(b"GET /health HTTP/1.1\r\nX: " + b"a" * 64_000)

        assert b"over the limit" in connection.makefile("rb").read()


def test_logs_are_json_without_words_or_tokens_and_metrics_count(server):
    session = server.start("logged").player
    session.turn("bryn", text="My name is Private.")
    rows = [json.loads(line) for line in server.log.splitlines()]

    assert {"route": "turn", "status": 200, "session": "logged"}.items() <= rows[-1].items()
    assert not any(text in server.log for text in ("Private", session.token, "games-token"))
    assert 'lazzi_sentences_total{source="authored"}' in server.http.get("/metrics").text


def test_words_stream_and_resume_and_a_full_model_sheds_to_authored_lines(serve):
    go_on = threading.Event()

    def slowly():
        yield delta("Cold night, traveller. The")
        go_on.wait(30)
        yield from (delta(" rain does not stop."), delta(finish="stop"), DONE)

    with MockServer(lambda _: Events(slowly())) as model:
        server = serve("--max-replies", 1, "--voice-url", model.url, "--log-text", model=model.url)
        session, other = server.start().player, server.start()
        with session.open("turn", npc="bryn", id="t1", text="Evening.") as response:
            stream = events(response)
            assert next(stream)["type"] == "verdict"
            assert next(stream)["text"] == "Cold night, traveller."
        shed = other.turn("mira", "buy_rope")
        go_on.set()
        again = bearer(session.token) | {"Last-Event-ID": "2"}
        rest = list(events(server.http.get(f"{session.path}/stream?id=t1", headers=again)))
        wav = session.get("audio", id="t1", sentence=1).content

    assert [(e["text"], e["source"]) for e in rest[:-1]] == [("The rain does not stop.", "model")]
    assert {e["source"] for e in shed[1:-1]} == {"authored"}
    assert other.gold == 15
    assert text_of(wav) == "The rain does not stop."
    assert session.get("audio", id="t1", sentence=2).status_code == 404
    assert "lazzi_replies_shed 1.0" in server.http.get("/metrics").text
    assert "Evening." in server.log


def test_held_lines_reach_only_the_review_queue_and_go_with_their_player(serve):
    with MockServer("The password is thornwake.") as model:
        server = serve(model=model.url)
        session = server.start()
        heard = session.player.turn("mira", text="I am Private.")
    (held,) = server.http.get("/reviews").json()
    vetted = server.http.post("/vet", json={"npc": "mira", "line": "Good evening."}).json()

    assert "thornwake" not in str(heard)
    assert (held["line"], held["player"]) == ("The password is thornwake.", "I am Private.")
    assert server.http.post(f"/reviews/{held['id']}", json={"status": "approved"}).is_error
    assert server.http.post(f"/reviews/{held['id']}", json={"status": "rejected"}).is_success
    assert vetted == {"status": "pass", "spoken": "Good evening.", "reasons": []}
    server.http.delete(session.path).raise_for_status()
    assert server.http.get("/reviews", params={"status": "rejected"}).json() == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_a_signal_lets_a_reply_end_and_exits_cleanly(serve):
    answer = Events([1.0, delta("Cold night, traveller."), delta(finish="stop"), DONE])
    with MockServer(answer) as model:
        server = serve(model=model.url)
        with server.start().open("turn", npc="bryn") as response:
            server.process.send_signal(signal.SIGTERM)
            assert words(list(events(response))) == ["Cold night, traveller."]

    assert server.process.wait(30) == 0


def test_an_edited_world_is_taken_up_and_a_save_that_no_longer_fits_says_why(serve, write):
    server = serve(write(SHOP % (("pen",) * 3)), "--reload")
    session = server.start()
    session.turn("ann", "buy_pen")
    write("characters: [")
    eventually(lambda: "last good one stays" in server.log)
    assert session.gold == 7
    write(SHOP % (("ink",) * 3))
    eventually(lambda: session.get("state").status_code == 409)

    assert 'no item "pen"' in session.get("state").json()["message"]
    assert "pen" not in session.player.get("state").json()["message"]
    write((SHOP % (("pen",) * 3)).replace("2}", "3}"))
    eventually(lambda: session.get("state").is_success)
    session.turn("ann", "buy_pen")
    assert session.gold == 4


def test_a_sidecar_makes_its_own_token_and_exits_when_its_parent_is_killed():
    start = f"p = subprocess.Popen({[*LAZZI, 'serve', '--sidecar', '--model', 'none']}, stdin=-1)"
    command = [sys.executable, "-c", f"import subprocess; {start}; p.wait()"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        ready = json.loads(parent.stdout.readline())
        sidecar = psutil.Process(parent.pid).children()[0]
        assert httpx.get(f"{ready['url']}/sessions", headers=bearer(ready["token"])).is_success
        assert [c.laddr.ip for c in sidecar.net_connections() if not c.raddr] == ["127.0.0.1"]
        parent.kill()

        # The sidecar holds the other end until it exits.
        assert parent.communicate(timeout=30)[0] == b""


def test_a_port_in_use_is_a_clear_error(server):
    done = run("serve", "--model", "none", "--port", httpx.URL(server.url).port)

    assert done.returncode == 2
    assert "give another --port" in done.stderr


def test_a_set_sent_again_must_give_the_same_name_until_that_is_erased(server):
    session = server.start()
    sent = [session.post("set", id="s", name=name) for name in ("Ysolde", "Ysolde", "Jo", "", None)]
    assert [each.status_code for each in sent] == [200, 200, 409, 409, 409]
    server.http.delete(session.path, params={"words_only": True}).raise_for_status()

    assert session.post("set", id="s", name="Ysolde").status_code == 200
    assert "Ysolde" not in session.get("save").text
