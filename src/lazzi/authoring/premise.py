"""A campaign from one line."""

from typing import Any

from lazzi.errors import CommandError
from lazzi.game.inputs import check_name, check_text
from lazzi.languages import language_of
from lazzi.narration.campaign.prompt import untagged
from lazzi.world.campaigns import phrases

LONGEST = 500


def premise(text: str, locale: str | None = None) -> dict[str, Any]:
    """A world to give to `lazzi.open`, or to write out as YAML and add to."""
    setting = untagged(check_text("premise", text, LONGEST))
    if not setting:
        raise CommandError("The premise is empty. Say in a line where the story is set.")
    code = language_of(check_name("locale", locale or "en"))
    if code is None:
        raise CommandError(f'lazzi has no data for the language "{locale}". Choose another.')
    title = phrases(code)["defaults"]["title"]
    return {"title": title, "locales": [code], "setting": setting, "campaign": {}}
