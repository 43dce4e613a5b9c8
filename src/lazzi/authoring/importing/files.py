"""An import as files: made from bytes, and then written into a folder whole or not at all."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

from lazzi.authoring.check import check, examine
from lazzi.authoring.importing import formats, sheets
from lazzi.authoring.importing.cards import Converter, Sections, language_of, new_id
from lazzi.authoring.importing.containers import Unpacked, unpack
from lazzi.errors import CommandError
from lazzi.languages import locale_code
from lazzi.models.cache import write_whole
from lazzi.narration.sentences import plain
from lazzi.world.diagnostics import Diagnostic, WorldError
from lazzi.world.model import World
from lazzi.world.portraits import kind_of
from lazzi.world.source import read_sources, world_files

_UNKNOWN = 'its language, if that is not "{}": give --locale, or change `locales` in the world'
_REWRITTEN = "Each import of a sheet writes this file again. It keeps your edits, but not comments."


@dataclass(frozen=True, slots=True)
class Imported:
    # What was read, in words.
    summary: str
    # Each by its path within the world's folder.
    files: dict[str, bytes]
    left_out: list[str]


def import_world(
    data: bytes, out: str | Path | None = None, *, name: str = "", locale: str | None = None
) -> Imported:
    """Read a character card, a lorebook or a CSV. With `out`, write it into that folder.

    If a world is there already, it is added to. `name` is a title for a lorebook that has none,
    and `locale` the language of a new world, if that is not to be told from its words.
    """
    found, folder = unpack(data), None if out is None else Path(out)
    if folder and folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file. Give a folder, new or with a world in it.")
    there = folder and folder.is_dir() and world_files(folder)
    into, report = examine(folder) if folder and there else (None, None)
    if isinstance(found, str):
        imported = _sheet(sheets.Sheet(found), into, folder)
    else:
        imported = _card(found, name, locale, into)
    if folder:
        _write(imported, folder, report.found if report else (), replace=isinstance(found, str))
    return imported


def _card(found: Unpacked, name: str, locale: str | None, into: World | None) -> Imported:
    source = formats.read(found.data)
    is_card = isinstance(source, formats.Card)
    guessed, sure = language_of(source.sample)
    doubts = [_UNKNOWN.format(guessed)] * (not (sure or locale or into))
    locale = into.locales[0] if into else locale_code(locale or guessed)
    converter = Converter(source, name or "Lore", locale, into)
    if is_card and into and any(c.name.default == converter.name for c in into.characters.values()):
        raise CommandError(f"That world has {converter.name} already. Give another folder.")
    portrait = f"portraits/{converter.npc}.{kind_of(found.picture)}" if found.picture else ""
    sections = converter.sections(portrait)
    lore = len(sections.get("lore", ()))
    if not (is_card or lore or "setting" in sections):
        if into:
            return Imported("nothing new", {}, converter.left_out)
        raise CommandError("The lorebook has no entry that is switched on and has text.")
    if not into and (problems := check(sections)):
        raise _unfit(problems)
    creator = source.creator if isinstance(source, formats.Card) else None
    credit = f", by {creator[:100]}" if isinstance(creator, str) else ""
    own = converter.npc if is_card else f"lore-{new_id(converter.title, (), 'book')}"
    text = _dumped(sections, f"Imported from {converter.title}{credit}.")
    files = {f"{own if into else 'world'}.yaml": text} | (
        {portrait: found.picture} if portrait else {}
    )
    summary = f"{converter.title}, with {lore} pieces of lore"
    return Imported(summary, files, doubts + found.left_out + converter.left_out)


def _sheet(sheet: sheets.Sheet, into: World | None, folder: Path | None) -> Imported:
    if into is None or folder is None:
        raise CommandError("A sheet adds to a world. Give the folder of one, as `lazzi new` makes.")
    file = folder / f"imported-{sheet.kind}.yaml"
    sections = read_sources(file)[0] if file.exists() else {}
    count = (sheets.add_lines if sheet.kind == "lines" else sheets.add_items)(sheet, into, sections)
    text = _dumped({key: section for key, section in sections.items() if section}, _REWRITTEN)
    summary = f"{count} new or changed lines" if sheet.kind == "lines" else f"{count} rows of items"
    return Imported(summary, {file.name: text} if count else {}, sheet.left_out)


class _Dumper(yaml.SafeDumper):
    """Paragraphs as blocks, which a writer can edit."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _dumped(sections: Sections, comment: str) -> bytes:
    text = yaml.dump(sections, None, _Dumper, sort_keys=False, allow_unicode=True, width=100_000)
    return f"# {''.join(filter(str.isprintable, plain(comment)))}\n{text}".encode()


def _write(imported: Imported, folder: Path, known: Sequence[Diagnostic], replace: bool) -> None:
    """`known` are the problems that the world had before."""
    paths = {folder / name: data for name, data in imported.files.items()}
    before = {path: path.read_bytes() for path in paths if path.exists()}
    if before and not replace:
        raise CommandError(f"{min(before)} is there already. Rename it, or give another folder.")
    made = sorted({up for path in paths for up in path.parents if not up.exists()}, reverse=True)
    try:
        for path, data in paths.items():
            write_whole(path, data)
        old = {(each.span.file, each.message) for each in known}
        if new := [each for each in check(folder) if (each.span.file, each.message) not in old]:
            raise _unfit(new)
    except BaseException as error:
        for path in paths:
            with suppress(OSError):
                write_whole(path, before[path]) if path in before else path.unlink()
        for each in made:
            with suppress(OSError):
                each.rmdir()
        if isinstance(error, OSError):
            raise CommandError(
                f"Could not write {folder}: {error}. Choose another place."
            ) from None
        raise


def _unfit(problems: Sequence[Diagnostic]) -> CommandError:
    return CommandError(
        f"Nothing was imported, since it would break the world:\n{WorldError(problems[:5])}"
    )
