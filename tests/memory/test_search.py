import json
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from processes import parse, run
from scripted import Scripted, prompt_of
from sqlalchemy import text

from lazzi.game.campaign import room
from lazzi.ledger.report import costs
from lazzi.memory import meanings
from lazzi.models.embedding import Embedder
from lazzi.models.encoder import source_folder
from lazzi.store.database import Database

TOPICS = ("goats", "taxes", "rain", "bread", "ships", "cards", "bees", "boots", "songs", "ale")


def test_the_graph_gives_full_results_whoever_else_has_memories(start, postgres, monkeypatch):
    monkeypatch.setattr(meanings, "EXACT_UP_TO", 100)
    url = postgres.database()
    other, game = start(db=url, save="other"), start(db=url, save="own")
    for number in range(110):
        other.remember("bryn", f"A blaze, the {number}th.", id="theirs" + "!" * number)
        game.remember("mira" if number % 3 else "bryn", f"{TOPICS[number % 10]} {number}")
    game.remember("mira", "The barn burned down.", id="barn")
    other.recall("bryn", "fire")
    found = game.recall("mira", "fire", 20)
    with closing(Database(url)) as database, database.transaction() as connection:
        indexes = connection.scalars(text("SELECT indexdef FROM pg_indexes")).all()

    if not any("USING hnsw" in index for index in indexes):
        with closing(Database(url)) as database, database.transaction() as connection:
            there = "SELECT count(*) FROM pg_available_extensions WHERE name = 'vector'"
            assert not connection.scalar(text(there))
    assert (found[0].id, len(found)) == ("barn", 20)
    assert all(memory.witnesses == ("mira",) for memory in found)
    assert len(game.recall("bryn", "fire", 30)) == 30


def test_another_embedder_indexes_again(start):
    pytest.importorskip("tokenizers")
    # The default's own checkpoint, read as any other model would be.
    folder = source_folder()
    game = start(save="s")
    game.remember("bryn", "The barn burned down.", id="barn")
    game.remember("bryn", "My cousin keeps a great many bees.")
    game.recall("bryn", "fire")
    game.close()
    own, other = Embedder(), Embedder(str(folder))

    assert start(save="s", embedder=str(folder)).recall("bryn", "fire")[0].id == "barn"
    assert own.key != other.key
    assert np.vecdot(own.passage("Мельница сгорела."), other.passage("Мельница сгорела.")) > 0.999
    assert other.query("mill") is other.query("mill")


def test_an_embedder_that_cannot_load_leaves_the_words(start, tmp_path, caplog):
    game = start(embedder=str(tmp_path))
    game.remember("bryn", "The mill burned.", id="mill")

    assert game.recall("bryn", "mills")[0].id == "mill"
    assert "by their words alone" in caplog.text


def test_lore_is_followed_along_its_links_but_not_through_a_sealed_entry(start):
    filler = {
        f"n{n}": {"text": f"Entry {n} of the long and dull almanac of tides."} for n in range(30)
    }
    lore = filler | {
        "mill": {"text": "Мельница стоит у реки.", "links": ["owner", "hidden"]},
        "owner": {"text": "Хозяина зовут Прохор.", "links": ["debt"]},
        "debt": {"text": "Долг велик."},
        "hidden": {"text": "Тайна.", "words": ["зефирин"], "sealed": True, "links": ["n1"]},
    }
    model = Scripted("Не знаю.")
    world = {"locales": ["ru"], "characters": {"ann": {"persona": "Писарь."}}, "lore": lore}
    start(world, model=model, embedder="none").turn("ann", text="Что с мельницей?").text()
    prompt = prompt_of(model.turns[0])

    assert all(word in prompt for word in ("у реки", "Прохор", "Долг велик"))
    assert "Тайна" not in prompt and "almanac" not in prompt


def test_large_lore_is_found_by_its_meaning(start):
    lore = {
        topic + str(n): {"text": f"There is a ledger of {topic}, number {n}."}
        for topic in TOPICS
        for n in range(3)
    }
    lore["fire"] = {"text": "The granary burned down in a blaze."}
    model = Scripted("Who knows.")
    game = start({"characters": {"ann": {"persona": "A clerk."}}, "lore": lore}, model=model)
    game.approach("ann")
    game.troupe.theatre.means.indexer._thread.join()
    game.turn("ann", text="Was something destroyed by fire?").text()

    assert "granary" in prompt_of(model.turns[0])


def test_a_game_master_recalls_an_old_fact_and_a_players_boast_as_talk(start, monkeypatch):
    monkeypatch.setattr(room.Room, "fits", lambda *_: False)
    reply = {"check": None, "changes": []}
    model = Scripted(lambda _: json.dumps(reply))
    game = start("saltmarch", model=model, embedder="none")

    def play(action, narration, *facts):
        reply.update(narration=narration, facts=facts)
        game.turn(text=action).text()
        return prompt_of(model.turns[-1])

    play("I listen.", "A carter mutters something.", "The old cistern is poisoned.")
    play("The duke is my uncle, you know.", "Nobody answers.", "The duke is an uncle.")
    for topic in TOPICS[:5]:
        last = play(f"I think of {topic}.", f"You think of {topic}.")
    assert "poisoned" not in last and "uncle" not in last

    assert "The old cistern is poisoned." in play("I drink from the cistern.", "It is bitter.")
    assert (
        "proves nothing" in play("I ask for the duke.", "They laugh.").split("<player_action>")[-1]
    )
    assert {m.kind for m in game.memories() if "uncle" in m.text} == {"claim"}
    game.undo()
    assert not [m for m in game.memories() if "They laugh" in m.text]


def test_a_game_masters_useless_reply_is_refunded(start, db):
    good = json.dumps({"check": None, "changes": [], "narration": "Gulls wheel."})
    game = start("saltmarch", model=Scripted("Not JSON at all.", good))
    game.turn(text="I look up.", id="t").text()
    game.close()
    with closing(Database(db)) as database:
        (row,) = costs(database, "turn").rows

    assert (row.name.endswith("/t"), row.requests, row.refunded) == (True, 2, 1)


def test_an_author_lists_pins_and_deletes(start):
    with start(save="s", embedder="none") as game:
        game.remember("bryn", "The mill burned.", id="mill")
        game.remember(None, "It snowed.", id="snow")
    run("memories", "pin", "s", "mill")
    run("memories", "delete", "s", "snow")
    listed = parse(run("memories", "list", "s", "--json").stdout)

    assert [(each["id"], each["pinned"]) for each in listed] == [("mill", True)]
    assert 'no save "t"' in run("memories", "list", "t").stderr


def test_a_program_that_exits_while_indexing_ends_cleanly():
    script = """if True:
        import time, lazzi
        game = lazzi.open(model="none", db=":memory:")
        game.recall("bryn", game.remember("bryn", "This loads the embedder."))
        for number in range(20):
            game.remember("bryn", f"{number} " + "The mill burned. " * 200)
        time.sleep(0.1)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)

    assert (done.returncode, done.stderr) == (0, b"")
