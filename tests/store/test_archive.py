"""Export, import and erase, and the store on PostgreSQL."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from postgres import free_port
from processes import run

import lazzi
from lazzi import CommandError, LazziError, StoreError
from lazzi.store.database import Database
from lazzi.store.log import Log, Record
from lazzi.store.reviews import Reviews


@pytest.fixture
def file(start):
    with start(save="slot 1", db=":memory:") as game:
        game.set(name="Аня")
        game.turn("mira", "buy_rope", "Одну верёвку.", id="t1")
        return lazzi.Saves(game.troupe.theatre.database, lambda: game.world).export("slot 1")


def test_an_exported_save_plays_on_in_another_database(file, any_db, start):
    with lazzi.saves(any_db) as saves:
        assert saves.restore(b"\xef\xbb\xbf" + file) == "slot 1"
        assert saves.export("slot 1") == file
        with start(save="slot 1", db=any_db) as game:
            assert game.turn("mira", "buy_rope", "Одну верёвку.", id="t1").text()
            assert (game.state.player.gold, game.state.name) == (15, "Аня")
            game.turn("mira", "buy_oil")
        with pytest.raises(CommandError, match="already"):
            saves.restore(file)
        saves.restore(file, replace=True)
        saves.restore(file, "slot 2")

        assert saves.names() == ["slot 1", "slot 2"]
    assert start(save="slot 1", db=any_db).state.player.gold == 15


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda data: data[:-20], "whole file"),
        (lambda data: data.replace(b"save 1", b"save 2"), "this version"),
        (lambda data: data.replace(b'amount\\":5', b'amount\\":0'), "damaged at record 2"),
        (lambda data: data.replace("Одну".encode(), b"Two"), "damaged at record 2"),
        (lambda data: data.replace(b"thornwake", b"open"), "world in the file was changed"),
        (lambda data: b"[" * 100_000, "not a save"),
    ],
)
def test_a_damaged_file_is_refused_and_replaces_nothing(file, edit, message):
    with lazzi.saves() as saves:
        saves.restore(file)
        with pytest.raises(LazziError, match=message):
            saves.restore(edit(file), replace=True)

        assert saves.export("slot 1") == file


@pytest.mark.parametrize(
    "body",
    [{}, {"kind": "undo"}, {"kind": "done", "id": []}, {"kind": "set", "changes": [{"key": 1}]}],
)
def test_a_file_whose_chain_holds_nonsense_is_refused(file, db, body):
    with lazzi.saves() as saves, closing(Database(db)) as database:
        start = json.loads(json.loads(file)["records"][0][0])
        Log(database, "odd").append([Record(start), Record(body)])
        with pytest.raises(StoreError, match="not written by lazzi"):
            saves.restore(saves.export("odd"), "copy")


def test_a_file_that_does_not_fit_the_world_names_why(file, write):
    world = write("characters: {mira: {persona: A trader.}}")
    with lazzi.saves(world=world) as saves:
        with pytest.raises(StoreError, match='no item "rope"'):
            saves.restore(file)
        assert saves.names() == []


@pytest.mark.parametrize("words_only", [False, True])
def test_erasing_leaves_no_trace_of_the_words_in_the_files(start, db, words_only):
    start(save="other").turn("bryn", text="Others stay.")
    with start(save="a") as game:
        game.set(name="Private")
        game.turn("mira", "buy_rope", "Private words. " * 200)
    with lazzi.saves() as saves, closing(Database(db)) as database:
        Reviews(database, "a").add("key", "NEEDS_REVIEW", {"player": "Private"})
        saves.erase("a", words_only=words_only)
        stored = b"".join(path.read_bytes() for path in db.parent.iterdir())

        assert b"Private" not in stored
        assert b"Others stay." in stored
        assert saves.names() == ["a"] * words_only + ["other"]
    assert start(save="a").state.player.gold == (15 if words_only else 20)


def test_the_command_moves_a_save_between_databases(start, tmp_path):
    start(save="a").turn("mira", "buy_rope")
    file, other = tmp_path / "слот.lazzi", tmp_path / "other.db"

    assert run("saves", "export", "a", file).returncode == 0
    assert "Choose another path" in run("saves", "export", "a", file).stderr
    assert run("saves", "import", file, "--db", other).returncode == 0
    assert run("saves", "erase", "a").returncode == 0
    assert (run("saves", "list").stdout, run("saves", "list", "--db", other).stdout) == ("", "a\n")


def test_processes_that_start_together_make_the_tables_once_and_count_a_held_line(any_db):
    def hold(_):
        with closing(Database(any_db)) as database:
            Reviews(database).add("key", "NEEDS_REVIEW", {})
            return database.secret()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(hold, range(4)))) == 1
    with closing(Database(any_db)) as database:
        assert [each.times for each in Reviews(database).list()] == [4]


def test_a_new_file_is_opened_once_another_process_has_let_go_of_it(tmp_path):
    with closing(sqlite3.connect(tmp_path / "saves.db")) as other, ThreadPoolExecutor(1) as pool:
        other.execute("BEGIN IMMEDIATE")
        opening = pool.submit(Database, tmp_path / "saves.db")
        assert not wait([opening], timeout=0.3).done
        other.rollback()
        with closing(opening.result()) as database:
            assert database.saves() == []


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@127.0.0.1:%d/x",
        "postgres://me@127.0.0.1:%d/x?password=hunter2",
        "postgresql://me:a@hunter2@127.0.0.1:%d/x",
        "mysql://me:hunter2@127.0.0.1:%d/x",
    ],
)
def test_a_database_that_cannot_be_reached_is_named_without_its_password(url):
    with pytest.raises(StoreError) as caught:
        Database(url % free_port())

    assert "hunter2" not in str(caught.value)
