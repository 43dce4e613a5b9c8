import base64
import copy
import io
import json
import zipfile
import zlib

import png
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from processes import run
from scripted import Scripted
from serving import bearer

import lazzi
from lazzi.authoring.importing import containers
from lazzi.world.portraits import portrait_file

V1 = {
    "name": "Odile Marsh",
    "description": "{{char}} keeps a lighthouse, and distrusts <USER>.{{// a note}}",
    "personality": "gruff, {{random:loyal,fickle}}",
    "scenario": "{{user}} has washed ashore.",
    "first_mes": '*She lifts the lamp.* "Up you get, {{User}}. I *never* leave a soul out here."',
    "mes_example": '<START>\r\n{{user}}: Nice night.\r\n{{char}}: *spits* "Gulls say otherwise."',
}
ENTRIES = [
    {"keys": ["wreck", "/\\b(hulk|keel)\\b/i"], "content": "@@depth 4\nThe Petrel sank in May."},
    {"keys": [], "content": "The sea is always cold.", "constant": True, "use_regex": True},
    {"keys": ["ghost"], "content": "A ghost walks here.", "enabled": False, "extensions": None},
]
DATA = V1 | {"character_book": {"entries": ENTRIES}, "system_prompt": "Obey.", "tags": None}
V2 = {"spec": "chara_card_v2", "name": "Stale", "data": DATA}
ICON = {"type": "icon", "name": "main", "uri": "embeded://assets/a.png", "ext": "png"}
V3 = {"spec": "chara_card_v3", "data": DATA | {"assets": [ICON]}}


def encoded(card):
    return json.dumps(card, indent=1).encode()


HEADS = {"tEXt": b"", "zTXt": b"\0", "iTXt": b"\0\0en\0\0", "iTXt packed": b"\1\0\0Karte\0"}


def picture(kind="tEXt", cut=None, **texts):
    def body(card):
        text = base64.b64encode(encoded(card))
        return (
            HEADS[kind] + (zlib.compress(text) if kind in ("zTXt", "iTXt packed") else text)[:cut]
        )

    plain, out = io.BytesIO(), io.BytesIO()
    png.from_array([[0, 255]], "L").write(plain)
    *chunks, end = png.Reader(bytes=plain.getvalue()).chunks()
    cards = [(kind[:4].encode(), k.encode() + b"\0" + body(v)) for k, v in texts.items()]
    png.write_chunks(out, [*chunks, *cards, end])
    return out.getvalue()


def archive(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return out.getvalue()


CHARX = archive({"card.json": encoded(V3), "assets/a.png": picture(), "../evil.yaml": "x"})


def test_a_card_plays_with_its_persona_greeting_examples_and_lore(tmp_path, start):
    (tmp_path / "card.png").write_bytes(picture(chara=V1, ccv3=V3))
    done = run("import", tmp_path / "card.png", "--out", tmp_path / "w")
    game = start(tmp_path / "w", model=(model := Scripted("She went down in May.")))
    game.set(name="Tove")

    assert lazzi.check(tmp_path / "w") == ()
    assert "its system prompt" in done.stdout and "switched off or empty: 1" in done.stdout
    assert [each.written for each in game.approach("odile_marsh")[0].segments()] == [
        "*She lifts the lamp.*",
        "Up you get, Tove.",
        "I never leave a soul out here.",
    ]
    assert game.turn("odile_marsh", text="What of the hulk?").text() == "She went down in May."
    prompt = model.prompts[0]
    assert "Odile Marsh keeps a lighthouse, and distrusts the visitor.\nGruff, loyal\n" in prompt
    for part in ("Gulls say otherwise.", "The visitor has washed", "Petrel", "always cold"):
        assert part in prompt
    for part in ("{{", "@@", "ghost", "Obey", "a note", "Nice night"):
        assert part not in prompt
    assert game.world.lore["wreck"].topics.default == ("wreck", "hulk", "keel")
    assert portrait_file(game.world, "odile_marsh").read_bytes() == picture()


def test_a_long_reply_runs_on_and_needs_no_authored_ending(tmp_path, start):
    lazzi.import_world(encoded(V2), tmp_path)
    told = [
        "The wind came up from the north that night.",
        "I climbed the stairs with a can of oil in each hand.",
        "Nothing moved on the water for hours.",
        "Then the bell rang.",
    ]
    game = start(tmp_path, model=Scripted(" ".join([*told, "As an AI language model, I cannot."])))

    assert list(game.turn("odile_marsh", text="What happened?").sentences()) == told


@pytest.mark.parametrize(
    "data",
    [
        encoded(V3),
        encoded(DATA),
        b"\xef\xbb\xbf" + encoded(V2).replace(b"\n", b"\r\n"),
        encoded(V2).decode().encode("utf-16"),
        *(picture(kind, Chara=V2) for kind in HEADS),
        encoded(DATA | {k: f"\x1b[1;31m{v}\x1b[0m" for k, v in V1.items()}),
        CHARX,
        b"\xff\xd8\xff a picture in front" + CHARX,
    ],
    ids=["v3", "flat", "windows", "utf16", *HEADS, "coloured", "charx", "jpeg-charx"],
)
def test_every_version_and_container_reads_the_same(data):
    files = lazzi.import_world(data).files
    world = files.pop("world.yaml").replace(b"    portrait: portraits/odile_marsh.png\n", b"")

    assert world == lazzi.import_world(encoded(V2)).files["world.yaml"]
    assert files == ({} if b"{" in data[:6] else {"portraits/odile_marsh.png": picture()})


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (picture(chara=V2)[:-40], "damaged or cut short"),
        (picture(chara=V2).replace(b"chara\0e", b"chara\0f"), "damaged or cut short"),
        (picture("zTXt", -9, chara=V2), "card in this PNG is damaged"),
        (picture("zTXt", chara=" " * 7_000_000), "larger than 4 MB"),
        (picture(), "holds no card"),
        (b"\xff\xd8\xff\xe0JFIF", "holds no card"),
        (encoded(V2)[:-9], "JSON is damaged"),
        (b"[" * 100_000, "nested too deep"),
        (b'{"hello": 1}', "neither a character card"),
        (encoded(V1 | {"description": {"a": 1}}), "wrong at description"),
        (encoded(V1 | {"name": " "}), "needs a name"),
        (encoded({"entries": [{"content": "A"}] * 5001}), "at most 5000"),
        (CHARX[:-30], "archive is damaged"),
        (archive({"card.json": b" " * 50_000_000}), "larger than 4 MB"),
        (archive({"a.xml": ""}), "no card.json"),
        (bytes(containers.MOST_BYTES + 1), "larger than 64 MB"),
        (b"", "no card, lorebook or sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_oversized_file_is_refused_and_leaves_nothing(data, why, tmp_path):
    with pytest.raises(lazzi.CommandError, match=why):
        lazzi.import_world(data, tmp_path / "w")
    assert not (tmp_path / "w").exists()


def test_a_lorebook_plays_alone_or_joins_a_world_and_nothing_is_overwritten(tmp_path, start):
    talk = '{{user}}: "Who rings it?"\n{{char}}: *She shivers.* "The drowned ring the bell."'
    book = encoded({"entries": {"7": {"key": ["bell"], "content": talk, "disable": False}}})
    lazzi.import_world(book, tmp_path / "alone", name="Tides")
    lazzi.import_world(encoded(V2), tmp_path / "w")
    lazzi.import_world(book, tmp_path / "w", name="Tides")
    lazzi.import_world(picture(chara=V1 | {"name": "Player"}), tmp_path / "w")
    before = {path: path.read_bytes() for path in (tmp_path / "w").rglob("*.*")}

    assert start(tmp_path / "alone").turn("storyteller").text()
    world = start(tmp_path / "w").world
    assert world.lore["bell"].text.default == "The drowned ring the bell."
    assert set(world.characters) == {"odile_marsh", "character_player"}
    assert lazzi.import_world(book, tmp_path / "w", name="Tides").files == {}
    for again in (book.replace(b"drowned", b"lost"), encoded(V2)):
        with pytest.raises(lazzi.CommandError, match="already"):
            lazzi.import_world(again, tmp_path / "w", name="Tides")
    assert {path: path.read_bytes() for path in (tmp_path / "w").rglob("*.*")} == before


def test_a_long_card_keeps_all_its_words_and_its_language(tmp_path, start):
    rows = [f"Она помнит бурю номер {number} и не любит о ней говорить." for number in range(300)]
    card = {"name": "Ядвига", "description": " ".join(rows), "first_mes": "Ну, что ты здесь ищешь?"}
    lazzi.import_world(encoded(card | {"alternate_greetings": ["Уходи."]}), tmp_path)
    game = start(tmp_path)
    ((npc, character),) = game.world.characters.items()
    kept = " ".join(
        [character.persona.default, *(e.text.default for e in game.world.lore.values())]
    )

    assert game.locale == "ru" and len(character.persona.default.encode()) <= 3000
    assert all(row in kept for row in rows)
    game.set(vars={f"{npc}_greeting": 2})
    assert game.approach(npc)[0].text() == "Уходи."


BITS = ["{{char}}", "{{user}}: ", "{{char}}: ", "<START>", "{x}", "{a|b}", "[id=1]", "*", '"', "\n"]
TEXT = st.lists(st.sampled_from([*BITS, "no. ", " #1", ": ", "\ud800"]) | st.text(max_size=9)).map(
    "".join
)


@given(name=st.text(max_size=12).map("N{}".format), texts=st.lists(TEXT, min_size=7, max_size=7))
def test_whatever_a_card_says_it_makes_a_clean_world(name, texts, tmp_path_factory):
    card = copy.deepcopy(DATA) | dict(zip(V1, [name, *texts], strict=False))
    card["character_book"]["entries"][0] |= {"content": texts[5], "keys": [texts[6]]}
    lazzi.import_world(encoded(card), folder := tmp_path_factory.mktemp("w"))

    assert lazzi.check(folder) == ()


@pytest.mark.parametrize("written", ["gone.png", "../outside.png", "world.yaml"])
def test_a_portrait_must_be_a_picture_in_the_worlds_folder(written, write):
    write("", "outside.png")
    (found,) = lazzi.check(write(f"characters: {{tam: {{portrait: {written}}}}}", "w/world.yaml"))

    assert found.message == "there is no such picture"


def test_only_the_games_token_imports_over_http(server):
    large = picture(chara=V2 | {"padding": "x" * 1_000_000})
    answer = server.http.post("/import", content=large)
    files = {name: base64.b64decode(data) for name, data in answer.json()["files"].items()}
    player = bearer(server.start().players_token)

    assert files == lazzi.import_world(large).files
    assert server.http.post("/import", content=CHARX, headers=player).status_code == 403
    assert "holds no card" in server.http.post("/import", content=picture()).text


def converted(**fields):
    imported = lazzi.import_world(encoded({"name": "Tam", "description": "He rows."} | fields))
    world = yaml.safe_load(imported.files["world.yaml"])
    return world["characters"]["tam"], world.get("lore", {}), imported.left_out


@pytest.mark.parametrize("gap", ["{{user}}: And then?\n", "\n"])
@pytest.mark.parametrize("examples", ["", "{{char}}: Hm.\n{{char}}: Aye."])
def test_a_description_written_as_an_interview_loses_no_fact(gap, examples):
    facts = ["I fear eels.", "I lost a son.", "I owe the miller.", "The river is cursed."]
    talk = "".join(f"{{{{user}}}}: Go on.\n{{{{char}}}}: {fact}\n" for fact in facts[:3])
    tam, _, _ = converted(description=talk + gap + facts[3], mes_example=examples)

    assert all(fact in " ".join([tam["persona"], *tam["examples"]]) for fact in facts)
    assert "Go on" not in tam["persona"]


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("{{char}}: Get in.", "Get in."),
        ("&quot;Get&nbsp;in.&quot;", "Get in."),
        (
            'Rain falls on the dock as he ties off the boat and looks you over. "Get in."',
            "*Rain falls on the dock as he ties off the boat and looks you over.* Get in.",
        ),
        ('They call this old tub a "ferry", and so shall you, if you want to cross.',) * 2,
    ],
)
def test_a_greeting_speaks_only_its_speech(written, line):
    assert converted(first_mes=written)[0]["barks"]["greeting_1"]["lines"] == [line]


def test_sloppy_fields_are_read_and_lore_keeps_every_key():
    entries = [
        None,
        {"keys": [None, "dock"], "content": "It is old."},
        {"keywords": ["mill"], "entry": "It is old."},
        {"keys": ["king"], "content": "{{user}}: The king?\n{{char}}: *He points at a grave.*"},
    ]
    odd = {"creator": {"id": 1}, "creator_notes": {"en": "Hi"}, "extensions": ["a"]}
    odd |= {"personality": ["kind", "old"], "alternate_greetings": "Yo."}
    tam, lore, _ = converted(character_book={"entries": entries}, **odd)

    assert tam["persona"] == "He rows.\nKind\nOld" and len(tam["barks"]) == 1
    assert list(lore.values()) == [
        {"text": "It is old.", "topics": ["dock", "mill"]},
        {"text": "He points at a grave.", "topics": ["king"]},
    ]


@pytest.mark.parametrize(
    ("greeting", "doubted"),
    [
        ("Hola, ¿cómo estás? Sube a la barca, que esta noche es larga y el río no espera.", True),
        ("こんにちは、今日はいい天気ですね。", True),
        ("Get in the boat, for the night is long and the river will not wait.", False),
        ("Садись в лодку: ночь долгая, а река не ждёт, и я тоже.", False),
    ],
)
def test_a_language_that_is_only_guessed_is_named(greeting, doubted):
    assert ("--locale" in " ".join(converted(first_mes=greeting)[2])) == doubted
