"""Each language is a folder of data: speech.yaml to talk in it, checks.yaml to validate it."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from lazzi.errors import CommandError


def folders() -> dict[str, Path]:
    """The built-in languages, and those in the folder that LAZZI_LANGUAGES names."""
    roots = [Path(__file__).parent, *map(Path, filter(None, [os.environ.get("LAZZI_LANGUAGES")]))]
    return {f.parent.name: f.parent for root in roots for f in sorted(root.glob("*/*.yaml"))}


def language_of(locale: str) -> str | None:
    """The language whose data serves a locale: "en" for "en-GB". None if there is none."""
    code, known = locale.casefold().replace("_", "-"), folders()
    return next((name for name in (code, code.partition("-")[0]) if name in known), None)


def read(locale: str, part: str) -> dict[str, Any]:
    """A language's file, such as "speech". Every value is text, so `no` and `on` stay words."""
    language = language_of(locale)
    if language is None:
        raise CommandError(
            f'lazzi has no data for the language "{locale[:40]}". It has {", ".join(folders())}; '
            "docs/languages.md shows how to add one."
        )
    return _read(folders()[language] / f"{part}.yaml")


@cache
def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader))
    except (OSError, yaml.YAMLError, TypeError, ValueError) as error:
        raise CommandError(f"The language file {path} cannot be read: {error}") from error
