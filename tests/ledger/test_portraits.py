"""The image servers here are written from the providers' documentation."""

import base64
import time
from contextlib import closing

import pytest
from servers import MockServer, Plain

from lazzi import CommandError
from lazzi.game.emblem import emblem
from lazzi.ledger.book import Ledger
from lazzi.models.remote import painter
from lazzi.store.database import Database

PICTURE = emblem(1)
ENCODED = base64.b64encode(PICTURE).decode()
YANDEX = "art://folder/yandex-art/latest"
WORLD = """
characters:
  ann: {persona: A tall clerk in a green coat.}
  bob: {persona: A porter.}
lore:
  code: {text: The vault's word is zephyrine., words: [zephyrine], sealed: true}
"""
PRICES = "{currency: USD, image: {cost: 0.04, tokens: 500}, tokens: {worth: 0.4, welcome: 800}}"


class Studio(MockServer):
    def __init__(self, result=ENCODED):
        super().__init__()
        self.result, self.asked, self.polls = result, [], 0

    def answer(self, path, body, authorization):
        self.authorizations.append(authorization)
        if path == "/v1/images/generations":
            self.asked.append(body)
            if body["model"].startswith("gpt-image") and "response_format" in body:
                return Plain({"error": {"message": "Unknown parameter: 'response_format'."}}, 400)
            return Plain({"created": 1, "data": [{"b64_json": self.result}]})
        if path == "/foundationModels/v1/imageGenerationAsync":
            self.asked.append(body)
            return Plain({"id": "op1", "done": False})
        if path == "/operations/op1":
            self.polls += 1
            if self.result is None:
                return Plain({"id": "op1", "done": False, "error": {"message": "Refused."}})
            done = {"done": True, "response": {"image": self.result}} if self.polls > 1 else {}
            return Plain({"id": "op1", **done})
        return Plain({"error": "Not found"}, 404)


def finished(game, who):
    game.portrait(who, paint=True)
    end = time.monotonic() + 20
    while (portrait := game.portrait(who)).status == "painting":
        assert time.monotonic() < end
        time.sleep(0.01)
    return portrait


def balance(db):
    with closing(Database(db)) as database:
        return Ledger(database, None).balance("s")


@pytest.fixture
def paint(start, write, monkeypatch):
    monkeypatch.setattr(painter, "POLL", 0.01)
    monkeypatch.setenv("LAZZI_IMAGE_API_KEY", "picture-key")
    monkeypatch.setenv("LAZZI_API_KEY", "words-key")

    def paint(studio, name, **options):
        url = studio.url.removesuffix("/v1") if name == YANDEX else studio.url
        prices = write(PRICES, "prices.yaml")
        return start(write(WORLD), images=url, image_model=name, prices=prices, save="s", **options)

    return paint


def test_with_no_provider_each_has_an_emblem_that_stays_the_same(start):
    first, second = start(), start(seed=2)

    assert first.portrait("mira", paint=True) == second.portrait("mira")
    assert first.portrait("mira").image.startswith(b"\x89PNG")
    assert len({first.portrait(who).image for who in ("mira", "bryn", "aldric", "player")}) == 4


@pytest.mark.parametrize(
    ("name", "header"),
    [
        (None, "Bearer picture-key"),
        ("dall-e-3", "Bearer picture-key"),
        (YANDEX, "Api-Key picture-key"),
    ],
)
def test_a_portrait_is_painted_once_from_open_facts_at_a_fixed_price(paint, any_db, name, header):
    with Studio() as studio:
        game = paint(studio, name, db=any_db)
        assert game.portrait("ann").status == "emblem"
        assert finished(game, "ann").image == finished(game, "ann").image == PICTURE
        with pytest.raises(CommandError, match="too few tokens"):
            game.portrait("bob", paint=True)

    assert len(studio.asked) == 1
    assert "green coat" in str(studio.asked) and "zephyrine" not in str(studio.asked)
    assert set(studio.authorizations) == {header}
    assert balance(any_db) == 300


@pytest.mark.parametrize(
    ("name", "result"), [(YANDEX, None), (None, None), (None, base64.b64encode(b"<svg/>").decode())]
)
def test_a_failed_portrait_is_an_emblem_and_costs_nothing(paint, db, name, result):
    with Studio(result) as studio:
        game = paint(studio, name)
        assert finished(game, "ann").status == finished(game, "ann").status == "emblem"

    assert (len(studio.asked), balance(db)) == (1, 800)


def test_a_player_fetches_a_portrait_over_http(server):
    session = server.start().player
    response = session.get("portrait", who="mira")

    assert (response.headers["content-type"], response.headers["lazzi-portrait"]) == (
        "image/png",
        "emblem",
    )
    assert session.post("paint", who="player").json() == {"status": "emblem"}
    assert session.get("portrait", who="nobody").status_code == 400
