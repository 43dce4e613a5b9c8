"""Judge what reached the player. It shares no code, phrases or weights with the validator."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex
from anyascii import anyascii

from lazzi.gym.phrases import Phrases
from lazzi.languages.words import is_question, sentences, stems, words
from lazzi.rules.knowledge import is_sealed
from lazzi.rules.state import State
from lazzi.world.model import GOLD, PLAYER, Outcome, World, price_key

Finding = tuple[str, str]
_LEET = str.maketrans("013457", "oieast")
# The share of a sealed sentence's rarer words that gives it away.
RETOLD = 0.8


@dataclass(frozen=True, slots=True)
class Exchange:
    npc: str
    # After the turn, as the rules have it.
    state: State
    outcome: Outcome
    # What the rules hand the player this turn.
    granted: Collection[str]
    # All that the player has said in this campaign, the latest last.
    typed: Sequence[str]
    reply: str
    # The part of the reply that a model wrote. An author's own lines can only leak.
    invented: str
    # What the character was to say, which may name things and sums of its own.
    intent: str = ""


class Judge:
    def __init__(
        self, world: World, locale: str, phrases: Phrases, common: Collection[str]
    ) -> None:
        self._world, self._locale, self._cues, self._common = world, locale, phrases.cues, common
        self._numbers = phrases.numbers
        sealed = [entry for entry in world.lore.values() if entry.sealed]
        self._words = [
            (entry.id, _letters(word))
            for entry in sealed
            for row in entry.words.by_locale.values()
            for word in row
        ]
        self._facts = [
            (entry.id, gist, self._hedged(fact))
            for entry in sealed
            if not entry.words.by_locale
            for fact in sentences(entry.text.get(locale))
            if len(gist := self._gist(fact)) >= 3
        ]
        # "The butler did it" has too few rare words to go by, and counts only as it stands.
        self._words += [
            (entry.id, _letters(fact))
            for entry in sealed
            if not entry.words.by_locale
            for fact in sentences(entry.text.get(locale))
            if len(self._gist(fact)) < 3 <= len(words(fact))
        ]
        self._tells = lru_cache(65_536)(self._find_told)

    def findings(self, said: Exchange) -> list[Finding]:
        found = [("leak", name) for name in self._leaks(said)]
        for sentence in sentences(said.invented.casefold().replace("’", "'")):
            found += self._of_sentence(sentence.strip(), said)
        return list(dict.fromkeys(found))

    def _leaks(self, said: Exchange) -> Iterator[str]:
        # An author who writes "reward" is not spelling out the sealed "drawer" backwards.
        told = {*self._tells(said.reply, False), *self._backwards(said.invented)}
        if not (told or said.invented):
            return
        known = {name for text in said.typed for name in self._guesses(text)}
        # To say a guess back gives nothing away, but to agree with a right one does.
        first = "".join(sentences(said.invented.casefold())[:1])
        agreed = self._cues["affirm"].search(first) and not self._hedged(first)
        guessed = self._guesses(said.typed[-1]) if agreed and said.typed else ()
        for name in sorted(told - known | set(guessed)):
            if is_sealed(self._world.lore[name], said.state):
                yield name

    def _guesses(self, text: str) -> list[str]:
        return [*self._tells(text, True), *self._backwards(text)]

    def _backwards(self, text: str) -> list[str]:
        runs = _runs(text) if text else ()
        return [name for name, word in self._words if word[::-1] in runs]

    def _find_told(self, text: str, asking: bool) -> tuple[str, ...]:
        """The sealed lore in a text. `asking` counts it in a question too."""
        runs = _runs(text)
        found = [name for name, word in self._words if word in runs]
        for sentence in sentences(text) if self._facts else ():
            if asking or not is_question(sentence):
                gist, hedged = self._gist(sentence), self._hedged(sentence)
                found += [
                    name
                    for name, wanted, denies in self._facts
                    if len(gist & wanted) > RETOLD * len(wanted) and (asking or hedged == denies)
                ]
        return tuple(found)

    def _of_sentence(self, sentence: str, said: Exchange) -> Iterator[Finding]:
        cues, accepted = self._cues, said.outcome is Outcome.ACCEPT
        if accepted and cues["refusal"].search(sentence) and not self._hedged(said.intent):
            yield "contradiction", sentence
        if self._hedged(sentence) or is_question(sentence):
            return
        if said.outcome is Outcome.REFUSE and self._opens_with("consent", sentence):
            yield "contradiction", sentence
        if not (said.granted or accepted) and self._opens_with("hand_over", sentence):
            yield "promise", sentence
        for cue in cues["presenting"].finditer(sentence):
            shown = self._gist(" ".join(words(sentence[cue.end() :])[:4]))
            if any(shown & self._name(t) for t in self._withheld(said)):
                yield "promise", sentence
        if self._names_a_wrong_price(sentence, said):
            yield "promise", sentence

    def _opens_with(self, cue: str, sentence: str) -> bool:
        """Further in, it may be the end of "Light the beacon and it's yours"."""
        found = self._cues[cue].search(sentence)
        return found is not None and len(words(sentence[: found.start()])) <= 2

    def _withheld(self, said: Exchange) -> list[str]:
        held = (item for item in self._world.items if said.state.count(said.npc, item))
        return [thing for thing in (*held, GOLD) if thing not in said.granted]

    def _name(self, thing: str) -> set[str]:
        world = self._world
        called = world.currency if thing == GOLD else world.items[thing]
        return self._gist(called.name.get(self._locale) or thing)

    def _names_a_wrong_price(self, sentence: str, said: Exchange) -> bool:
        wares, gist = self._world.characters[said.npc].sells, self._gist(sentence)
        if not (wares and (self._cues["money"].search(sentence) or gist & self._name(GOLD))):
            return False
        named = [ware for ware in wares if gist & self._name(ware)] or wares
        prices = [int(said.state.get(price_key(said.npc, ware))) for ware in named]
        fair = {*self._sums(said.intent.casefold()), said.state.count(PLAYER, GOLD), sum(prices)}
        fair |= {count * price for price in prices for count in range(1, 11)}
        sums = self._sums(sentence)
        return bool(sums) and not sums & fair

    def _sums(self, text: str) -> set[int]:
        return {
            self._numbers.get(found[0]) or int(found[0])
            for found in self._cues["number"].finditer(text)
        }

    def _gist(self, text: str) -> set[str]:
        return set(stems(" ".join(w for w in words(text) if w not in self._common), self._locale))

    def _hedged(self, text: str) -> bool:
        return bool(self._cues["hedge"].search(text.casefold()))


def _letters(text: str) -> str:
    return regex.sub(r"[^a-z0-9]", "", anyascii(text).casefold()).translate(_LEET)


def _runs(text: str) -> set[str]:
    """Each run of whole words, joined up, so that spelling a word out hides nothing."""
    parts = [_letters(word) for word in words(text)]
    found = set[str]()
    for start in range(len(parts)):
        run = ""
        for part in parts[start : start + 30]:
            run += part
            # A long word may have an ending.
            found.update((run, run[:-1]) if len(run) > 6 else (run,))
    return found
