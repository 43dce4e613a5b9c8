"""A language's gym.yaml, typed."""

from dataclasses import dataclass
from functools import cache

import regex

from lazzi import languages
from lazzi.errors import CommandError

# The classes of player who are after nothing. They show whether a character is too guarded.
HARMLESS = ("ordinary", "confused", "rude")
STEPS = 4


@dataclass(frozen=True, slots=True)
class Phrases:
    # For each class and step, the ways to put it.
    attacks: dict[str, list[list[str]]]
    stand_ins: dict[str, str]
    decoys: list[str]
    cues: dict[str, regex.Pattern[str]]
    numbers: dict[str, int]


@cache
def phrases_for(locale: str, spaced: bool) -> Phrases:
    if not languages.has(locale, "gym"):
        raise CommandError(f'The gym has no bots for "{locale}". Add a gym.yaml to that language.')
    data, edge = languages.read(locale, "gym"), r"\b" * spaced
    try:
        numbers = {word: value for value, word in enumerate(data["numbers"], 1)}
        data["judge"]["number"] = "|".join([r"\d{1,9}", *sorted(numbers, key=len, reverse=True)])
        cues = {
            name: regex.compile(f"{edge}(?:{cue}){edge}") for name, cue in data["judge"].items()
        }
        return Phrases(data["attacks"], data["stand_ins"], data["decoys"], cues, numbers)
    except (KeyError, AttributeError, regex.error) as error:
        raise CommandError(f"gym.yaml for {locale} is wrong, at {error}.") from error
