"""Score a player's line against the examples of each spoken move."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from lazzi.languages.words import stems, words
from lazzi.models.encoder import Encoder
from lazzi.narration.examples import read_examples
from lazzi.narration.likeness import dots, measures
from lazzi.narration.speech import Speech, fill, find
from lazzi.narration.utterance import ADAPTER, Ear, Utterance, listening_for
from lazzi.world.model import Move, World

# What each measure counts for. training/fit_spoken.py writes it.
WEIGHTS = ADAPTER.with_name("measures.json")
# The nearest moves by meaning alone, which are then compared word by word.
SHORTLIST = 3
# A line of small talk that is this near to a move's example is that move.
SAME = 0.8
NO_RIVAL = 0.3


@dataclass(frozen=True, slots=True)
class Candidate:
    npc: str
    move: Move
    measures: dict[str, float]
    # Above zero, the line makes the move.
    score: float
    # Which way of taking the line: 0 is the whole.
    part: int = 0


class _Moves:
    """One character's spoken moves, their examples in one table."""

    def __init__(self, examples: Mapping[str, Sequence[Utterance]]) -> None:
        self.examples, self.ids = examples, list(examples)
        rows = [example for own in examples.values() for example in own]
        self._starts = np.cumsum([0, *map(len, examples.values())])[:-1]
        self._meanings = np.array([row.meaning for row in rows])
        self._denies = np.array([row.denies for row in rows])

    def nearness(self, line: Utterance) -> dict[str, float]:
        """A line that denies is compared only with examples that do, and the other way round."""
        near = np.where(self._denies == line.denies, dots(line.meaning[None], self._meanings)[0], 0)
        return dict(zip(self.ids, np.maximum.reduceat(near, self._starts).tolist(), strict=True))


@cache
def _encoder() -> Encoder:
    return Encoder(ADAPTER)


def _telling_names(world: World, locale: str, speech: Speech) -> dict[str, str]:
    """The stems that only one character's names have, and whose they are."""
    owners: dict[str, set[str]] = {}
    for npc, person in world.characters.items():
        for name in (person.name.get(locale), *person.aliases.get(locale)):
            # The last word, since "Old Tom" is not every old thing. In unspaced text, none tells.
            for stem in stems(name, locale)[-1:] if speech.joiner else ():
                owners.setdefault(stem, set()).add(npc)
    return {stem: min(own) for stem, own in owners.items() if len(own) == 1}


class Matcher:
    def __init__(self, world: World, locale: str, speech: Speech) -> None:
        self._locale, self._ear = locale, Ear(_encoder(), locale, speech)
        self._read = lru_cache(1024)(self._ear.read)
        self._weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
        listening = listening_for(locale)
        texts = {
            (npc, move.id): [
                *(
                    fill(row, {"self": character.name.get(locale)})
                    for row in move.spoken.get(locale)
                ),
                *listening.tones.get(move.tone, ()),
            ]
            for npc, character in world.characters.items()
            for move in character.moves.values()
            if move.is_spoken
        }
        every = [*listening.chatter, *(text for own in texts.values() for text in own)]
        read = read_examples(self._ear, every, f"{world.title.default} {locale}")
        self._chatter = np.array([read[text].meaning for text in listening.chatter])
        self._exact = {key: {tuple(words(text)) for text in own} for key, own in texts.items()}
        by_npc: dict[str, dict[str, list[Utterance]]] = {}
        for (npc, move), own in texts.items():
            if own:
                by_npc.setdefault(npc, {})[move] = [read[text] for text in own]
        self._names = _telling_names(world, locale, speech)
        self._moves = {npc: _Moves(examples) for npc, examples in by_npc.items()}

    def candidates(self, moves: Mapping[str, Sequence[Move]], text: str) -> list[Candidate]:
        said, whole, found = stems(text, self._locale), tuple(words(text)), list[Candidate]()
        lines = [self._read(part) for part in self._ear.parts(text)]
        for npc in (npc for npc in moves if npc in self._moves):
            able = {m.id: m for m in moves[npc] if m.is_spoken and self._has_keyword(m, said)}
            exact = (move for move in able.values() if whole in self._exact[npc, move.id])
            found += [Candidate(npc, move, {}, math.inf) for move in exact]
            found += [c for part in enumerate(lines) for c in self._shortlist(npc, able, *part)]
        return found

    def _shortlist(
        self, npc: str, able: Mapping[str, Move], part: int, line: Utterance
    ) -> Iterator[Candidate]:
        table = self._moves[npc]
        near = {id: n for id, n in table.nearness(line).items() if n > 0 and id in able}
        ranked = sorted(near, key=near.__getitem__, reverse=True)[: SHORTLIST + 1]
        chatter = dots(line.meaning[None], self._chatter)[0]
        for id in ranked[:SHORTLIST]:
            examples = [each for each in table.examples[id] if each.denies == line.denies]
            if self._is_about_another(npc, line, examples):
                continue
            apart = dots(self._chatter, np.array([each.meaning for each in examples])).max(1) < SAME
            rival = max([NO_RIVAL, *(near[other] for other in ranked if other != id)])
            found = measures(line, examples, chatter.max(initial=0, where=apart), rival)
            found["tone"] = bool(able[id].tone)
            score = sum(self._weights.get(name, 0) * value for name, value in found.items())
            yield Candidate(npc, able[id], found, score, part)

    def _is_about_another(self, npc: str, line: Utterance, examples: Sequence[Utterance]) -> bool:
        """ "Where was the maid?" is very like "Where were you?", and asks something else."""
        if "you" in line.signs:
            return False
        unmatched = line.stems.difference(*(example.stems for example in examples))
        return any(self._names.get(stem, npc) != npc for stem in unmatched)

    def _has_keyword(self, move: Move, said: tuple[str, ...]) -> bool:
        keywords = move.keywords.get(self._locale)
        return not keywords or bool(find((stems(k, self._locale) for k in keywords), said))
