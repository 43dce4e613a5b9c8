import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from decimal import Decimal
from pathlib import Path

import pytest
from processes import parse, playing, run
from servers import DONE, Events, MockServer, Plain, delta

import lazzi
from lazzi.errors import ConflictError
from lazzi.ledger import report
from lazzi.ledger.book import LAPSE, Ledger, Purpose, Unpaid
from lazzi.ledger.prices import money, read_prices
from lazzi.models import Message, Request, Usage, open_model
from lazzi.store.database import Database

TABLE = """
currency: USD
models:
  default: {input: 0.40, cached: 0.10, output: 1.60}
image: {cost: 0.04, tokens: 500}
tokens:
  worth: 0.40
  margin: 21.7%
  packs: {small: 5000000}
"""
USAGE = {
    "prompt_tokens": 400,
    "completion_tokens": 20,
    "prompt_tokens_details": {"cached_tokens": 300},
}
# 100 fresh, 300 cached at a quarter and 20 written at four times the worth of a token.
TURN = 100 + 75 + 80


def reply(text="Move along.", usage=USAGE):
    return Events([delta(text), delta(finish="stop"), {"choices": [], "usage": usage}, DONE])


@pytest.fixture
def prices(write):
    return write(TABLE, "prices.yaml")


@pytest.fixture
def database(any_db):
    with closing(Database(any_db)) as database:
        yield database


def test_money_is_exact_and_a_pack_keeps_its_margin(prices):
    table = read_prices(prices)
    price = table.tokens.price(5_000_000)

    assert table.rate("any").cost(Usage(4000, 0, 600)) == Decimal("0.00256")
    assert table.rate("any").cost(Usage(4000, 3600, 600)) == Decimal("0.00148")
    assert price == Decimal("2.56")
    assert (price - 2) / price >= Decimal("0.217") > (price - Decimal("2.01")) / price


def test_the_manuals_table_gives_the_manuals_figures(write):
    page = (Path(__file__).parents[2] / "docs/costs.md").read_text("utf-8")
    table = read_prices(write(page.split("```yaml prices\n")[1].split("```")[0], "prices.yaml"))

    for cached in (0, 3600):
        cost = table.rate("any").cost(Usage(4000, cached, 600))
        assert f"| {money(cost)} | {table.tokens.tokens(cost):,} |" in page


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("0.10", "-1", 3), ("21.7%", "0.217", 7), ("cached", "cashed", 3), ("0.04", "nan", 4)],
)
def test_a_fault_in_the_price_table_is_reported_with_its_line(write, old, new, line):
    with pytest.raises(lazzi.WorldError, match=f"prices.yaml:{line}:"):
        read_prices(write(TABLE.replace(old, new), "prices.yaml"))


@pytest.mark.parametrize(
    "fields",
    [
        {"usage": USAGE},
        {
            "usage": {
                "prompt_cache_hit_tokens": 300,
                "prompt_cache_miss_tokens": 100,
                "completion_tokens": 20,
            }
        },
        {"timings": {"cache_n": 300, "prompt_n": 100, "predicted_n": 20}},
    ],
)
def test_each_providers_usage_fields_are_read(fields):
    with MockServer(Events([delta("Hm."), delta(finish="stop") | fields, DONE])) as server:
        stream = open_model(server.url).start(Request((Message("user", "Hi"),)))
        while stream.read(5) is not None:
            pass

    assert stream.usage == Usage(400, 300, 20)


def test_racing_requests_never_overdraw_or_pass_a_cap(any_db, database, write):
    table = read_prices(write(TABLE + "caps: {day: 0.5}", "prices.yaml"))

    def race(seed):
        chance = random.Random(seed)
        with closing(Database(any_db)) as own:
            ledger = Ledger(own, table)
            for player in "ab":
                ledger.grant(player, f"paid by {player}", 1000)
            for _ in range(25):
                with suppress(Unpaid):
                    purpose = Purpose(chance.choice("ab"), "t", "m")
                    charge = ledger.reserve(purpose, Decimal("0.01"), 60)
                    for _ in range(2):
                        tokens = chance.choice((0, 30, 90))
                        ledger.settle(charge, "settled", None, tokens, Usage())

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(race, range(6)))
    left = [Ledger(database, table).balance(player) for player in "ab"]
    total = report.costs(database).total

    assert min(left) >= 0
    assert sum(left) + total.tokens == 2000 and total.tokens > 1000
    assert Decimal(total.cost["USD"]) == Decimal("0.01") * total.requests <= Decimal("0.5")
    assert report.unbalanced(database) == {}
    with pytest.raises(ConflictError):
        Ledger(database, table).grant("a", "paid by b", 1000)


def test_a_turn_is_charged_once_and_a_failure_is_refunded(start, any_db, database, prices):
    Ledger(database, None).grant("s", "paid", 10_000)
    # The third is longer than lazzi will speak, and its usage comes only after that.
    long = Events([delta("No. Go home. It is late. Go"), 0.2, *reply(" away.").items])
    with MockServer(reply(), Plain({"error": "down"}, 500), long) as server:
        game = start(model=server.url, prices=prices, db=any_db, save="s")
        for id in ("t1", "t1", "t2", "t3"):
            game.turn("aldric", text="Hello.", id=id).text()
        game.close()
    rows = {row.name: row for row in report.costs(database, "turn").rows}

    assert [rows[f"s/t{n}"].tokens for n in (1, 2, 3)] == [TURN, 0, TURN]
    assert (rows["s/t1"].cost, rows["s/t2"].cost) == ({"USD": "0.000102"}, {"USD": "0"})
    assert Ledger(database, None).balance("s") == 10_000 - 2 * TURN


@pytest.mark.parametrize("table", [TABLE, TABLE.split("tokens:\n")[0] + "caps: {session: 0.00001}"])
def test_with_no_tokens_or_past_a_cap_an_authored_line_is_spoken_for_nothing(start, write, table):
    with MockServer(reply()) as server:
        game = start(model=server.url, prices=write(table, "prices.yaml"))
        sentences = list(game.turn("aldric", "ask_key").sentences())

    assert {each.source for each in sentences} == {"authored"}
    assert server.chats == []


def test_what_a_killed_process_reserved_comes_back(any_db, database, prices):
    Ledger(database, None).grant("s", "paid", 10_000)
    asked = threading.Event()
    with MockServer(lambda _: asked.set() or Events([30.0])) as server:
        options = ("--model", server.url, "--prices", prices, "--db", any_db, "--save", "s")
        with playing(*options) as session:
            session.send(do="turn", npc="aldric", text="Hello.")
            assert asked.wait(30)

    assert Ledger(database, None).balance("s") < 10_000
    assert report.unbalanced(database) == {}
    assert Ledger(database, None, lambda: time.time() + LAPSE + 5).balance("s") == 10_000
    total = parse(run("costs", "--db", any_db, "--json").stdout)[-1]
    assert (total["refunded"], total["tokens"], total["balanced"]) == (1, 0, True)


def test_costs_finds_a_balance_that_was_tampered_with(db, write):
    rates = "currency: USD, models: {default: {input: 1, output: 1}}"
    prices = write("{" + rates + ", tokens: {worth: 0.4, welcome: 20}}", "prices.yaml")
    # Without the table, her account would be opened with no welcome.
    assert run("grant", "ann", 30, "--id", "p1").returncode == 2
    granted = run("grant", "ann", 30, "--id", "p1", "--prices", prices)
    assert granted.stdout == '"ann" has 50 tokens.\n'
    with closing(Database(db)) as database, database.transaction() as connection:
        connection.exec_driver_sql("UPDATE ledger_accounts SET balance = 70")
    done = run("costs")

    assert done.returncode == 1
    assert '"ann" differs from its entries by +20' in done.stderr


def test_a_player_sees_one_balance_across_racing_sessions_and_cannot_raise_it(serve, prices):
    with MockServer(reply()) as model:
        server = serve("--prices", prices, model=model.url)
        sessions = [server.start(player="ann").player for _ in range(4)]
        grant = {"id": "p1", "player": "ann", "pack": "small"}
        for _ in range(2):
            assert server.http.post("/grants", json=grant).json()["tokens"] == 5_000_000
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda each: each.turn("aldric", text="Hello."), sessions))
        end = time.monotonic() + 20
        while server.http.get("/costs").json()["total"]["requests"] < len(model.chats):
            assert time.monotonic() < end

    balance = sessions[0].get("balance").json()
    assert balance["tokens"] == 5_000_000 - len(model.chats) * TURN < 5_000_000
    assert balance["packs"][0]["price"] == "2.56"
    rows = server.http.get("/costs", params={"by": "player"}).json()["rows"]
    assert [row["name"] for row in rows] == ["ann"]
    server.http.delete(sessions[0].path)
    assert server.start(sessions[0].id).get("balance").json()["tokens"] == 0
