"""Each language is a folder of data: speech.yaml to talk in it, checks.yaml to validate it."""

import os
from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from lazzi.errors import CommandError


def folders() -> dict[str, Path]:
    """The built-in languages, and those in the folder that LAZZI_LANGUAGES names."""
    roots = [Path(__file__).parent, *map(Path, filter(None, [os.environ.get("LAZZI_LANGUAGES")]))]
    return {f.parent.name: f.parent for root in roots for f in sorted(root.glob("*/*.yaml"))}


def locale_code(written: str) -> str:
    return written.strip().casefold().replace("_", "-")


def match_locale(locale: str, known: Container[str]) -> str | None:
    """The known code that serves a locale: "en" for "en_GB". None if there is none."""
    code = locale_code(locale)
    return next((name for name in (code, code.partition("-")[0]) if name in known), None)


def language_of(locale: str) -> str | None:
    return match_locale(locale, folders())


def has(locale: str, part: str) -> bool:
    language = language_of(locale)
    return language is not None and (folders()[language] / f"{part}.yaml").is_file()


def read(locale: str, part: str) -> dict[str, Any]:
    """A language's file, such as "speech". Every value is text, so `no` and `on` stay words."""
    known = folders()
    language = match_locale(locale, known)
    if language is None:
        raise CommandError(
            f'lazzi has no data for the language "{locale[:40]}". It has {", ".join(known)}; '
            "docs/languages.md shows how to add one."
        )
    return _read(known[language] / f"{part}.yaml")


@cache
def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader))
    except (OSError, yaml.YAMLError, TypeError, ValueError) as error:
        raise CommandError(f"The language file {path} cannot be read: {error}") from error
