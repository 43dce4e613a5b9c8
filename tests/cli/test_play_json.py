import base64
import os
import signal

import psutil
import pytest
from processes import jsonl, parse, playing, run
from servers import Events, MockServer, delta, text_of

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ROPE = {"do": "turn", "id": "t1", "npc": "mira", "move": "buy_rope"}
STALLED = Events([delta("Here is your rope. And"), 60.0])


def kinds(events):
    return [event["type"] for event in events if event["type"] != "sentence"]


def test_commands_are_answered_in_order():
    commands = [
        {"do": "turn", "id": "t0", "npc": "mira", "text": "Sell me a rope. Ёж."},
        {"do": "approach", "npc": "mira"},
        {"do": "draft", "npc": "mira", "text": "One r"},
        ROPE,
        {"do": "event", "name": "favor_done"},
        {"do": "undo"},
        {"do": "cancel", "id": "t1"},
        {"do": "state"},
    ]
    stdin = b"\xef\xbb\xbf" + jsonl(*commands).replace(b"\n", b"\r\n\r\n")
    done = run("play", "--model", "none", "--json", "--save", "a", stdin=stdin)
    events = parse(done.stdout)

    assert " ".join(kinds(events)) == "ready verdict suggest done ok ok verdict done ok ok ok state"
    assert (events[0], done.returncode) == ({"type": "ready", "save": "a"}, 0)
    assert (events[-1]["player"]["gold"], events[-1]["player"]["items"]) == (15, ["rope"])
    assert events[-1]["vars"]["quest_state"] == "locked"


def test_each_bad_command_is_named_and_changes_nothing():
    bad = {
        "not UTF-8 JSON": b"\xff{",
        "not a JSON object": b"[1]",
        "Line 4 is not": b"[" * 100_000,
        "over the limit": b"x" * 3_000_000,
        'Did you mean "turn"': {"do": "trun"},
        '"do" is missing': {},
        '"npc" is missing': {"do": "turn"},
        'Did you mean "mira"': ROPE | {"npc": "mirra"},
        'Did you mean "buy_rope"': ROPE | {"move": "buy_rop"},
        'Did you mean "move"': ROPE | {"mov": "buy_oil"},
        '"text" is wrong': ROPE | {"text": 5},
        "limit is 4,000": ROPE | {"text": "a" * 4001},
        "U+001B": ROPE | {"text": "\x1b[2J"},
        "U+D800": ROPE | {"text": "\ud800"},
        'no event "x"': {"do": "event", "name": "x"},
        "nothing to undo": {"do": "undo"},
        'no turn "t9"': {"do": "cancel", "id": "t9"},
        "weather cannot be": {"do": "set", "gold": 1, "vars": {"weather": ["rain"]}},
    }
    stdin = jsonl({"do": "state"}, *bad.values(), {"do": "state"})
    _, before, *errors, after = parse(run("play", "--model", "none", "--json", stdin=stdin).stdout)

    for cause, error in zip(bad, errors, strict=True):
        assert cause in error["message"]
    assert errors[7]["id"] == "t1"
    assert before == after


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hollowmer"], 'Did you mean "hollowmere"'),
        (["--locale", "fr"], "en, ru, it, zh"),
        (["--deadline", "nan"], "deadline"),
        (["--db", "."], "database"),
        (["--model", "what is this"], "not a model"),
    ],
)
def test_misuse_exits_with_2(arguments, cause):
    done = run("play", "--model", "none", "--json", *arguments)

    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_missing_model_or_a_dead_server_is_named_and_play_goes_on(tmp_path):
    with MockServer() as server:
        pass
    for model, cause in ((tmp_path / "gone.gguf", "no model file"), (server.url, "127.0.0.1")):
        events = parse(run("play", "--model", model, "--json", stdin=jsonl(ROPE)).stdout)

        assert cause in events[0]["notices"][0]
        assert kinds(events) == ["ready", "verdict", "done"]
        assert events[2]["source"] == "authored"


def test_if_the_validator_cannot_load_no_model_word_is_spoken(write):
    env = os.environ | {"LAZZI_CACHE": str(write("", "a file, not a folder"))}
    with MockServer("Fine, it's yours.") as server:
        events = parse(
            run("play", "--model", server.url, "--json", stdin=jsonl(ROPE), env=env).stdout
        )

    assert "Authored lines are spoken" in events[0]["notices"][0]
    assert {event["source"] for event in events if "source" in event} == {"authored"}
    assert run("vet", "--json", env=env).returncode == 2


def test_kill_in_mid_turn_loses_nothing_and_the_repeat_finishes_the_line():
    with MockServer(STALLED) as server, playing("--model", server.url, "--save", "a") as game:
        game.send(**ROPE)
        reported = game.until("sentence")
        game.process.kill()
    stdin = jsonl(ROPE, {"do": "state"})
    _, *events = parse(run("play", "--model", "none", "--save", "a", "--json", stdin=stdin).stdout)

    assert events[:2] == reported
    assert events[2]["source"] == "authored"
    assert (events[-1]["player"]["gold"], events[-1]["player"]["items"]) == (15, ["rope"])


def test_cancel_is_read_ahead_and_a_bark_does_not_hold_up_commands():
    with MockServer(STALLED) as server, playing("--model", server.url, "--deadline", 99) as game:
        game.send(**ROPE)
        game.until("sentence")
        game.send(do="state")
        game.send(do="cancel", id="t1")
        assert [event["type"] for event in game.until("ok")] == ["done", "state", "ok"]

        game.send(do="turn", id="t2", npc="bryn", ambient=True)
        game.send(do="moves", npc="bryn")
        assert "ask_gold" in [move["id"] for move in game.until("moves")[-1]["moves"]]


def test_audio_follows_its_sentence_and_comes_before_done():
    with MockServer() as server:
        arguments = ["--model", "none", "--voice-url", server.url, "--json"]
        events = parse(run("play", *arguments, stdin=jsonl(ROPE)).stdout)
    texts, clips = [], []
    for event in events:
        if event["type"] == "sentence":
            texts.append(event["text"])
        elif event["type"] == "audio":
            clips.append(text_of(base64.b64decode(event["wav"])))
            assert clips[-1] == texts[event["sentence"]]

    assert texts and clips == texts
    assert events[-1]["type"] == "done"


def test_a_real_model_speaks_and_killing_its_worker_costs_at_most_one_line():
    def sources(game, numbers):
        for number in numbers:
            game.send(do="turn", npc="bryn", text=f"How is the night, at hour {number}?")
            events = game.until("done")
            assert events[1]["type"] == "sentence"
            yield from (event["source"] for event in events if "source" in event)

    with playing("--model", SMALL_MODEL, "--seed", 1, "--no-rehearse", "--deadline", 60) as game:
        assert "model" in sources(game, range(8))
        game.send(**ROPE)
        game.until("verdict")
        for worker in psutil.Process(game.process.pid).children():
            worker.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))

        assert "sentence" in [event["type"] for event in game.until("done")]
        assert "model" in sources(game, range(8, 16))
