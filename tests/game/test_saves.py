import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import lazzi
from lazzi import CommandError, StoreError

SHOP = """
    player: {gold: 9}
    items: {%s: thing}
    characters: {ann: {persona: A clerk., sells: {%s: 2}}}
"""


def sql(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_turn_sent_twice_is_paid_for_once_even_after_a_reload(start):
    game = start(save="a")
    first = game.turn("mira", move="buy_rope", id="t1")
    again = game.turn("mira", move="buy_rope", id="t1")
    game.close()
    game = start(save="a")
    later = game.turn("mira", move="buy_rope", id="t1")

    assert first.verdict == again.verdict == later.verdict
    assert first.text() == again.text() == later.text()
    assert game.state.player.gold == 15


def test_an_id_cannot_be_used_for_another_turn_or_after_undo(game):
    game.turn("mira", "buy_rope", "One.", id="t1")
    for body in (("mira", "buy_oil", "One."), ("mira", "buy_rope", "Two.")):
        with pytest.raises(CommandError, match="different turn"):
            game.turn(*body, id="t1")
    game.undo()
    with pytest.raises(CommandError, match="undone"):
        game.turn("mira", "buy_rope", "One.", id="t1")

    assert game.state.player.gold == 20


def test_undo_chat_and_reload_buy_no_fresh_roll(start):
    rolls = set()
    for seed in range(6):
        with start(save="a", seed=seed) as game:
            game.turn("bryn", text=f"Small talk {seed}.")
            rolls.add(game.turn("aldric", "intimidate").verdict.roll)
            game.undo()
    game = start(save="a")
    tries = {game.turn("aldric", "intimidate").verdict.roll for _ in range(3)}

    assert len(rolls) == 1
    assert rolls < tries


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(0, 1000), max_size=25))
def test_any_game_reloads_as_it_was_and_undoes_step_by_step(start, picks):
    with start() as game:
        states = [game.state]
        for pick in picks:
            moves = [(npc, move.id) for npc in game.world.characters for move in game.moves(npc)]
            if pick % 5 == 0 and len(states) > 1:
                game.undo()
                states.pop()
                continue
            if pick % 5 == 1:
                game.event(list(game.world.events)[pick % 3])
            elif pick % 5 == 2:
                game.set(gold=pick, items=["rope"] * (pick % 3), stats={"hp": pick % 11})
            else:
                game.turn(*moves[pick % len(moves)])
            states.append(game.state)
    with start(save=game.save) as game:
        while len(states) > 1:
            assert game.state == states.pop()
            game.undo()
        assert game.state == states[0]
        with pytest.raises(CommandError, match="nothing to undo"):
            game.undo()


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE records SET body = replace(body, '\"amount\":5', '\"amount\":0')",
        "DELETE FROM records WHERE number = 1",
        "UPDATE texts SET text = 'Something else.'",
    ],
)
def test_an_edited_log_is_refused(start, db, edit):
    with start(save="a") as game:
        game.turn("mira", "buy_rope", "Rope.")
    sql(db, edit)

    with pytest.raises(StoreError, match="damaged at record 1"):
        start(save="a")


def test_a_log_still_opens_once_its_words_are_erased(start, db):
    with start(save="a") as game:
        game.turn("mira", "buy_rope", "My name is private.")
    sql(db, "DELETE FROM texts")

    assert "private" not in str(sql(db, "SELECT * FROM records"))
    assert start(save="a").state.player.items == ["rope"]


def test_a_save_opens_under_an_edited_world_or_names_what_no_longer_fits(start, write):
    with start(write(SHOP % ("pen", "pen")), save="a") as game:
        game.turn("ann", "buy_pen", id="t1")

    with pytest.raises(StoreError, match='no item "pen"'):
        start(write(SHOP % ("ink", "ink")), save="a")
    with pytest.raises(StoreError, match="another world"):
        start(save="a")
    game = start(write((SHOP % ("pen", "pen")).replace("clerk", "scribe")), save="a")
    assert game.turn("ann", "buy_pen", id="t1").verdict.outcome == "accept"
    assert (game.state.player.gold, game.state.player.items) == (7, ["pen"])


def test_two_games_cannot_both_write_one_save(start):
    one, other = start(save="a"), start(save="a")
    one.turn("mira", "buy_rope")

    with pytest.raises(StoreError, match="Another game"):
        other.turn("mira", "buy_oil")
    assert other.state.player.gold == 20
    assert start(save="a").state.player.gold == 15


def test_a_full_disk_changes_nothing_and_play_goes_on_once_there_is_room(start):
    game = start(save="a")

    def limit(pages):
        with game.troupe.theatre.database.transaction() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    limit(1)
    with pytest.raises(StoreError, match="disk is full") as caught:
        game.turn("mira", "buy_rope", "секрет " * 570, id="t1")
    assert game.state.player.gold == 20
    assert "секрет" not in str(caught.value)
    limit(10**6)
    game.turn("mira", "buy_rope", id="t1")
    assert start(save="a").state.player.gold == 15


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"gold": -1}, "gold cannot be -1"),
        ({"gold": 5, "items": ["rop"]}, 'Did you mean "rope"'),
        ({"gold": 5, "vars": {"weather": "snow"}}, '"rain" or "clear"'),
        ({"items": "rope"}, "must be a list"),
        ({"vars": ["weather"]}, "by name"),
        ({"prices": {"mira": {"key": 1}}}, "no item for sale"),
        ({"stats": {"hp": 11}}, "up to 10"),
    ],
)
def test_a_bad_write_changes_nothing(game, values, message):
    before = game.state
    with pytest.raises(CommandError, match=message):
        game.set(**values)
    assert game.state == before


def test_a_file_that_is_no_database_is_left_alone(write):
    path = write("Dear diary. " * 100, "diary.txt")
    with pytest.raises(StoreError, match="not a database"):
        lazzi.open(model="none", db=path)
    assert path.read_text() == "Dear diary. " * 100


def test_what_the_game_wrote_keeps_its_value_under_an_edited_world(start, write):
    shop = SHOP % ("pen", "pen") + "    variables: {n: {max: 9}}"
    with start(write(shop), save="a") as game:
        game.set(vars={"n": 9})
        game.set(gold=3, vars={"n": 1}, prices={"ann": {"pen": 1}})
    game = start(write(shop.replace("gold: 9", "gold: 50").replace("max: 9", "max: 5")), save="a")

    with pytest.raises(CommandError, match="n is 9"):
        game.undo()
    game.turn("ann", "buy_pen")
    assert game.state.player.gold == 2
