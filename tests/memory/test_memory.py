import threading
import time

import pytest
from processes import jsonl, parse, run
from scripted import Scripted, prompt_of
from sqlalchemy import func, select

import lazzi
from lazzi import CommandError
from lazzi.memory.indexer import Indexer
from lazzi.store.database import Database
from lazzi.store.tables import vectors

VAULT = """
variables: {open: false}
events:
  reveal: {do: [{set: {open: true}}]}
characters:
  ann: {persona: A clerk.}
  bob: {persona: A porter.}
lore:
  code: {text: The vault's word is zephyrine., words: [zephyrine], until: open}
"""


def ids(memories):
    return [memory.id for memory in memories]


def stored(db):
    database = Database(db)
    with database.transaction() as connection:
        count = connection.scalar(select(func.count()).select_from(vectors))
    database.close()
    return count


def test_a_memory_is_found_by_its_meaning_and_after_a_reload(start, any_db):
    game = start(db=any_db, save="s")
    game.remember("bryn", "The mill burned to the ground.", id="mill", when="8 May")
    game.remember("bryn", "A pedlar sold me bad boots.", id="boots")
    game.remember("bryn", "My sister had twins.", id="twins")

    assert game.recall("bryn", "Was there a fire?")[0].id == "mill"
    assert game.recall("bryn", "Кто родил близнецов?")[0].id == "twins"
    game.close()
    assert ids(start(db=any_db, save="s").recall("bryn", "footwear", 1)) == ["boots"]
    assert start(db=any_db, save="other").recall("bryn", "footwear") == []


@pytest.mark.parametrize(
    ("locale", "texts", "query"),
    [
        ("ru", ["Старая мельница сгорела.", "Кузнец уехал в город."], "Что стало с мельницей?"),
        ("ru", ["Колодец отравлен.", "Кузнец уехал в город."], "Пью из колодца."),
        ("zh", ["旧磨坊昨晚烧毁了。", "铁匠去了城里磨刀。"], "磨坊怎么样？"),
    ],
)
def test_words_are_found_inflected_and_without_spaces(start, locale, texts, query):
    game = start(locale=locale, embedder="none")
    for text in texts:
        game.remember("bryn", text)

    assert game.recall("bryn", query)[0].text == texts[0]


def test_a_character_recalls_only_what_they_saw_or_were_told(start):
    game = start(embedder="none")
    game.remember("bryn", "Wolves took a sheep.", id="own")
    game.remember(None, "Wolves howl all winter.", id="all")
    game.turn("mira", text="I shot two wolves.", id="t", present=["aldric"])

    assert set(ids(game.recall("bryn", "wolves"))) == {"own", "all"}
    assert set(ids(game.recall("aldric", "wolves"))) == {"turn:t", "all"}


def test_undo_forgets_and_brings_back_what_was_replaced(start):
    game = start(embedder="none")
    game.remember("bryn", "The bridge is whole.", id="bridge")
    game.remember("bryn", "The bridge is down.", id="bridge")
    game.remember("bryn", "The bridge is down.", id="bridge")
    game.turn("mira", "buy_rope", "For the bridge.")
    assert [m.text for m in game.recall("bryn", "bridge")] == ["The bridge is down."]
    assert [m.kind for m in game.memories("mira")] == ["event", "claim"]

    game.undo()
    game.undo()
    assert [m.text for m in game.memories()] == ["The bridge is whole."]


@pytest.mark.parametrize(
    ("text", "local", "recalled"),
    [
        ("Geese are noisy.", False, True),
        ("Geese are noisy.", True, False),
        ("What is my goose called?", True, True),
        ("Do you remember the goose?", True, True),
        ("I have lost Winifred.", True, True),
    ],
)
def test_a_local_model_reads_old_talk_when_the_player_looks_back(text, local, recalled, start):
    model = Scripted("Hm.", idle="" if local else None)
    game = start(model=model, rehearse=False)
    for line in ("My goose, Winifred, is noisy.", *(f"Brr{'r' * n}." for n in range(14))):
        game.turn("bryn", text=line).wait()
    game.recall("bryn", "goose")

    model.warmed.clear()
    game.draft("bryn", text=text)
    game.troupe.theatre.means.indexer.soon((drafted := threading.Event()).set)
    assert drafted.wait(30)
    game.turn("bryn", text=text).wait()

    assert ("is noisy" in prompt_of(model.turns[-1])) == recalled
    # The draft had it too, or what was read and written ahead would be thrown away.
    drafts = [request.messages for request in model.warmed if request.write_ahead]
    assert drafts == [model.turns[-1].messages] or not local


def test_closing_waits_for_an_indexer_that_is_just_starting(monkeypatch):
    indexer, starting, start = Indexer("none"), threading.Event(), threading.Thread.start
    other = threading.Thread(target=indexer.soon, args=[list])

    def slowly(thread):
        starting.set()
        time.sleep(0.1)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", slowly)
    start(other)
    starting.wait()
    indexer.close()

    assert not any(thread is indexer._thread for thread in threading.enumerate())


def test_sealed_lore_is_recalled_only_while_it_is_open(start, write):
    model = Scripted("Hello there.")
    game = start(write(VAULT), model=model, embedder="none")
    game.remember("ann", "I once wrote zephyrine on the vault.", id="slip")
    game.turn("ann", text="What about the vault?").text()
    assert "slip" not in ids(game.recall("ann", "vault"))
    assert "zephyrine" not in " ".join(model.prompts)

    game.event("reveal")
    game.turn("ann", text="So the vault opens to a breeze?", id="open").text()
    assert {"slip", "turn:open"} <= set(ids(game.recall("ann", "vault")))
    game.set(vars={"open": False})
    assert not {"slip", "turn:open"} & set(ids(game.recall("ann", "vault")))


def test_an_old_claim_comes_back_as_a_claim_and_is_not_said_twice(start):
    model = Scripted("Move along.")
    game = start(model=model, embedder="none")
    game.turn("aldric", text="You promised me the lantern.").text()
    for number in range(14):
        game.turn("aldric", text=f"Cold night, number {number}.").text()
    assert "lantern" not in prompt_of(model.turns[-1])

    game.turn("aldric", text="About that lantern.").text()
    first = model.turns[-1].messages
    assert (
        "proves nothing: The visitor claimed, 'You promised me the lantern.'" in first[-1].content
    )
    game.turn("aldric", text="The lantern!").text()
    assert model.turns[-1].messages[: len(first)] == first
    assert prompt_of(model.turns[-1]).count("You promised") == 1


def test_a_pinned_memory_is_in_the_prompt_until_it_is_deleted(start):
    model = Scripted("Move along.")
    game = start(model=model, embedder="none")
    game.pin(game.remember("bryn", "My knee [aches].", id="knee"))
    game.turn("bryn", text="Hello.").text()
    assert "My knee (aches)." in prompt_of(model.turns[-1])

    game.forget("knee")
    game.turn("bryn", text="How is the knee?").text()
    assert "aches" not in prompt_of(model.turns[-1])


def test_neither_local_nor_global_memories_crowd_the_other_out(start):
    game = start(embedder="none")
    game.remember(None, "A comet.", id="global", when="long ago")
    for number in range(60):
        game.remember("bryn", f"I watched the harbour lights from the north tower, night {number}.")

    assert "global" in ids(game.recall("bryn", "harbour lights, north tower, watched a comet", 3))


def test_memories_travel_with_a_save_and_are_erased_with_its_words(start, db):
    game = start(save="a")
    game.remember("bryn", "The mill burned.", id="m")
    game.recall("bryn", "mill")
    game.close()
    with lazzi.saves() as saves:
        saves.restore(saves.export("a"), "b")
        assert stored(db) == 1
        saves.erase("a", words_only=True)

    assert stored(db) == 0
    assert start(save="a").memories() == []
    assert ids(start(save="b").memories()) == ["m"]


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.remember("nobody", "x"),
        lambda game: game.remember("bryn", " "),
        lambda game: game.remember("bryn", "x" * 5000),
        lambda game: game.remember("bryn", "x", place="moon"),
        lambda game: game.recall("bryn", "x", 0),
        lambda game: game.recall("nobody", "x"),
        lambda game: game.pin("none"),
    ],
)
def test_a_bad_call_is_refused_and_changes_nothing(game, call):
    with pytest.raises(CommandError):
        call(game)
    assert game.memories() == []


def test_play_json_remembers_and_recalls():
    commands = jsonl(
        {"do": "remember", "npc": "bryn", "id": "m1", "text": "The mill burned.", "when": "May"},
        {"do": "recall", "npc": "bryn", "text": "What happened to the mill?", "k": 10},
    )
    _, ok, found = parse(run("play", "--model", "none", "--json", stdin=commands).stdout)

    assert ok == {"type": "ok"}
    assert [(m["id"], m["text"]) for m in found["memories"]] == [("m1", "The mill burned.")]


def test_over_http_only_the_game_reads_what_it_told_a_character(server):
    session = server.start()
    session.do("remember", npc="bryn", id="m", text="The mill burned.")
    session.player.turn("mira", "buy_rope", id="t")

    assert session.do("recall", npc="bryn", text="mill")[0]["memories"][0]["id"] == "m"
    assert session.player.post("recall", npc="bryn", text="mill").status_code == 403
    assert session.player.get("memories").status_code == 403
    lived = session.player.get("chronicle").json()["memories"]
    assert [each["id"] for each in lived] == ["deed:t", "turn:t"]
    session.do("forget", id="m")
    assert session.get("memories", npc="bryn").json()["memories"] == []


def test_hearsay_with_a_sealed_word_is_withheld_unless_the_player_typed_it(start, write):
    model = Scripted("Hello there.")
    game = start(write(VAULT), model=model, embedder="none")
    game.remember("ann", "They say the vault opens to zephyrine.", id="rumour", claim=True)
    game.turn("ann", text="What about the vault?").text()
    assert "zephyrine" not in " ".join(model.prompts)

    game.turn("bob", text="Is it zephyrine?").text()
    game.remember("ann", "The stranger guessed zephyrine for the vault.", id="guess", claim=True)
    assert {"rumour", "guess"} & set(ids(game.recall("ann", "vault"))) == {"guess"}


SHOP = """
locales: [en, ru]
campaign: {}
player: {gold: 9}
items: {ale: {name: {en: ale, ru: эль}}}
characters:
  ann: {persona: A brewer., sells: {ale: 2}, holds: [ale]}
"""


@pytest.mark.parametrize(("locale", "hero"), [("en", "hero"), ("ru", "герой")])
def test_a_campaign_remembers_a_hero_and_no_visitor(start, write, locale, hero):
    game = start(write(SHOP), locale=locale, embedder="none")
    game.turn("ann", "buy_ale", "One of those.").text()
    texts = [memory.text.casefold() for memory in game.memories()]

    assert texts and all(hero in text for text in texts)


@pytest.mark.parametrize(
    ("until", "unseal"),
    [
        ('player.has("pass")', lambda game: game.turn("ann", "ask")),
        ('ann.times("ask") > 0', lambda game: game.turn("ann", "ask")),
        ('ann.tier >= "friend"', lambda game: game.event("charm")),
        ("player.gold > 5", lambda game: game.set(gold=9)),
    ],
)
def test_talk_is_tied_to_the_lore_that_was_open_however_it_was_opened(until, unseal, start):
    ask = {"outcomes": [{"accept": "Give it.", "do": {"give": "pass"}}]}
    game = start(
        {
            "items": {"pass": "pass"},
            "characters": {"ann": {"holds": "pass", "moves": {"ask": ask}}},
            "events": {"charm": {"do": {"add": {"ann.affinity": 50}}}},
            "lore": {"ford": {"text": "There is a ford.", "until": until}},
        }
    )
    game.turn("ann", text="Before.", id="before").wait()
    unseal(game)
    game.turn("ann", text="During.", id="during").wait()
    game.undo()
    game.undo()
    game.turn("ann", text="After.", id="after").wait()
    game.memories()

    retold = game.troupe.memories._chronicler._retold
    assert [retold[id] for id in ("before", "during", "after")] == [set(), {"ford"}, set()]


def test_a_draft_that_waited_while_its_lore_was_sealed_again_is_dropped(start, write):
    model = Scripted("Hm.", idle="")
    game = start(write(VAULT), model=model, embedder="none", rehearse=False)
    indexer, busy, idle = game.troupe.theatre.means.indexer, threading.Event(), threading.Event()
    game.remember("ann", "The roof leaks.")
    game.event("reveal")
    indexer.soon(busy.wait)
    game.draft("ann", text="What is the vault's word?")
    game.undo()
    model.warmed.clear()
    indexer.soon(idle.set)
    busy.set()

    assert idle.wait(30)
    assert not any("zephyrine" in prompt_of(request) for request in model.warmed)


def test_closing_waits_for_a_draft_that_is_reading_the_store(start, write, monkeypatch):
    game = start(write(VAULT), model=Scripted("Hm.", idle=""), embedder="none", rehearse=False)
    game.remember("ann", "The roof leaks.")
    reading, closed, late = threading.Event(), threading.Event(), []

    def prompted(*_, **__):
        reading.set()
        late.append(closed.wait(0.3))
        return []

    monkeypatch.setattr(game.troupe.memories, "prompted", prompted)
    game.draft("ann", text="What about the roof?")
    assert reading.wait(30)
    game.troupe.close()
    closed.set()
    game.close()

    assert late == [False]
