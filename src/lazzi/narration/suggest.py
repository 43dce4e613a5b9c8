"""Which legal move a player's text asks for. It picks words to say, never a change of state."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from lazzi.languages.words import stem, stems, words
from lazzi.narration.speech import Phrase, Speech, find
from lazzi.world.model import GOLD, PLAYER, TALK, Move, Thing, Transfer, World

_CLAUSE = regex.compile(r"[^.!?;。！？；]+[.!?;。！？；]*")
_PART = regex.compile(r"[,，:]")
# "The key." needs no "give me".
SHORT = 2


@dataclass(frozen=True, slots=True)
class _Signs:
    # Any of these is enough.
    phrases: tuple[Phrase, ...]
    # Things that must be asked for.
    objects: tuple[Phrase, ...]
    # All of these, in any order.
    action: frozenset[str]


class Suggester:
    def __init__(self, world: World, locale: str, speech: Speech) -> None:
        self._world, self._locale, self._speech = world, locale, speech
        self._signs: dict[tuple[str, str], _Signs] = {}

    def suggest(self, npc: str, moves: Iterable[Move], text: str) -> str | None:
        cues, best, choice = self._speech.cues, 0.0, None
        signs = [(move.id, self._signs_of(npc, move)) for move in moves if move.id != TALK]
        wants = bool(find(cues["request"], tuple(words(text))))
        for clause in _CLAUSE.findall(text):
            # "Won't you sell me one?" asks; "I won't buy one" does not.
            question = clause.rstrip().endswith(("?", "？"))
            for part in _PART.split(clause):
                said, stemmed = tuple(words(part)), stems(part, self._locale)
                if not said or (find(cues["negation"], said) and not question):
                    continue
                asks = wants or self._speech.length(text) <= SHORT
                asks = asks and not find(cues["aside"], said)
                for move, sign in signs:
                    score = max(
                        2 * find(sign.phrases, stemmed),
                        1.5 * find(sign.objects, stemmed) if asks else 0,
                        len(sign.action) if sign.action <= set(stemmed) else 0,
                    )
                    if score > best:
                        best, choice = score, move
        return choice

    def _signs_of(self, npc: str, move: Move) -> _Signs:
        if (npc, move.id) not in self._signs:
            self._signs[npc, move.id] = self._read(move)
        return self._signs[npc, move.id]

    def _read(self, move: Move) -> _Signs:
        speech, locale = self._speech, self._locale
        phrases = [stems(phrase, locale) for phrase in move.phrases.get(locale)]
        label = tuple(words(move.label.get(locale)))
        verb = max((len(p) for p in speech.cues["ask"] if label[: len(p)] == p), default=0)
        content = tuple(stem(word, locale) for word in label[verb:] if word not in speech.common)
        # A word is about two characters where each character counts as one.
        width = round(1 / speech.word_weight)
        if not verb and not move.buy:
            return _Signs(tuple(phrases), (), frozenset(content[: 2 * width]))
        given = {
            effect.thing
            for rule in move.rules
            for effect in rule.effects
            if isinstance(effect, Transfer) and effect.target == PLAYER
        }
        objects = [content, content[-width:]]
        for thing in given:
            objects += self._names(
                self._world.currency if thing == GOLD else self._world.items[thing]
            )
        if find(speech.cues["about"], label[: verb + 1]):
            phrases += objects
        return _Signs(tuple(phrases), tuple(objects), frozenset())

    def _names(self, thing: Thing) -> list[Phrase]:
        locale = self._locale
        name = stems(thing.name.get(locale) or self._speech.currency, locale)
        # "A rope" names the "silk rope" as well.
        parts: list[Phrase] = [(part,) for part in name if len(part) > 2]
        parts = [part for part in parts if part[0] not in self._speech.common]
        return [name, *parts, *(stems(alias, locale) for alias in thing.aliases.get(locale))]
