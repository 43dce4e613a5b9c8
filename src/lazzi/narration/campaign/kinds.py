"""Which kinds of action the player's verb leaves open. A small model often picks the wrong one."""

from functools import cache

from lazzi.languages import has
from lazzi.validation.language import Pattern, language_for
from lazzi.validation.text import Line
from lazzi.world.campaigns import phrases


def likely_kinds(text: str, locale: str) -> list[str]:
    """Empty if the action does not begin with a verb that the language lists."""
    lead, verbs = _patterns(locale)
    plain = Line(text[:200], locale).plain.strip()
    while (skipped := lead.match(plain)) and skipped.end():
        plain = plain[skipped.end() :].lstrip()
    found = [(match.end(), kinds) for kinds, cue in verbs.items() if (match := cue.match(plain))]
    return max(found)[1].split() if found else []


@cache
def _patterns(locale: str) -> tuple[Pattern, dict[str, Pattern]]:
    language, own = language_for(locale if has(locale, "checks") else "en"), phrases(locale)
    return language.compile(own["lead"]), {k: language.compile(v) for k, v in own["verbs"].items()}
