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
    lines: Lines = Local(by_locale, first)
    return lines


def _line(b: Builder, npc: str, row: str, path: KeyPath, original: Line | None) -> Line:
    found = _TAGS.search(row) if row.endswith("]") else None
    tags = {key.casefold(): value for key, value in _TAG.findall(found[0])} if found else {}
    line = Line(" ".join((row[: found.start()] if found else row).split()))
    # From the words, not the place, so that adding and moving lines changes no id.
    own = tags.get("id") or (not original and hashlib.sha256(line.encode()).hexdigest()[:8])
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
