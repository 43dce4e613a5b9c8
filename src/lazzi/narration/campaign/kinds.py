"""What the player's own words settle about an action. A small model often guesses wrong."""

from dataclasses import dataclass
from functools import cache

from lazzi.languages import has
from lazzi.rules.campaign.land import first_step
from lazzi.rules.campaign.tale import Tale
from lazzi.validation.language import Pattern, language_for
from lazzi.validation.text import Line
from lazzi.world.campaigns import phrases

MOST_READ = 200


@dataclass(frozen=True, slots=True)
class Aim:
    # The kinds that the first verb leaves open; none if the language does not list it.
    kinds: list[str]
    # The other place that is named, and the next place on the way to it.
    goal: str | None
    step: str | None
    # The carried things that may be meant.
    things: list[str]
    sleeps: bool

    @property
    def travels(self) -> bool:
        return self.step is not None and "travel" in self.kinds

    @property
    def stops_short(self) -> bool:
        return self.travels and self.step != self.goal


def aim_of(tale: Tale, text: str, locale: str) -> Aim:
    lead, verbs, gear = _patterns(locale)
    plain = Line(text[:MOST_READ], locale).plain.strip()
    while (skipped := lead.match(plain)) and skipped.end():
        plain = plain[skipped.end() :].lstrip()
    found = [(match.end(), kinds) for kinds, cue in verbs.items() if (match := cue.match(plain))]
    said = tale.key(text[:MOST_READ])
    pack = list(filter(tale.is_ordinary, tale.pack))
    named = [item for item in pack if any(said & tale.key(n) for n in tale.items[item].called)]
    goal = _named_place(tale, said)
    return Aim(
        max(found)[1].split() if found else [],
        goal,
        goal and (first_step(tale, goal) or goal),
        # "My food" may be the bread, but "my potion" is not.
        named or ([] if gear.search(plain) else pack),
        bool(verbs["rest"].search(plain)),
    )


def _named_place(tale: Tale, said: frozenset[str]) -> str | None:
    """Another place, if just one is named. "The market" will do for the Salt Market."""
    places = tale.places
    shares = {
        id: max(len(key & said) / len(key) for key in map(tale.key, place.called) if key)
        for id, place in places.items()
        if id != tale.at
    }
    best = max(shares.values(), default=0)
    named = [id for id, share in shares.items() if share == best >= 0.3]
    if len(named) != 1:
        return None
    # Of a place further off only the last word will do: the old tree is not the Old Mill.
    nouns = (tale.key(name.rpartition(" ")[2]) for name in places[named[0]].called)
    near = best == 1 or named[0] in tale.roads(tale.at)
    return named[0] if near or any(noun and noun <= said for noun in nouns) else None


@cache
def _patterns(locale: str) -> tuple[Pattern, dict[str, Pattern], Pattern]:
    language, own = language_for(locale if has(locale, "checks") else "en"), phrases(locale)
    verbs = {kinds: language.compile(row) for kinds, row in own["verbs"].items()}
    return language.compile(own["lead"]), verbs, language.compile(own["cues"]["gear"])
