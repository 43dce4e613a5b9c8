"""A language's speech.yaml, typed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from lazzi import languages
from lazzi.errors import CommandError
from lazzi.languages.words import is_question, words
from lazzi.world.build import PLACEHOLDER

Phrase = tuple[str, ...]
_DEFUSE = str.maketrans('[]【】［］"“”«»', "()()()" + "'" * 5)


@dataclass(frozen=True, slots=True)
class Occasion:
    say: str
    cues: tuple[Phrase, ...]


@dataclass(frozen=True, slots=True)
class Speech:
    currency: str
    joiner: str
    full_stop: str
    question_mark: str
    word_weight: float
    abbreviations: frozenset[str]
    prompt: Mapping[str, str]
    intents: Mapping[str, str]
    lines: Mapping[str, list[str]]
    closers: Mapping[str, list[str]]
    labels: Mapping[str, str]
    cues: Mapping[str, tuple[Phrase, ...]]
    common: frozenset[str]
    occasions: tuple[Occasion, ...]
    screen: Mapping[str, str]

    def length(self, text: str) -> float:
        """In English words, so that one budget serves every language."""
        return len(words(text.replace("'", "").replace("’", ""))) * self.word_weight

    def agrees(self, text: str) -> bool:
        """Whether it is a yes and nothing more, as "Yes, please" and "Sure, deal" are."""
        parts = [tuple(words(part)) for part in re.split(r"[,.!，。！]", text)]
        phrases = [part for part in parts if part]
        yes = self.cues["agree"]
        whole = tuple(words(text)) in yes or (bool(phrases) and all(p in yes for p in phrases))
        return whole and not is_question(text)

    def finished(self, text: str) -> str:
        """With the mark that will most likely be typed next, so a draft is whole one key early."""
        if not text[-1:].isalnum():
            return text
        last = tuple(words(re.split(r"[.,!?。，！？]", text)[-1]))
        asks = find(self.cues["question"], last[:2] if self.joiner else last)
        asks = asks or any(last[: len(cue)] == cue for cue in self.cues.get("inverted", ()))
        return text + (self.question_mark if asks else self.full_stop)


@cache
def speech_for(locale: str) -> Speech:
    """English stands in for a language, or any part of one, that has no data."""
    english = languages.read("en", "speech")
    own = languages.read(locale, "speech") if languages.language_of(locale) else {}
    try:
        data = english | {
            key: english[key] | value if isinstance(value, dict) else value
            for key, value in own.items()
        }
        return Speech(
            currency=data["currency"],
            joiner=data["joiner"],
            full_stop=data["full_stop"],
            question_mark=data["question_mark"],
            word_weight=float(data["word_weight"]),
            abbreviations=frozenset(data["abbreviations"]),
            prompt=data["prompt"],
            intents={name: stock.get("intent", "") for name, stock in data["stock"].items()},
            lines={name: stock["lines"] for name, stock in data["stock"].items()},
            closers=data["closers"],
            labels=data["labels"],
            cues={name: phrases_of(cues) for name, cues in data["cues"].items()},
            common=frozenset(data["cues"]["common"]),
            occasions=tuple(Occasion(o["say"], phrases_of(o["cues"])) for o in data["occasions"]),
            screen=data["screen"],
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise CommandError(
            f"speech.yaml for {locale} is not shaped like the English one, at {error}."
        ) from error


def fill(template: str, values: Mapping[str, object]) -> str:
    """One pass, so that braces in a value stay text."""
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), template)


def defused(text: str) -> str:
    """For a prompt, where only lazzi writes notes in brackets or closes a quotation."""
    return text.translate(_DEFUSE)


def find(phrases: Iterable[Phrase], within: Phrase) -> int:
    """The length of the longest phrase that occurs, or 0."""
    longest = 0
    for phrase in phrases:
        if len(phrase) > longest and phrase[0] in within:
            places = range(within.index(phrase[0]), len(within))
            if any(within[at : at + len(phrase)] == phrase for at in places):
                longest = len(phrase)
    return longest


def phrases_of(written: list[str]) -> tuple[Phrase, ...]:
    return tuple(tuple(words(phrase)) for phrase in written)
