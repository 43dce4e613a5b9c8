"""A session resumed from a snapshot plays just as one that has read its whole log."""

import asyncio
import random
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import event, text

from lazzi import CommandError
from lazzi.authoring.check import load_world
from lazzi.game import served
from lazzi.game.means import Means
from lazzi.server.config import Config
from lazzi.server.house import House
from lazzi.store.database import Database

INN = """
    player: {gold: 50}
    items: {ale: ale}
    lore: {cellar: The cellar floods., roof: The roof leaks.}
    events: {bell: {}}
    characters:
      ann:
        persona: The landlady.
        sells: {ale: 1}
        holds: {ale: 30}
        lines: [One., Two., Three., Four., Five.]
        moves:
          dice: {roll: {against: 10}, outcomes: [{when: roll.passed, accept: Yes.}, {refuse: No.}]}
          cellar: {outcomes: [{tells: cellar}]}
          roof: {outcomes: [{tells: roof}]}
      bob:
        persona: A drinker.
        barks:
          cheer: {on: [ann.buy_ale, bell], cooldown: 6 turns, lines: [Cheers!, Another!]}
"""


@pytest.fixture
def house(write):
    houses = []

    def house(db):
        world = load_world(write(INN))
        houses.append(House(Config("token"), world, Database(db), Means()))
        return houses[-1]

    yield house
    for each in houses:
        each.close()
        each.database.close()


def play(house, work):
    return asyncio.run(house.play("a", None, lambda game, _: work(game)))


def told(turn, worded):
    """After an undo a snapshot recalls fewer replies, so authored lines may differ."""
    words = [each.text() for each in (turn, *turn.barks)]
    return turn.verdict.outcome, turn.verdict.roll, words if worded else len(words)


def step(rng, number, undoing):
    tell = partial(told, worded=not undoing)
    old, move = (
        f"t{rng.randrange(number + 1)}",
        rng.choice(["talk", "buy_ale", "dice", "cellar", "roof"]),
    )
    undos = rng.choice([1, 1, 1, 1, 12])
    act = rng.choice(
        [lambda g: tell(g.turn("ann", move, id=f"t{number}", present=["bob"]))] * 12
        + [
            lambda g: tell(g.turn("bob", id=f"t{number}")),
            lambda g: tell(g.retell(old, id=f"t{number}")),
            lambda g: tell(g.replay(old)),
            lambda g: [tell(bark) for bark in g.event("bell").barks],
            lambda g: g.set(gold=number, name=f"N{number}"),
        ]
        + [None] * undoing
    )

    def work(game):
        try:
            return act(game) if act else game.undo(), game.state
        except CommandError as error:
            return str(error)

    return [work] * (1 if act else undos)


@pytest.mark.parametrize("undoing", [False, True])
def test_servers_that_share_a_session_and_forget_it_agree_with_one_game(
    house, any_db, write, start, undoing, monkeypatch
):
    monkeypatch.setattr(served, "LONG_READ", 300)
    rng, houses = random.Random(1), [house(any_db), house(any_db)]
    asyncio.run(houses[0].start("a", 1, None, None))
    game, resumed = start(write(INN), db=":memory:"), 0
    for number in range(300):
        for work in step(rng, number, undoing):
            chosen = rng.choice(houses)
            if rng.random() < 0.3:
                asyncio.run(chosen.forget("a"))
            assert play(chosen, work) == work(game), number
            resumed += not chosen.sessions["a"].save.fold.whole

    assert resumed > 100
    assert start(write(INN), db=any_db, save="a").state == game.state


def test_a_long_log_is_resumed_without_reading_it_and_a_damaged_snapshot_is_passed_over(house, db):
    first = house(db)
    asyncio.run(first.start("a", 1, None, None))
    play(first, lambda game: [game.turn("ann", "buy_ale") for _ in range(500)])
    state = play(first, lambda game: game.state)
    cold, rows = house(db), []
    with cold.database.transaction() as connection:
        event.listen(
            connection.engine,
            "before_cursor_execute",
            lambda _, cursor, *__: setattr(cursor, "row_factory", lambda _, r: rows.append(r) or r),
        )

    assert play(cold, lambda game: game.turn("ann").text())
    assert 0 < len(rows) < 100
    with closing(Database(db)) as database, database.transaction() as connection:
        connection.execute(text("UPDATE snapshots SET body = replace(body, '20', '99')"))
    assert state.player.gold == 20
    assert play(house(db), lambda game: game.state) == state
