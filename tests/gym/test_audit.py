import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from processes import parse, run

import lazzi
from lazzi.audit.export import export
from lazzi.audit.keys import make_keys, private_key, public_key
from lazzi.audit.sources import InDatabase, InFile
from lazzi.audit.verify import Verifier
from lazzi.store.database import Database
from lazzi.store.log import digest

TEXT = "My address is a secret."


@pytest.fixture
def key(tmp_path):
    make_keys(tmp_path / "key")
    return tmp_path / "key"


@pytest.fixture
def played(db):
    with lazzi.open(model="none", save="s", seed=3) as game:
        game.turn("mira", "buy_rope", TEXT)
        game.turn("aldric", "attack")
        game.undo()
        game.set(gold=40, name="Jo")
        game.say("bryn", "refuse", "No.")
        game.event("favor_done")
        game.retell(game.turn("aldric", "ask_key").id)
    return db


def signed(db, key):
    with closing(Database(db)) as database:
        assert not export(InDatabase(database), [], private_key(key), key.with_name("out.jsonl"))
    return key.with_name("out.jsonl")


def faults(source, key=None):
    public = key and public_key(key.with_name("key.pub"))
    found = Verifier(source, public).everything(whole=isinstance(source, InFile))
    return [(fault.record, fault.kind) for fault in found]


def in_database(db, key=None):
    with closing(Database(db)) as database:
        return faults(InDatabase(database), key)


def rewrite(db, change, rechain):
    """Put `change(rows)` in place of the log, numbered afresh, as a careful forger would."""
    with closing(sqlite3.connect(db)) as connection, connection:
        rows = change(
            connection.execute("SELECT body, hash FROM records ORDER BY number").fetchall()
        )
        connection.executescript("DELETE FROM texts; DELETE FROM records")
        last = ""
        for number, (body, hash) in enumerate(rows):
            last = digest(last, body) if rechain else hash
            connection.execute(
                "INSERT INTO records VALUES (1, ?, ?, ?, NULL)", (number, body, last)
            )


def edited(rows, at=1, old='"amount":5', new='"amount":1'):
    assert old in rows[at][0]
    return [*rows[:at], (rows[at][0].replace(old, new), rows[at][1]), *rows[at + 1 :]]


FORGERIES = [
    (edited, (1, "edited")),
    (lambda rows: [*rows[:4], *rows[5:]], (4, "dropped")),
    (lambda rows: [*rows[:2], rows[3], rows[2], *rows[4:]], (2, "reordered")),
    (lambda rows: [*rows[:3], rows[2], *rows[3:]], (3, "inserted")),
    (lambda rows: rows[:7], (7, "dropped")),
]


@pytest.mark.parametrize("rechain", [False, True])
@pytest.mark.parametrize(("change", "fault"), FORGERIES)
def test_a_signed_log_names_the_first_record_tampered_with(played, key, change, fault, rechain):
    signed(played, key)
    assert in_database(played, key) == []
    rewrite(played, change, rechain)

    assert in_database(played, key) == [fault]


def test_an_unsigned_log_shows_an_edit_and_a_wrong_decision_but_not_a_cut(played):
    rewrite(played, lambda rows: rows[:7], False)
    assert in_database(played) == []
    rewrite(played, edited, False)
    assert in_database(played) == [(1, "edited")]
    rewrite(played, list, True)
    assert in_database(played) == [(1, "undecided")]


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        ("DELETE FROM records WHERE number = 3", (3, "dropped")),
        ("UPDATE texts SET text = 'Other.' WHERE number = 1", (1, "edited")),
        ("UPDATE worlds SET source = replace(source, 'Aldric', 'Aldo')", (0, "undecided")),
        ("UPDATE records SET body = x'00ff' WHERE number = 2", (2, "edited")),
    ],
)
def test_a_change_made_in_the_database_is_named(played, sql, fault):
    with closing(sqlite3.connect(played)) as connection, connection:
        connection.execute(sql)

    assert in_database(played) == [fault]


def test_signing_again_does_not_cover_up_a_forgery(played, key):
    signed(played, key).unlink()
    rewrite(played, lambda rows: rows[:7], True)
    done = run("audit", "export", key.with_name("again.jsonl"), "--key", key)

    assert done.returncode == 1 and not key.with_name("again.jsonl").exists()


def test_an_export_verifies_under_its_own_key_alone_and_holds_no_players_words(played, tmp_path):
    for name in ("ours", "theirs"):
        run("audit", "keygen", tmp_path / name)
    out = tmp_path / "out.jsonl"
    run("audit", "export", out, "--key", tmp_path / "ours")
    out.write_bytes(b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n", b"\r\n"))
    ours, theirs = (
        run("audit", "verify", out, "--key", tmp_path / f"{n}.pub", "--json")
        for n in ("ours", "theirs")
    )
    last = parse(ours.stdout)[-1]

    assert (ours.returncode, theirs.returncode) == (0, 1)
    assert (last["result"], last["signed"], last["decisions"]) == ("sound", last["records"], 5)
    assert TEXT not in out.read_text("utf-8")
    assert run("audit", "verify", out, "--key", tmp_path / "ours").returncode == 2


def test_a_line_dropped_from_an_export_or_added_to_it_is_named(played, key):
    out = signed(played, key)
    lines = out.read_text().splitlines()
    out.write_text("\n".join([*lines[:5], *lines[6:]]))
    assert faults(InFile(out), key) == [(3, "dropped")]

    last, body = json.loads(lines[-2]), '{"kind":"undo"}'
    more = last | {"number": last["number"] + 1, "body": body, "hash": digest(last["hash"], body)}
    out.write_text("\n".join([*lines, json.dumps(more)]))
    assert faults(InFile(out), key) == [(more["number"], "inserted")]


def test_a_save_verifies_after_erasure_and_across_an_edit_of_its_world(write, db):
    world = """
        player: {gold: 20}
        items: {pie: }
        scenes: {shop: {cast: [tam, ida]}}
        characters:
          tam: {holds: {pie: 9}, sells: {pie: 12}}
          ida: {barks: {hi: {on: [approach, tam.buy_pie], cooldown: 0, lines: "{self.visits}."}}}
    """
    for text in (world, world.replace("20", "30")):
        with lazzi.open(write(text), model="none", save="s") as game:
            game.approach("shop")
            assert game.turn("tam", "buy_pie", TEXT).verdict.outcome == "accept"
    with lazzi.saves() as saves:
        saves.erase("s", words_only=True)

    assert in_database(db) == []


def test_a_save_in_the_first_format_verifies(db):
    old = Path(__file__).parents[1] / "store" / "released" / "format1.sql"
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(old.read_text("utf-8"))

    assert in_database(db) == []


def giving(kind, key):
    return json.dumps({"kind": kind, "revision": 1, "changes": [{"key": key, "value": 1}]})


@pytest.mark.parametrize(
    "body",
    [
        giving("sync", "aldric.has.gold"),
        giving("sync", "player.has.quest_key_obsidian"),
        giving("set", "mira.has.rope"),
        giving("set", "player.affinity.aldric"),
        giving("set", "player.tries.aldric.attack"),
        '{"kind": "start", "format": 1, "seed": 4}',
        '{"kind": "trial"}',
        None,
    ],
)
def test_a_record_that_no_game_could_write_is_found_without_a_key(played, body):
    # With no body, the purchase of the rope is there twice.
    rewrite(played, lambda rows: [*rows, (body or rows[1][0], "")], True)

    assert [kind for _, kind in in_database(played)] == ["undecided"]


def test_a_set_of_what_the_rules_own_is_found_without_a_key(write, db):
    world = write("{game_owns: [gold], items: {pie: }, characters: {tam: }}")
    with lazzi.open(world, model="none", save="s") as game:
        game.set(gold=3, items=[], gender="female")
    assert in_database(db) == []
    rewrite(db, lambda rows: [*rows, (giving("set", "player.has.pie"), "")], True)

    assert in_database(db) == [(2, "undecided")]
