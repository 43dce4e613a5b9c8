import csv
import io

import pytest
from processes import parse, run

import lazzi

WORLD = """
locales: [en, it]
player: {gold: 30}
characters:
  oda:
    name: Oda Brandt
    lines: [Toll first., "=1+1, as they say. [id=sum]"]
    moves:
      beg: {outcomes: [{when: player.gold > 99, accept: Relent.}, {refuse: No., lines: Never.}]}
"""
ITEMS = [
    ["Name", "Name (it)", "Aliases", "Description", "Seller", "Price", "Stock", "Weight"],
    [
        "Rye loaf",
        "pane di segale",
        "bread, loaf",
        'Dark; "honest", dry.',
        "Oda Brandt",
        "3",
        "2",
        "1",
    ],
]


def sheet(rows, delimiter=",", above=""):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return above + text.getvalue()


@pytest.fixture
def folder(write):
    return write(WORLD, "w/world.yaml").parent


@pytest.mark.parametrize(
    "data",
    [
        sheet(ITEMS).encode(),
        sheet([*ITEMS, [], [""] * 8, ["---"]], ";", "sep=;\r\n").encode("utf-8-sig"),
        sheet(ITEMS, "\t", "Our wares\n\n").encode("utf-16"),
        sheet(ITEMS).replace("\r\n", "\r").encode(),
        sheet(ITEMS, ";").replace("Rye", "\x1b[1;33mRye\x1b[0m").encode(),
    ],
    ids=["clean", "semicolons", "tabs-and-title", "mac", "coloured"],
)
def test_items_from_a_sheet_are_on_sale(data, folder, start):
    assert lazzi.import_world(data, folder).left_out == ['the column "Weight"']
    game = start(folder)
    item = game.world.items["rye_loaf"]

    assert (item.name.get("it"), item.aliases.default) == ("pane di segale", ("bread", "loaf"))
    assert item.about.default == 'Dark; "honest", dry.'
    outcomes = [game.turn("oda", "buy_rye_loaf").verdict.outcome for _ in range(3)]
    assert (outcomes, game.state.player.gold) == (["accept", "accept", "refuse"], 24)


def test_lines_go_out_to_a_translator_and_come_back(folder, tmp_path, start):
    run("lines", folder, "--csv", file := tmp_path / "lines.csv")
    rows = list(csv.reader(file.read_text("utf-8-sig").splitlines()))
    ids = [line["id"] for line in parse(run("lines", folder).stdout)]

    assert rows[2][-2] == "'=1+1, as they say." and [row[0] for row in rows[1:]] == ids
    assert lazzi.import_world(file.read_bytes(), folder).files == {}
    assert run("lines", folder, "--csv", file).returncode == 2
    rows[3][-3:] = "angry", "Never.", "Mai."
    rows.append(["", "oda", "beg", "accept", "", "", "Oh, go on, {player}.", "Va bene."])
    lazzi.import_world(sheet(rows).encode(), folder)
    lazzi.import_world(f"id,it\n{ids[0]},Prima il pedaggio.".encode(), folder)

    game = start(folder, locale="it")
    (said,) = game.turn("oda", "beg").sentences()
    assert (said, said.line, said.emotion) == ("Mai.", ids[2], "angry")
    assert game.turn("oda").text() == "Prima il pedaggio."
    game.set(gold=100)
    assert game.turn("oda", "beg").text() == "Va bene."


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("name,seller,price\nAle,oda,1.5", 'Row 2: the price is "1.5"'),
        ("name,seller,price\nAle,oda,1.200", "may be 1200 or a fraction"),
        ("name;seller;price\nAle;oda;1,200", "may be 1200 or a fraction"),
        ("name|seller|price\nAle|oda|1,200", "may be 1200 or a fraction"),
        ("name;seller;price\nAle;oda;1,200,00", 'the price is "1,200,00"'),
        ("name;seller;price\nAle;oda;0.200", 'the price is "0.200"'),
        ("name,seller,price\nAle,odda,1", 'Row 2: there is no character "odda". Did you mean'),
        ("name\nAle\n\nale", "Row 4: .* also in row 2"),
        ("character,text\noda,Well, well.", "Row 2 has more cells"),
        ('character,text\noda,"Well', "CSV is damaged"),
        ("id,de\noda.sum,Nein.", "Add it to `locales`"),
        ("id,character,en\noda.12345678,oda,Hm.", "export the lines again"),
        ("character,move,text\noda,beg,Hm.", "2 outcomes of beg fit"),
        ("character,text\noda,Hello {nobody}.", 'no variable "nobody"'),
    ],
)
def test_a_wrong_row_is_named_and_nothing_is_written(text, why, folder):
    with pytest.raises(lazzi.CommandError, match=why):
        lazzi.import_world(text.encode(), folder)
    assert [path.name for path in folder.iterdir()] == ["world.yaml"]


@pytest.mark.parametrize(
    ("delimiter", "written"),
    [
        *((",", each) for each in ("1,200", "$1,200.00", "1 200", "1'200", "1200.0")),
        *((";", each) for each in ("1.200", "1\u202f200", "1\xa0200,00 €", "1,200.00")),
        ("\t", "1.200,00"),
    ],
)
def test_a_price_is_read_with_its_thousands_marked(delimiter, written, folder):
    rows = [["Name", "Seller", "Price"], ["Ale", "oda", written]]
    imported = lazzi.import_world(sheet(rows, delimiter).encode(), folder)

    assert b"price: 1200\n" in imported.files["imported-items.yaml"]


@pytest.mark.parametrize("price", ["Price (gp)", "Cost, gold", "price in coins"])
def test_a_games_own_columns_are_not_taken_for_languages(price, folder, start):
    rows = [["Name", "HP", "XP gain", "Seller", price], ["Ale", "2", "5", "oda", "4"]]
    imported = lazzi.import_world(sheet(rows).encode(), folder)
    game = start(folder)
    game.turn("oda", "buy_ale").text()

    assert imported.left_out == ['the column "HP"', 'the column "XP gain"']
    assert game.state.player.gold == 26
