"""`lazzi import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lazzi.cli.options import Json, read_at_most
from lazzi.cli.output import emit, tame
from lazzi.errors import CommandError


def import_file(
    file: Annotated[
        Path, Argument(help="A character card, a lorebook, or a CSV of items or lines.")
    ],
    out: Annotated[Path, Option(help="A new folder, or a world's folder to add to.")],
    locale: Annotated[
        str | None, Option(help="A new world's language, if not as detected.")
    ] = None,
    json: Json = False,
) -> None:
    """Turn a character card, a lorebook or a spreadsheet into a world, or add it to one."""
    from lazzi.authoring.importing.containers import MOST_BYTES
    from lazzi.authoring.importing.files import import_world

    data = read_at_most(file, MOST_BYTES)
    try:
        done = import_world(data, out, name=file.stem, locale=locale)
    except CommandError as error:
        raise CommandError(f"{file}: {error}") from None
    if json:
        emit({"summary": done.summary, "files": list(done.files), "left_out": done.left_out})
        return
    print(tame(f"Imported {done.summary}."))
    for name in done.files:
        print(tame(f"Wrote {out / name}."))
    if done.left_out:
        print(tame("\n  ".join(["Left out:", *done.left_out])))
    print(tame(f'Play it with: lazzi play "{out}"'))
