"""A verdict's authored words: what the model is told to say, and the lines that stand in for it."""

import random
from collections.abc import Sequence

from rapidfuzz import fuzz

from lazzi.languages.words import stem, stems, words
from lazzi.narration.sentences import cut, plain
from lazzi.narration.speech import Speech, fill, find
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict
from lazzi.world.build import PLACEHOLDER, spaced
from lazzi.world.model import TALK, Move, Outcome, Variable, World, price_key, spell

# Two sentences this alike, out of 100, say the same thing.
ALIKE = 85


def alike(sentence: str, others: Sequence[str]) -> bool:
    return any(fuzz.ratio(sentence, other, processor=str.casefold) >= ALIKE for other in others)


class Wordings:
    def __init__(self, world: World, locale: str, speech: Speech) -> None:
        self._world, self._locale, self._speech = world, locale, speech
        self.currency = world.currency.name.get(locale) or speech.currency

    def label(self, npc: str, move: Move, state: State) -> str:
        written = move.label.by_locale.get(self._locale)
        if not written and (move.buy or move.id == TALK):
            stock = self._speech.labels["buy" if move.buy else "talk"]
            return fill(stock, self.sale(npc, move.buy, state))
        return move.label.get(self._locale)

    def sale(self, npc: str, item: str | None, state: State) -> dict[str, object]:
        if item is None:
            return {}
        name = self._world.items[item].name.get(self._locale)
        return {"item": name, "price": state.get(price_key(npc, item)), "currency": self.currency}

    def names(self, variable: Variable, state: State) -> tuple[str, ...]:
        """What a variable's present value is called in speech."""
        value = spell(state.get(variable.slot.key))
        written = variable.names[value].get(self._locale) if value in variable.names else ()
        return written or (spaced(value),)

    def directive(self, verdict: Verdict, state: State) -> str:
        """`state` is the state after the verdict, here and below."""
        wording, prompt = verdict.wording, self._speech.prompt
        intent = wording.intent.get(self._locale) or self._speech.intents.get(wording.stock, "")
        parts = [prompt.get(verdict.outcome, ""), self._fill(intent, verdict, state)]
        if tone := wording.tone.get(self._locale):
            parts.append(fill(prompt["tone"], {"tone": tone.rstrip(".。")}))
        if wording.mention:
            word = self.names(self._world.variables[wording.mention], state)[0]
            parts.append(fill(prompt["mention"], {"word": word}))
        return self._speech.joiner.join(filter(None, parts))

    def mentions(self, verdict: Verdict, state: State, said: Sequence[str]) -> bool:
        """Whether the reply names what the outcome requires it to, if anything."""
        if not verdict.wording.mention:
            return True
        names = self.names(self._world.variables[verdict.wording.mention], state)
        wanted = [stems(name, self._locale) for name in names]
        return bool(find(wanted, stems(" ".join(said), self._locale)))

    def authored(
        self, verdict: Verdict, state: State, said: Sequence[str], heard: Sequence[str], seed: int
    ) -> list[str]:
        """A whole reply, or the end of one begun with `said`. `heard` is recent replies."""
        speech, wording = self._speech, verdict.wording
        lines: Sequence[str] = wording.lines.get(self._locale)
        if not lines and verdict.outcome is Outcome.TALK:
            lines = self._world.characters[verdict.npc].lines.get(self._locale)
        lines = lines or speech.lines.get(wording.stock) or speech.lines[verdict.outcome]
        lines = [plain(self._fill(line, verdict, state)) for line in lines]
        if wording.mention and not self.mentions(verdict, state, said):
            name = self.names(self._world.variables[wording.mention], state)[0]
            named = [line for line in lines if self.mentions(verdict, state, [line])]
            lines = named or [speech.joiner.join([f"{name.capitalize()}…", row]) for row in lines]
        elif said and not wording.lines.get(self._locale):
            lines = speech.closers[verdict.outcome]
        lines = random.Random(seed).sample(lines, len(lines))
        # The one heard longest ago, so that lines come round in turn.
        line = min(lines, key=lambda row: max(_places(row, heard), default=-1))
        sentences = cut(line, speech.abbreviations) or [line]
        if not said:
            return sentences
        # A bare "No." has nothing to add to a refusal that is under way.
        rest = [s for s in sentences if speech.length(s) > 2 and not self._told(s, said)]
        if not self.mentions(verdict, state, [*said, *rest]):
            return sentences
        return rest or [random.Random(seed).choice(speech.closers[verdict.outcome])]

    def _told(self, sentence: str, said: Sequence[str]) -> bool:
        """Whether most of what it has to say has been said."""
        content = [word for word in words(sentence) if word not in self._speech.common]
        known = set(stems(" ".join(said), self._locale))
        return 2 * sum(stem(word, self._locale) in known for word in content) > len(content)

    def _fill(self, template: str, verdict: Verdict, state: State) -> str:
        if "{" not in template:
            return template
        variables, names = self._world.variables, PLACEHOLDER.findall(template)
        values = {
            name: self.names(variables[name], state)[0] for name in names if name in variables
        }
        move = self._world.characters[verdict.npc].moves[verdict.move]
        return fill(template, values | self.sale(verdict.npc, move.buy, state))


def _places(line: str, heard: Sequence[str]) -> list[int]:
    return [index for index, reply in enumerate(heard) if line in reply]
