"""Put the `shops` and `lines` sections, which spreadsheets fill, where they belong."""

from lazzi.languages import locale_code
from lazzi.world import schema
from lazzi.world.diagnostics import Code, KeyPath, Report

_KINDS = ("accept", "refuse", "talk")


def spread(file: schema.WorldFile, report: Report) -> schema.WorldFile:
    for npc, wares in file.shops.items():
        if report.knows(("shops", npc), "character", npc, file.characters):
            for item, ware in wares.items():
                if report.knows(("shops", npc, item), "item", item, file.items):
                    file.characters[npc].sells[item] = ware.price
                    file.characters[npc].holds[item] = ware.stock
    first = locale_code(file.locales[0]) if file.locales else "en"
    for id, line in file.lines.items():
        if line.character and (owner := _owner(file, id, line, report)):
            # The words are filled in later, as for any line that this section rewords.
            key = next((k for k in owner.lines if locale_code(k) in ("", first)), "")
            text = next((v for k, v in line.text.items() if locale_code(k) in ("", first)), "")
            owner.lines.setdefault(key, []).append(f"{text} [id={id.partition('.')[2]}]")
    return file


def _owner(
    file: schema.WorldFile, id: str, line: schema.SheetLine, report: Report
) -> schema.Character | schema.Words | None:
    path: KeyPath = ("lines", id)
    npc = line.character or ""
    if not report.knows((*path, "character"), "character", npc, file.characters):
        return None
    character = file.characters[npc]
    if not line.move or (line.move == "talk" and not line.outcome):
        return character
    others: dict[str, schema.Words] = {**character.barks, **character.tones}
    if line.move in others:
        return others[line.move]
    if not report.knows((*path, "move"), "written move", line.move, character.moves):
        return None
    outcomes = character.moves[line.move].outcomes
    fitting = [
        outcome
        for number, outcome in enumerate(outcomes, 1)
        if line.outcome in ("", str(number), outcome.id)
        or (line.outcome in _KINDS and getattr(outcome, line.outcome) is not None)
    ]
    if len(fitting) != 1:
        message = f"{len(fitting)} outcomes of {line.move} fit this line"
        fix = f"Give the outcome's number, from 1 to {len(outcomes)}."
        report.add((*path, "outcome"), Code.BAD_VALUE, message, fix)
    return fitting[0] if len(fitting) == 1 else None
