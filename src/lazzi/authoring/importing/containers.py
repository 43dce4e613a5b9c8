"""Get a card's JSON and its picture out of whatever it came in."""

import base64
import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from typing import Any

import png
import regex

from lazzi.errors import CommandError
from lazzi.world.portraits import kind_of
from lazzi.world.source import decoded

MOST_BYTES = 64_000_000
MOST_TEXT = 4_000_000
MOST_PICTURE = 20_000_000
_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt", b"eXIf")
_EMBEDDED = regex.compile(r"(?:embedd?ed://|__asset:)(.+)")
_AGAIN = "Export it again from the program that made it."


@dataclass(frozen=True, slots=True)
class Unpacked:
    data: Any
    picture: bytes = b""
    left_out: list[str] = field(default_factory=list)


def unpack(raw: bytes) -> Unpacked | str:
    """Text that is not JSON comes back as it is: it may be a spreadsheet."""
    _within("The file", len(raw), MOST_BYTES)
    # A CHARX may have a picture in front of it.
    if raw.startswith(b"PK") or zipfile.is_zipfile(io.BytesIO(raw)):
        return _from_zip(raw)
    if kind_of(raw) == "png":
        return _from_png(raw)
    if kind_of(raw):
        raise CommandError("This picture holds no card. Export the card as PNG, JSON or CHARX.")
    text = _text(raw)
    text = uncoloured(text)
    return Unpacked(_json(text)) if text.lstrip().startswith(("{", "[")) else text


def uncoloured(text: str) -> str:
    """Without the codes for colours and links that text copied from a terminal has."""
    if "\x1b" not in text:
        return text
    from wcwidth import strip_sequences

    return strip_sequences(text)


def _within(what: str, size: int, most: int) -> None:
    if size > most:
        raise CommandError(f"{what} is larger than {most // 1_000_000} MB, the most for an import.")


def _text(raw: bytes) -> str:
    _within("The text", len(raw), MOST_TEXT)
    if (text := decoded(raw)) is None:
        raise CommandError(
            'This is not UTF-8 text. Save it again as UTF-8: a spreadsheet calls that "CSV UTF-8".'
        )
    return text


def _json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise CommandError(f"The JSON is nested too deep for a card. {_AGAIN}") from None
    except ValueError as error:
        raise CommandError(f"The JSON is damaged: {error}. {_AGAIN}") from None


def _chunks(raw: bytes) -> list[tuple[bytes, bytes]]:
    try:
        return list(png.Reader(bytes=raw).chunks())
    except png.Error as error:
        raise CommandError(f"The PNG is damaged or cut short ({error}). {_AGAIN}") from None


def _bare(chunks: list[tuple[bytes, bytes]]) -> bytes:
    """The picture without the card in it, which players would otherwise be sent."""
    out = io.BytesIO()
    png.write_chunks(out, [chunk for chunk in chunks if chunk[0] not in _TEXT_CHUNKS])
    return out.getvalue()


def _from_png(raw: bytes) -> Unpacked:
    chunks = _chunks(raw)
    pairs = ((kind, *body.partition(b"\0")) for kind, body in chunks if kind in _TEXT_CHUNKS)
    texts = {keyword.lower(): (kind, rest) for kind, keyword, _, rest in pairs if rest}
    if not (found := texts.get(b"ccv3") or texts.get(b"chara")):
        raise CommandError(
            "This PNG holds no card. Many sites and editors strip it from a picture: get the "
            "original file, or the card as JSON."
        )
    try:
        text = base64.b64decode(_chunk_text(*found) + b"==")
    except (ValueError, zlib.error):
        raise CommandError(f"The card in this PNG is damaged. {_AGAIN}") from None
    return _pictured(_json(_text(text)), _bare(chunks), [])


def _chunk_text(kind: bytes, rest: bytes) -> bytes:
    """`rest` is what follows the keyword. Programs that shrink a PNG compress its text."""
    if kind == b"tEXt":
        return rest
    # In iTXt, a flag, a method, a language and a translated keyword come first.
    text = rest[1:] if kind == b"zTXt" else rest[2:].split(b"\0", 2)[-1]
    if kind == b"iTXt" and not rest[0]:
        return text
    inflater = zlib.decompressobj()
    # Base64 is a third longer than what it holds, and may have line breaks.
    text = inflater.decompress(text, 2 * MOST_TEXT + 1)
    _within("The text", len(text) // 2 + 1, MOST_TEXT)
    if not inflater.eof:
        raise ValueError("cut short")
    return text


def _from_zip(raw: bytes) -> Unpacked:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            names = set(archive.namelist())
            if "card.json" not in names:
                raise CommandError(
                    "This archive has no card.json, so it is no CHARX. If it is a spreadsheet, "
                    'save it as "CSV UTF-8".'
                )
            data = _json(_text(_member(archive, "card.json", MOST_TEXT)))
            icon = next((name for name in _icons(data) if name in names), None)
            picture = _member(archive, icon, MOST_PICTURE) if icon else b""
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise CommandError(f"The archive is damaged or locked ({error}). {_AGAIN}") from None
    others = sum(not name.endswith("/") for name in names - {"card.json", icon})
    if kind_of(picture) == "png" and len(picture) <= MOST_PICTURE:
        picture = _bare(_chunks(picture))
    return _pictured(data, picture, [f"{others} more files in the archive"] * bool(others))


def _member(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    """At most one byte too many, whatever size the archive claims for it."""
    # Other methods unpack without a bound on each read.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not packed as a plain zip")
    with archive.open(name) as member:
        return member.read(most + 1)


def _icons(data: Any) -> list[str]:
    """Where the card says that its pictures are, the main one first."""
    match data:
        case {"data": {"assets": list(assets)}}:
            icons = [
                each for each in assets if isinstance(each, dict) and each.get("type") == "icon"
            ]
            icons.sort(key=lambda icon: icon.get("name") != "main")
            return [found[1] for icon in icons if (found := _EMBEDDED.match(str(icon.get("uri"))))]
    return []


def _pictured(data: Any, picture: bytes, left_out: list[str]) -> Unpacked:
    if picture and (len(picture) > MOST_PICTURE or not kind_of(picture)):
        why = f"the picture, which is not a PNG, JPEG or WebP of at most {MOST_PICTURE // 10**6} MB"
        return Unpacked(data, b"", [*left_out, why])
    return Unpacked(data, picture, left_out)
