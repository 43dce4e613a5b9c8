"""Which kinds of action the player's verb leaves open. A small model often picks the wrong one."""

from functools import cache

from lazzi.languages import has
from lazzi.rules.campaign.tale import Tale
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


def named_place(tale: Tale, text: str) -> str | None:
    """Another place that the text names, if it names just one. "The market" will do for it."""
    said, places = tale.key(text[:200]), tale.places
    shares = {
        id: max(len(key & said) / len(key) for key in map(tale.key, place.called) if key)
        for id, place in places.items()
        if id != tale.at
    }
    best = max(shares.values(), default=0)
    named = [id for id, share in shares.items() if share == best >= 0.3]
    # A part of a name counts only for a place that is a step away.
    return named[0] if len(named) == 1 and (best == 1 or named[0] in tale.roads(tale.at)) else None


@cache
def _patterns(locale: str) -> tuple[Pattern, dict[str, Pattern]]:
    language, own = language_for(locale if has(locale, "checks") else "en"), phrases(locale)
    return language.compile(own["lead"]), {k: language.compile(v) for k, v in own["verbs"].items()}
