"""Items and lines from a spreadsheet's CSV, as sections of a world."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import regex

from lazzi.authoring.importing.cards import Sections, new_id
from lazzi.authoring.lines import FORMULA, authored_lines
from lazzi.errors import CommandError
from lazzi.languages import locale_code
from lazzi.narration.sentences import plain
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import World
from lazzi.world.schema import MAX_NUMBER, listed_names
from lazzi.world.words import line_id

MOST_ROWS = 50_000
# A title and notes may stand above the headings.
HEADINGS_WITHIN = 20
_SYNONYMS = {
    "id": "id, key, line id, item id",
    "character": "character, npc, speaker",
    "move": "move",
    "outcome": "outcome",
    "emotion": "emotion",
    "note": "note, notes",
    "text": "text, line",
    "name": "name, item",
    "aliases": "aliases, alias",
    "about": "about, description",
    "seller": "seller, sold by",
    "price": "price, cost",
    "stock": "stock, count, quantity",
}
_COLUMNS = {name: column for column, names in _SYNONYMS.items() for name in names.split(", ")}
_LOCAL = regex.compile(r"(?:(\w+?)[ (]+)??([a-z]{2}(?:[ -]\w{2,4})?)\)?")
_CODE = regex.compile(r"\w\w(?:[ _-]\w{2,4})?")
_UNIT = regex.compile(r"(\w+)(?: ?[(\[,]| in ).*")
_OF_ITEMS = ("name", "seller", "price", "stock")
# As in 1200, $1,200.00, 1 200, 1'200 or 1.200,00 €.
_WHOLE = regex.compile(
    r"(?:\p{Sc} ?)?(?<digits>\d{1,13}|[1-9]\d{0,2}(?<mark>[,. '’])\d{3}(?:\g<mark>\d{3}){0,3})"
    r"(?<zeros>(?!\g<mark>)[.,]00?)?(?: ?\p{Sc})?"
)
# Spreadsheets part their cells with semicolons where the comma is the decimal point.
_POINTS = {",": ".", ";": ","}
Column = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[Column, str]
    # What may come before a fraction, to judge by the sheet's separator.
    points: str

    def get(self, column: str) -> str:
        return self.cells.get((column, ""), "")

    def local(self, column: str, world: World) -> dict[str, str]:
        found = {k[1] or world.locales[0]: v for k, v in self.cells.items() if k[0] == column}
        for code in found.keys() - world.locales:
            raise self.wrong(f'"{code}" is not one of the world\'s languages. Add it to `locales`.')
        return found

    def whole(self, column: str, default: int | None = None) -> int:
        found = _WHOLE.fullmatch(self.get(column))
        if found and (number := int(regex.sub(r"\D", "", found["digits"]))) <= MAX_NUMBER:
            mark = found["mark"]
            if mark and mark in self.points and found[0].count(mark) == 1 and not found["zeros"]:
                raise self.wrong(
                    f'the {column} "{found[0]}" may be {number} or a fraction. Write digits only.'
                )
            return number
        if default is None or self.get(column):
            raise self.wrong(
                f'the {column} is "{self.get(column)[:40]}". Write digits only, as 12.'
            )
        return default

    def character(self, column: str, world: World) -> str:
        """By id or by name."""
        given = self.get(column)
        for each in world.characters.values():
            if given.casefold() in (each.id.casefold(), each.name.default.casefold()):
                return each.id
        hint = did_you_mean(given, world.characters)
        raise self.wrong(f'there is no character "{given[:40]}". {hint}')

    def wrong(self, why: str) -> CommandError:
        return CommandError(f"Row {self.number}: {why}")


class Sheet:
    def __init__(self, text: str) -> None:
        try:
            delimiter, start, headings = _header(text)
            rows = list(islice(_rows(text, delimiter, True), start + 1, start + MOST_ROWS + 2))
        except csv.Error as error:
            raise CommandError(f"The CSV is damaged: {error}. Check its quotation marks.") from None
        if len(rows) > MOST_ROWS:
            raise CommandError(f"A sheet may have {MOST_ROWS:,} rows. Split this one.")
        columns = [_column(heading) for heading in headings]
        if any(column and column[0] in _OF_ITEMS for column in columns):
            # Here "HP" is no language.
            columns = [
                None if _CODE.fullmatch(plain(h)) and c and c[1] else c
                for h, c in zip(headings, columns, strict=True)
            ]
        named = [column for column in columns if column]
        if len(set(named)) < len(named):
            raise CommandError(
                f"Row {start + 1}: two headings mean the same. Rename or delete one."
            )
        self.kind = "lines" if any(name == "text" for name, _ in named) else "items"
        used = "id character move outcome emotion note text"
        used = used if self.kind == "lines" else "id name aliases about seller price stock"
        self.left_out = [
            f'the column "{plain(heading)[:40]}"'
            for heading, column in zip(headings, columns, strict=True)
            if plain(heading) and not (column and column[0] in used.split())
        ]
        self.rows = []
        for number, cells in enumerate(rows, start + 2):
            if any(map(plain, cells[len(headings) :])):
                raise CommandError(
                    f"Row {number} has more cells than there are headings. Put quotes round text "
                    f'that holds "{delimiter}".'
                )
            pairs = zip(columns, map(_cell, cells), strict=False)
            found = {column: cell for column, cell in pairs if column and cell}
            first = next(iter(found.values()), "").casefold().rstrip(":")
            worded = any(char.isalnum() for cell in found.values() for char in cell)
            if self.kind == "items" and first in ("total", "totals", "sum"):
                self.left_out.append(f"row {number}, which is a total")
            elif found and cells != headings and (worded or len(found) > 1):
                self.rows.append(Row(number, found, _POINTS.get(delimiter, ".,")))


def _rows(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _header(text: str) -> tuple[str, int, list[str]]:
    """The separator and the row under which most headings are known."""
    options = [
        (delimiter, number, row)
        for delimiter in ",;\t|"
        for number, row in enumerate(
            islice(_rows(text[:100_000], delimiter, False), HEADINGS_WITHIN)
        )
        if any(column and column[0] in ("text", "name", "id") for column in map(_column, row))
    ]
    if not options:
        raise CommandError(
            "This is no card, lorebook or sheet. A sheet needs a row of headings, such as "
            '"id, name, about" for items or "character, text" for lines.'
        )
    return max(options, key=lambda option: len(set(map(_column, option[2])) - {None}))


def _column(heading: str) -> Column | None:
    heading = plain(heading).casefold().replace("_", " ")
    if heading in _COLUMNS:
        return _COLUMNS[heading], ""
    if (unit := _UNIT.fullmatch(heading)) and _COLUMNS.get(unit[1]) in ("price", "stock"):
        return _COLUMNS[unit[1]], ""
    found = _LOCAL.fullmatch(heading)
    column = _COLUMNS.get(found[1] or "text") if found else None
    if found and column in ("text", "name", "aliases", "about") and heading != "no":
        return str(column), locale_code(found[2].replace(" ", "-"))
    return None


def _cell(text: str) -> str:
    text = unicodedata.normalize("NFC", plain(text))
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA) else text


def add_items(sheet: Sheet, world: World, sections: Sections) -> int:
    """`sections` holds what earlier sheets brought, which a row with the same id replaces."""
    items, shops = sections.setdefault("items", {}), sections.setdefault("shops", {})
    seen: dict[tuple[str, str], int] = {}
    for row in sheet.rows:
        name = row.local("name", world)
        id = row.get("id") or new_id(next(iter(name.values()), ""), (), "item")
        if not (row.get("id") or name):
            raise row.wrong("it has neither an id nor a name.")
        if id in world.items and id not in items:
            raise row.wrong(f'the world\'s own files have "{id}" already. Keep one of the two.')
        seller = row.character("seller", world) if row.get("seller") else ""
        if (first := seen.setdefault((id, seller), row.number)) != row.number:
            raise row.wrong(f'"{id}" is also in row {first}. Give each an id of its own.')
        aliases = {
            k: listed_names(v.replace(";", ",")) for k, v in row.local("aliases", world).items()
        }
        written = {"name": name, "aliases": aliases, "about": row.local("about", world)}
        items[id] = (items.get(id) or {}) | {key: text for key, text in written.items() if text}
        if seller:
            shop = shops.setdefault(seller, {})
            shop[id] = {"price": row.whole("price"), "stock": row.whole("stock", 1)}
        for column, what in () if seller else (("price", "prices"), ("stock", "stocks")):
            if row.get(column) and (note := f"{what} that have no seller") not in sheet.left_out:
                sheet.left_out.append(note)
    return len(sheet.rows)


def add_lines(sheet: Sheet, world: World, sections: Sections) -> int:
    """Only what differs from the world is kept, so that its own files still rule the rest."""
    lines, first, changed = sections.setdefault("lines", {}), world.locales[0], 0
    known = {(line["id"], line["locale"]): line for line in authored_lines(world)}
    ids, seen = {id for id, _ in known}, dict[str, int]()
    for row in sheet.rows:
        id, text = row.get("id"), row.local("text", world)
        if not text:
            continue
        entry: dict[str, Any] = {}
        if id not in ids:
            id, entry = _new_line(row, world, text)
        if (earlier := seen.setdefault(id, row.number)) != row.number:
            raise row.wrong(f"it is the same line as row {earlier}. Keep one.")
        text = {k: v for k, v in text.items() if known.get((id, k), {}).get("text") != v}
        emotion = row.get("emotion").casefold()
        if emotion and emotion != known.get((id, first), {}).get("emotion"):
            if emotion not in world.emotions:
                raise row.wrong(
                    f'there is no emotion "{emotion[:40]}". {did_you_mean(emotion, world.emotions)}'
                )
            entry["emotion"] = emotion
        if text or "emotion" in entry:
            old = lines.get(id) or {}
            entry = {k: v for k, v in entry.items() if id not in ids or k == "emotion"}
            lines[id] = old | entry | {"text": (old.get("text") or {}) | text}
            changed += 1
    return changed


def _new_line(row: Row, world: World, text: dict[str, str]) -> tuple[str, dict[str, str]]:
    given = row.get("id")
    if regex.fullmatch(r"\w+\.[0-9a-f]{8}", given) or not row.get("character"):
        raise row.wrong(
            f'no line has the id "{given[:40]}". If it was reworded, export the lines again. A new '
            "line needs a character, and no id or one of your own."
        )
    npc = row.character("character", world)
    if world.locales[0] not in text:
        raise row.wrong(f"a new line needs its text in {world.locales[0]}.")
    own = given.removeprefix(f"{npc}.") or line_id(text[world.locales[0]])
    if not regex.fullmatch(r"[\w-]+", own):
        raise row.wrong(f'"{own[:40]}" cannot be an id. Use letters, digits and _.')
    moves = world.characters[npc].moves
    if row.get("move") and row.get("move") not in moves:
        raise row.wrong(
            f'{npc} has no move "{row.get("move")[:40]}". {did_you_mean(row.get("move"), moves)}'
        )
    place = {"character": npc, "move": row.get("move"), "outcome": row.get("outcome").casefold()}
    return f"{npc}.{own}", {key: value for key, value in place.items() if value}
