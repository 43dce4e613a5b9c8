"""YAML files into plain data, remembering where everything was written.

Every scalar stays text until the schema says what it is, so `no` and `12:30` mean what they say.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from charset_normalizer import from_bytes

from lazzi.world.diagnostics import Code, Diagnostic, KeyPath, Report, Span, WorldError, fold

MAX_BYTES = 16_000_000
MAX_DEPTH = 32
MAX_VALUES = 1_000_000

# Text copied from a web page has no-break spaces where YAML needs plain ones.
_LAYOUT = re.compile(r"^[ -]*\xa0[ \xa0-]*|:\xa0", re.MULTILINE)
_SCENARIO = re.compile(r"^[\"']?scenario[\"']?\s*:", re.MULTILINE | re.IGNORECASE)
_GIVEN = "<world>"
_AS_WRITTEN: dict[str, Any] = {"sort_keys": False, "allow_unicode": True}
_NUMBERED = re.compile(r" #\d")
_QUOTE = 'Check the indentation (spaces, not tabs), and put quotes round text holding ": " or "#".'


def world_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in (".yaml", ".yml"))
    return sorted(f for f in found if not _hidden(f.relative_to(path)) and f.is_file())


def read_sources(
    path: Path, unsaved: Mapping[Path, bytes] | None = None
) -> tuple[dict[str, Any], Report]:
    """One file, or every YAML file under a folder, merged section by section.

    `unsaved` stands in for what those files hold on disk.
    """
    files = world_files(path)
    report = Report(Span(str(path)))
    if not files:
        raise _stop(report.top, Code.UNREADABLE, "no .yaml file here", "Run `lazzi new`.")
    reader, data, size = _Reader(report), dict[str, Any](), 0
    for file in files:
        try:
            with file.open("rb") as stream:
                raw = (unsaved or {}).get(file) or stream.read(MAX_BYTES + 1)
            size += len(raw)
            if size > MAX_BYTES:
                limit = f"the world is larger than {MAX_BYTES // 1_000_000} MB"
                raise _stop(Span(str(file)), Code.LIMIT, limit, "Split it into several worlds.")
            text = _decode(file, raw)
            if file is path or not _SCENARIO.search(text):
                reader.read(str(file), text, data)
        except OSError as error:
            why = f"cannot read it: {error.strerror}"
            raise _stop(Span(str(file)), Code.UNREADABLE, why, "Check the path.") from error
    if reader.failed:
        raise WorldError(report.found)
    return data, report


def read_data(world: Mapping[str, Any]) -> tuple[dict[str, Any], Report]:
    """A world given as Python values, read as the YAML that says the same."""
    report, data = Report(Span(_GIVEN)), dict[str, Any]()
    try:
        text = yaml.dump(dict(world), None, yaml.CSafeDumper, width=MAX_BYTES, **_AS_WRITTEN)
    except (yaml.YAMLError, RecursionError, UnicodeError) as error:
        fix = "Use only dicts, lists, text, numbers, True and False."
        raise _stop(report.top, Code.WRONG_TYPE, str(error)[:200], fix) from None
    reader = _Reader(report)
    reader.read(_GIVEN, text, data)
    if reader.failed:
        raise WorldError(report.found)
    return data, report


def is_scenario(file: Path) -> bool:
    """A test that is kept beside a world, and is no part of it."""
    with file.open("rb") as stream:
        return bool(_SCENARIO.search(_decode(file, stream.read(MAX_BYTES))))


def _hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _broken(first: Any, second: Any) -> bool:
    """Whether two unquoted items of a list read as the halves of one sentence."""
    if not all(
        isinstance(e, yaml.ScalarEvent) and e.value and not e.style for e in (first, second)
    ):
        return False
    ends = not second.value[-1].isalnum()
    runs_on = first.value[0].isupper() and second.value[0].islower()
    return bool(first.value[-1].isalnum() and (ends or runs_on))


def _stop(span: Span, code: Code, message: str, fix: str) -> WorldError:
    return WorldError([Diagnostic(span, code, message, fix)])


def decoded(raw: bytes) -> str | None:
    """Only Unicode: a guess among the old code pages could silently garble a name."""
    match = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "utf_32"], threshold=100).best()
    return None if match is None else str(match)


def _decode(file: Path, raw: bytes) -> str:
    if (text := decoded(raw)) is None:
        fix = "Save it again with the encoding set to UTF-8."
        raise _stop(Span(str(file)), Code.UNREADABLE, "this is not UTF-8 text", fix)
    return text


class _Reader:
    def __init__(self, report: Report) -> None:
        self.report, self.count, self.failed = report, 0, False

    def read(self, file: str, text: str, into: dict[str, Any]) -> None:
        text = _LAYOUT.sub(lambda found: found[0].replace("\xa0", " "), text)
        self.file, self.rows = file, text.splitlines()
        self.anchors: dict[str, tuple[Any, int]] = {}
        try:
            self.events: Iterator[Any] = yaml.parse(text, Loader=yaml.CBaseLoader)
            for event in self.events:
                if isinstance(event, yaml.MappingStartEvent):
                    self._mapping((), into)
                elif isinstance(event, yaml.NodeEvent) and self._value(event, ()) is not None:
                    fix = 'Begin with a section such as "characters:".'
                    self._fail(self._span(event), Code.WRONG_TYPE, "expected named sections", fix)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            span = self._at(mark.line, mark.column, 1) if mark else Span(file)
            fix = "Delete this Markdown fence." if span.source.startswith("```") else _QUOTE
            self._fail(span, Code.SYNTAX, f"not valid YAML: {error.problem}", fix)
        except yaml.reader.ReaderError as error:
            span = Span(file, text.encode()[: error.position].count(b"\n") + 1)
            self._fail(span, Code.SYNTAX, "a control character is in the text", "Delete it.")

    def _fail(self, span: Span, code: Code, message: str, fix: str) -> None:
        self.failed = True
        self.report.found.append(Diagnostic(span, code, message, fix))

    def _slip(self, span: Span, message: str) -> None:
        self.report.found.append(
            Diagnostic(span, Code.SYNTAX, message, "Put quotes round the text.")
        )

    def _at(self, line: int, column: int, width: int) -> Span:
        source = self.rows[line] if line < len(self.rows) else ""
        return Span(self.file, line + 1, column + 1, width, source)

    def _span(self, event: Any) -> Span:
        start, end = event.start_mark, event.end_mark
        width = end.column - start.column if end.line == start.line else 1
        return self._at(start.line, start.column, width)

    def _value(self, event: Any, path: KeyPath, into: Any = None) -> Any:
        before, span = self.count, self._span(event)
        value: Any
        if len(path) > MAX_DEPTH:
            raise _stop(span, Code.LIMIT, f"nested more than {MAX_DEPTH} deep", "Flatten it.")
        self.count += 1
        if getattr(event, "tag", None):
            fix = 'For the opposite of a condition, write "not". Put quotes round text.'
            self._fail(span, Code.SYNTAX, "a value cannot begin with !", fix)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                fix = "Put quotes round text that starts with *, or define the anchor above."
                self._fail(span, Code.SYNTAX, f'there is no anchor "{event.anchor}"', fix)
            value, size = self.anchors.get(event.anchor or "", (None, 0))
            self.count += size
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
            self.report.values[fold(path)] = span
            if (
                value
                and not event.style
                and _NUMBERED.match(span.source, span.column - 1 + span.width)
            ):
                self._slip(span, "the rest of this line is lost, since # begins a comment")
        elif isinstance(event, yaml.SequenceStartEvent):
            value, last = [], None
            if fold(path) not in self.report.keys:
                self.report.values[fold(path)] = span
            while not isinstance(child := next(self.events), yaml.SequenceEndEvent):
                # An empty row of a list says nothing.
                if (item := self._value(child, (*path, len(value)))) is not None:
                    value.append(item)
                    if event.flow_style and "lines" in fold(path[-2:]) and _broken(last, child):
                        self._slip(self._span(last), "a comma cuts this line in two")
                    last = child
        else:
            if fold(path) not in self.report.keys:
                self.report.values[fold(path)] = span
            value = self._mapping(path, dict(into) if isinstance(into, dict) else {})
        if self.count > MAX_VALUES:
            limit = f"more than {MAX_VALUES:,} values, counting each use of an alias"
            raise _stop(span, Code.LIMIT, limit, "Use fewer aliases, or split the world.")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = (value, self.count - before)
        return value

    def _mapping(self, path: KeyPath, data: dict[str, Any]) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        seen: set[KeyPath] = set()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            span = self._span(event)
            if not isinstance(event, yaml.ScalarEvent):
                fix = "Put quotes round text that starts with { or [."
                raise _stop(span, Code.SYNTAX, "a key must be plain text", fix)
            key = event.value if path else event.value.casefold()
            here, child = fold((*path, key)), next(self.events)
            if key == "<<":
                merged = self._value(child, (*path, key))
                for part in merged if isinstance(merged, list) else [merged]:
                    if not isinstance(part, dict):
                        raise _stop(span, Code.SYNTAX, "<< takes named values", "Write <<: *name.")
                    inherited = part | inherited
                continue
            # Several files may each add to one section.
            earlier = data.get(key) if not path and here not in seen else None
            shared = isinstance(earlier, dict) and isinstance(child, yaml.MappingStartEvent)
            if (first := self.report.keys.setdefault(here, span)) is span or shared:
                data[key] = self._value(child, (*path, key), earlier)
            else:
                fix = f"It is also at {first.file}:{first.line}. Keep one, or rename one."
                twice = Diagnostic(span, Code.DUPLICATE, f'"{key}" is written twice', fix)
                self.report.found.append(twice)
                self._value(child, (*path, key, -self.count))
            seen.add(here)
        return inherited | data if inherited else data
