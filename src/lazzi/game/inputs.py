"""Limits on what a game may hand in."""

import re

from lazzi.errors import CommandError
from lazzi.languages import match_locale
from lazzi.world.model import World

MOST_TEXT = 4000
MOST_NAME = 200
# Controls but tabs and line breaks, and lone surrogates. Not `regex`, which gives up the
# interpreter at each call, and on a busy server then waits to get it back.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def check_text(what: str, text: object, limit: int = MOST_TEXT) -> str:
    if not isinstance(text, str):
        raise CommandError(f"The {what} must be text, not {type(text).__name__}.")
    if len(text) > limit:
        raise CommandError(
            f"The {what} is {len(text):,} characters long; the limit is {limit:,}. Shorten it."
        )
    if found := _CONTROL.search(text):
        raise CommandError(
            f"The {what} has a control character (U+{ord(found[0]):04X}) at position "
            f"{found.start() + 1}. Remove it."
        )
    return text


def check_name(what: str, name: object) -> str:
    text = check_text(what, name, MOST_NAME)
    if not text.strip():
        raise CommandError(f"The {what} is empty. Give one.")
    return text


def check_locale(world: World, locale: str | None) -> str:
    """The world's own code for it: "en" for "EN" or "en_GB"."""
    if locale is None:
        return world.locales[0]
    if code := match_locale(check_name("locale", locale), world.locales):
        return code
    raise CommandError(
        f'This world is not written in "{locale}". Choose from: {", ".join(world.locales)}.'
    )
