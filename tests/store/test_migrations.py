import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

import lazzi
from lazzi import StoreError
from lazzi.store.database import VERSION_TABLE, Database, upgrade
from lazzi.store.tables import REVISION, metadata

RELEASED = Path(__file__).parent / "released"


def test_the_migrations_build_the_tables_that_a_new_database_gets(any_db):
    engine = create_engine(any_db if "://" in any_db else "sqlite://")
    with engine.begin() as connection:
        upgrade(connection)
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})

        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []
    engine.dispose()


def test_a_database_from_a_newer_lazzi_is_refused(db):
    Database(db).close()
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")

    with pytest.raises(StoreError, match="newer lazzi"):
        Database(db)


def test_a_save_in_the_first_format_opens_whole(start, db):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript((RELEASED / "format1.sql").read_text("utf-8"))
    game = start(RELEASED / "format1.yaml", save="old", seed=None)

    assert (game.state.player.gold, game.state.player.items) == (7, ["pen"])
    assert game.state.vars == {"rain": True}
    assert game.turn("ann", "buy_pen", "Одну ручку.", id="t1").text() == "Here you are."


def test_a_server_finds_the_turns_of_a_save_in_the_first_format(serve, db):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript((RELEASED / "format1.sql").read_text("utf-8"))
    session = serve(RELEASED / "format1.yaml").start("old").player
    with closing(sqlite3.connect(db)) as connection:
        found = connection.execute("SELECT number FROM records WHERE turn = '1/t1'").fetchall()

    assert found == [(2,), (3,), (4,)]
    assert session.turn("ann", "buy_pen", text="Одну ручку.", id="t1")[1]["text"] == "Here you are."
    assert session.gold == 7


def test_erasing_a_save_reaches_the_held_lines_that_quoted_it_in_the_first_format(db):
    cases = [("Одну ручку.", []), ("", [["Одну ручку.", "Here you are."]]), ("Another's.", [])]
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.executescript((RELEASED / "format1.sql").read_text("utf-8"))
        for id, (player, history) in enumerate(cases):
            body = json.dumps({"case": {"player": player, "history": history}})
            connection.execute("INSERT INTO reviews VALUES (?, ?, '', '', 1, ?)", (id, id, body))
    with lazzi.saves() as saves:
        saves.erase("old")

    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("SELECT id FROM reviews").fetchall() == [(2,)]
