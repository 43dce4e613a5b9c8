"""Which legal move a player's text asks for. It picks words to say, never a change of state."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import regex

from lazzi.languages.words import is_question, sentences, stem, stems, words
from lazzi.narration.speech import Phrase, Speech, find
from lazzi.validation.secrets import sealed_words
from lazzi.world.model import GOLD, PLAYER, TALK, Move, Thing, Transfer, World

_PART = regex.compile(r"[,，:]")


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
        # A turn asks what its last draft did, and many players type the same things.
        self._among = lru_cache(4096)(self._choose)
        self._every = cache(lambda npc: _ids(world.characters[npc].moves.values()))

    def asks_for_any(self, npc: str, text: str) -> bool:
        """Legal now or not."""
        return self._among(npc, self._every(npc), text) is not None

    def suggest(self, npc: str, moves: Iterable[Move], text: str) -> str | None:
        return self._among(npc, _ids(moves), text)

    def _choose(self, npc: str, ids: tuple[str, ...], text: str) -> str | None:
        if not ids:
            return None
        best, choice, whole = 0.0, None, tuple(words(text))
        moves = self._world.characters[npc].moves
        signs = [(id, self._signs_of(npc, moves[id])) for id in ids]
        for sentence in sentences(regex.sub("[;；]", "\n", text)):
            parts = list(self._affirmed(sentence))
            wants = any(find(self._speech.cues["request"], part) for part in parts)
            for part in parts:
                stemmed = tuple(stem(word, self._locale) for word in part)
                for move, sign in signs:
                    score = max(
                        2 * find(sign.phrases, stemmed),
                        1.5 * self._asked(sign, part, stemmed, wants, part == whole),
                        self._acted(sign, part, stemmed),
                    )
                    if score > best:
                        best, choice = score, move
        return choice

    def _affirmed(self, sentence: str) -> Iterator[Phrase]:
        """Its clauses, each up to a negation. "Won't you sell me one?" is none."""
        cues, question = self._speech.cues, is_question(sentence)
        for part in _PART.split(sentence):
            said, kept, negated = tuple(words(part)), list[str](), False
            for at, word in enumerate(said):
                if _begins(said[at : at + 3], cues["breaks"]):
                    yield tuple(kept)
                    kept, negated = [], False
                negated = negated or (not question and _begins(said[at : at + 3], cues["negation"]))
                kept += [word] * (not negated)
            yield tuple(kept)

    def _asked(self, sign: _Signs, said: Phrase, stemmed: Phrase, wants: bool, alone: bool) -> int:
        found = find(sign.objects, stemmed)
        if not found or find(self._speech.cues["aside"], said):
            return 0
        # "The key." needs no "give me".
        bare = (
            alone
            and len(said) <= found + 1
            and sum(w not in self._speech.common for w in said) <= found
        )
        return found if wants or bare else 0

    def _acted(self, sign: _Signs, said: Phrase, stemmed: Phrase) -> int:
        """ "I attack" is a move, and "Do goblins attack?" is not."""
        if not sign.action or not sign.action <= set(stemmed):
            return 0
        lead = said[: min(map(stemmed.index, sign.action))]
        return len(sign.action) * all((word,) in self._speech.cues["me"] for word in lead)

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
        names = [name, *parts, *(stems(alias, locale) for alias in thing.aliases.get(locale))]
        # A right guess at a secret must not suggest what a wrong one would not.
        return [tuple(word for word in each if word not in self._sealed) for each in names]

    @cached_property
    def _sealed(self) -> set[str]:
        rows = (row for entry in self._world.lore.values() for row in sealed_words(entry))
        return {word for row in rows for word in stems(row, self._locale)}


def _ids(moves: Iterable[Move]) -> tuple[str, ...]:
    return tuple([move.id for move in moves if _suggestible(move)])


def _suggestible(move: Move) -> bool:
    """A spoken move has its examples, which are a better guide than its label."""
    by_words = not move.is_spoken or bool(move.buy or move.phrases.default)
    return move.id != TALK and not move.hidden and by_words


def _begins(said: Phrase, phrases: Iterable[Phrase]) -> bool:
    return any(said[: len(phrase)] == phrase for phrase in phrases if phrase[:1] == said[:1])
