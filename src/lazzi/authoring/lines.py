"""List a world's authored lines, for those who translate, record and animate them."""

import csv
from collections.abc import Iterator
from pathlib import Path

from lazzi.errors import CommandError
from lazzi.world.model import Line, Wording, World

# A spreadsheet would run a cell that begins with one of these, unless an apostrophe comes first.
FORMULA = ("=", "+", "-", "@")


def authored_lines(world: World) -> Iterator[dict[str, str]]:
    for npc, _, _, wording, locale, line in _placed(world):
        tag = line.emotion or wording.emotion or world.emotion_of(npc)
        yield {"id": line.id, "npc": npc, "locale": locale, "emotion": tag, "text": line}


def write_sheet(world: World, path: Path) -> None:
    """A CSV with a row for each line and a column for each language. It overwrites nothing."""
    rows: dict[str, dict[str, str]] = {}
    for (npc, move, outcome, wording, _, _), line in zip(
        _placed(world), authored_lines(world), strict=True
    ):
        row = {"id": line["id"], "character": npc, "move": move, "outcome": outcome}
        row |= {"note": wording.intent.default, "emotion": line["emotion"]}
        rows.setdefault(line["id"], row)[line["locale"]] = line["text"]
    headings = ["id", "character", "move", "outcome", "note", "emotion", *world.locales]
    try:
        # Without the mark at its start, Excel takes the text for its own code page.
        with path.open("x", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, headings)
            writer.writeheader()
            for row in rows.values():
                writer.writerow(
                    {k: "'" * cell.startswith(FORMULA) + cell for k, cell in row.items()}
                )
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}. Give another name.") from None


def _placed(world: World) -> Iterator[tuple[str, str, str, Wording, str, Line]]:
    seen = set()
    for npc, character in world.characters.items():
        sources = [("", "", Wording(lines=character.lines))]
        for move in character.moves.values():
            sources += [(move.id, str(rule.outcome), rule.wording) for rule in move.rules]
        for move_id, outcome, wording in sources:
            for locale, rows in wording.lines.by_locale.items():
                for line in rows:
                    if isinstance(line, Line) and (line.id, locale) not in seen:
                        seen.add((line.id, locale))
                        yield npc, move_id, outcome, wording, locale, line
