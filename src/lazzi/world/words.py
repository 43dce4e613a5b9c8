"""Build what an outcome, a bark or a tone says: its intent, and its lines with their tags."""

import hashlib
import re
from collections.abc import Sequence

from lazzi.world import schema
from lazzi.world.build import Builder
from lazzi.world.diagnostics import Code, KeyPath
from lazzi.world.model import Line, Lines, Local, Wording

_TAGS = re.compile(r"(?:\[\s{0,9}(?:id|emotion)\s*=[^][]*\]\s*){1,2}$", re.IGNORECASE)
_TAG = re.compile(r"(id|emotion)\s*=\s*([^][\s,]*)", re.IGNORECASE)


def build_wording(
    b: Builder, npc: str, written: schema.Words, kind: str, path: KeyPath, known: Sequence[str] = ()
) -> Wording:
    """`kind` is the key that holds the intent; `known` are placeholders of this outcome's own."""
    if written.mention:
        shown = [key for key, variable in b.file.variables.items() if not variable.hidden]
        b.report.knows((*path, "mention"), "visible variable", written.mention, shown)
    intent = getattr(written, kind) or {}
    b.placeholders(intent.values(), (*path, kind), npc, known)
    return Wording(
        intent=b.text(intent, (*path, kind)),
        lines=build_lines(b, npc, written.lines, (*path, "lines"), known),
        tone=b.text(written.tone, (*path, "tone")),
        mention=written.mention,
        stock=kind,
        verbatim=written.verbatim,
        emotion=b.emotion(written.emotion, (*path, "emotion")),
    )


def check_verbatim(b: Builder, wording: Wording, path: KeyPath) -> None:
    if wording.verbatim and not (wording.lines.default or wording.tells):
        fix = "Add `lines:` with the words to speak."
        b.report.add((*path, "verbatim"), Code.MISSING, "there is nothing to say verbatim", fix)


def build_lines(
    b: Builder, npc: str, written: dict[str, list[str]], path: KeyPath, known: Sequence[str] = ()
) -> Lines:
    """A translation takes the id and emotion of the line at its place in the first language."""
    plain = b.lines(written, path)
    if not plain.default:
        return plain
    b.placeholders((row for rows in written.values() for row in rows), path, npc, known)
    first = tuple(_line(b, npc, row, path, None) for row in plain.default)
    by_locale = {
        locale: first
        if rows is plain.default
        else tuple(
            _line(b, npc, row, path, first[at] if at < len(first) else None)
            for at, row in enumerate(rows)
        )
        for locale, rows in plain.by_locale.items()
    }
    if any(line.id in b.file.lines for line in first):
        original = next(locale for locale, rows in by_locale.items() if rows is first)
        by_locale = _reworded(b, npc, by_locale, first, known)
        first = by_locale[original]
    lines: Lines = Local(by_locale, first)
    return lines


def _reworded(
    b: Builder,
    npc: str,
    written: dict[str, tuple[Line, ...]],
    first: Sequence[Line],
    known: Sequence[str],
) -> dict[str, tuple[Line, ...]]:
    """With the words and emotions that the `lines` section gives them."""
    found = {locale: {line.id: line for line in rows} for locale, rows in written.items()}
    for line in first:
        if entry := b.file.lines.get(line.id):
            path = ("lines", line.id)
            b.reworded.add(line.id)
            b.placeholders(entry.text.values(), (*path, "text"), npc, known)
            for locale, text in b.text(entry.text, (*path, "text")).by_locale.items():
                found.setdefault(locale, {})[line.id] = line.like(" ".join(text.split()))
            if emotion := b.emotion(entry.emotion, (*path, "emotion")):
                for version in (rows[line.id] for rows in found.values() if line.id in rows):
                    version.emotion = emotion
    return {locale: tuple(rows.values()) for locale, rows in found.items()}


def check_sheet_lines(b: Builder) -> None:
    for id, entry in b.file.lines.items():
        if id not in b.reworded and not entry.character:
            fix = "If the line was reworded, delete this entry and export the lines again."
            b.report.add_at_key(("lines", id), Code.UNKNOWN_NAME, f'there is no line "{id}"', fix)


def line_id(text: str) -> str:
    """From the words, not the place, so that adding and moving lines changes no id."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _line(b: Builder, npc: str, row: str, path: KeyPath, original: Line | None) -> Line:
    found = _TAGS.search(row) if row.endswith("]") else None
    tags = {key.casefold(): value for key, value in _TAG.findall(found[0])} if found else {}
    line = Line(" ".join((row[: found.start()] if found else row).split()))
    own = tags.get("id") or (not original and line_id(line))
    line.id = f"{npc}.{own}" if own or not original else original.id
    line.emotion = b.emotion(tags.get("emotion"), path) or (original.emotion if original else "")
    if tags.get("id") and not original:
        if line.id in b.line_ids:
            message = f'{npc} has two lines with the id "{tags["id"]}"'
            b.report.add(path, Code.DUPLICATE, message, "Rename one.", tags["id"])
        b.line_ids[line.id] = path
    if not line:
        b.report.add(path, Code.MISSING, "this line is only tags", "Write its words before them.")
    return line
