"""A character's picture: a file in the world's folder."""

from pathlib import Path, PureWindowsPath

from lazzi.world.diagnostics import Code, Report
from lazzi.world.model import World

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def kind_of(picture: bytes) -> str:
    """Its suffix, going by its first bytes; empty if it is not a picture that browsers show."""
    import filetype

    found = filetype.guess_extension(picture) if picture else None
    kind = "png" if found == "apng" else str(found)
    return kind if f".{kind}" in SUFFIXES else ""


def portrait_file(world: World, npc: str) -> Path | None:
    """Never one outside the world's folder, since a server may send it to players."""
    written = world.characters[npc].portrait
    if not written or world.folder is None:
        return None
    try:
        path = world.folder.joinpath(*PureWindowsPath(written).parts).resolve()
        inside = path.is_relative_to(world.folder) and path.suffix.lower() in SUFFIXES
        return path if inside and path.is_file() else None
    except (OSError, ValueError):
        return None


def check_portraits(world: World, report: Report) -> None:
    for npc, character in world.characters.items():
        if character.portrait and world.folder and not portrait_file(world, npc):
            fix = "Give the path of a PNG, JPEG or WebP file within the world's folder."
            path = ("characters", npc, "portrait")
            report.add(path, Code.UNREADABLE, "there is no such picture", fix)
