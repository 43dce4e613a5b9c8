"""A verdict's authored words: what the model is told to say, and the lines that stand in for it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from lazzi.languages.words import stem, stems, words
from lazzi.narration.sentences import action_in, cut, plain
from lazzi.narration.speech import Speech, defused, fill, find
from lazzi.narration.telling import covers, gist
from lazzi.rules.state import State
from lazzi.rules.verdict import SAID, Verdict
from lazzi.world.build import PLACEHOLDER, spaced
from lazzi.world.model import (
    GENDER,
    NAME,
    PLAYER,
    TALK,
    Line,
    Move,
    Outcome,
    Variable,
    World,
    price_key,
    spell,
)
from lazzi.world.names import absolute

# Two sentences this alike, out of 100, say the same thing.
ALIKE = 85
# {sir|madam|friend}: to a man, to a woman, and to anyone else.
_FORMS = re.compile(r"\{([^{}|]*)\|([^{}|]*)(?:\|([^{}|]*))?\}")


def alike(sentence: str, others: Sequence[str]) -> bool:
    return any(fuzz.ratio(sentence, other, processor=str.casefold) >= ALIKE for other in others)


class Wordings:
    def __init__(self, world: World, locale: str, speech: Speech) -> None:
        self._world, self._locale, self._speech = world, locale, speech
        self.currency = world.currency.name.get(locale) or speech.currency
        named = (world.characters, world.places)
        self._names = [each.name.get(locale) for table in named for each in table.values()]
        self._cut = lru_cache(4096)(lambda line: cut(plain(line), speech.abbreviations))

    def label(self, npc: str, move: Move, state: State) -> str:
        written = move.label.by_locale.get(self._locale)
        if not written and (move.buy or move.id == TALK):
            stock = self._speech.labels["buy" if move.buy else "talk"]
            return fill(stock, self.sale(npc, move.buy, state))
        return self._filled(move.label.get(self._locale), npc, move, state)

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
        intent = defused(intent) if verdict.rule == SAID else self._fill(intent, verdict, state)
        parts = [prompt.get(verdict.outcome, ""), intent]
        parts += [fill(prompt["tell"], {"text": fact}) for fact in self._facts(verdict)]
        if tone := wording.tone.get(self._locale):
            parts.append(fill(prompt["tone"], {"tone": tone.rstrip(".。")}))
        if wording.mention:
            word = self.names(self._world.variables[wording.mention], state)[0]
            parts.append(fill(prompt["mention"], {"word": word}))
        return self._speech.joiner.join(filter(None, parts))

    def emotion(self, verdict: Verdict) -> str:
        return verdict.wording.emotion or self._world.emotion_of(verdict.npc)

    def complete(self, verdict: Verdict, state: State, said: Sequence[str]) -> bool:
        """Whether the reply has said all that the outcome requires of it."""
        return (
            bool(said) and not self._untold(verdict, said) and self.mentions(verdict, state, said)
        )

    def _facts(self, verdict: Verdict) -> list[str]:
        return [self._world.lore[name].text.get(self._locale) for name in verdict.wording.tells]

    def _untold(self, verdict: Verdict, said: Sequence[str]) -> list[str]:
        """The sentences of its facts that the reply lacks."""
        facts = (s for fact in self._facts(verdict) for s in self._cut(fact))
        return [fact for fact in facts if not self._covers(said, fact)]

    def _covers(self, said: Sequence[str], fact: str) -> bool:
        return covers(said, fact, self._speech, self._locale, self._names)

    def mentions(self, verdict: Verdict, state: State, said: Sequence[str]) -> bool:
        """Whether the reply names what the outcome requires it to, if anything."""
        if not verdict.wording.mention:
            return True
        names = self.names(self._world.variables[verdict.wording.mention], state)
        wanted = [stems(name, self._locale) for name in names]
        return bool(find(wanted, stems(" ".join(said), self._locale)))

    def authored(
        self, verdict: Verdict, state: State, said: Sequence[str], heard: Sequence[str], seed: int
    ) -> list[Line]:
        """A whole reply, or the end of one begun with `said`. `heard` is recent replies."""
        lines = self._reply(verdict, state, said, heard, seed)
        if verdict.wording.verbatim or not verdict.wording.tells:
            return lines
        # A line may put a clue in its own words, but one that has none of them has left it out.
        speech, locale, whole = self._speech, self._locale, [*said, *lines]
        written = gist(" ".join(lines), speech, locale)
        untold = self._untold(verdict, whole)
        missed = [f for f in self._facts(verdict) if written.isdisjoint(gist(f, speech, locale))]
        return lines + [Line(s) for fact in missed for s in self._cut(fact) if s in untold]

    def _reply(
        self, verdict: Verdict, state: State, said: Sequence[str], heard: Sequence[str], seed: int
    ) -> list[Line]:
        speech, wording = self._speech, verdict.wording
        untold = self._untold(verdict, said) if wording.tells else []
        if untold and not wording.lines.get(self._locale):
            return [Line(fact) for fact in untold]
        lines = self._lines(verdict, state, said)
        start = seed % len(lines)
        # The one heard longest ago, so that lines come round in turn.
        line = min(lines[start:] + lines[:start], key=lambda row: _last_heard(row, heard))
        whole = [line.like(part) for part in self._cut(str(line)) or [plain(line)]]
        if not said:
            return whole
        if untold:
            rest = [part for part in whole if not self._covers(said, part)]
        else:
            # A bare "No." has nothing to add to a refusal that is under way.
            rest = [s for s in whole if speech.length(s) > 2 and not self._told(s, said)]
        if rest == whole or not self.mentions(verdict, state, [*said, *rest]):
            return whole
        # Part of a line is not the line that an actor recorded.
        parts = [part.like(part, id="") for part in rest if not action_in(part)]
        closers = self._stock("closers", verdict.outcome)
        return parts or [closers[seed % len(closers)]]

    def _lines(self, verdict: Verdict, state: State, said: Sequence[str]) -> list[Line]:
        wording = verdict.wording
        own = wording.lines.get(self._locale)
        rows: Sequence[str] = own
        if not rows and wording.stock == Outcome.TALK:
            rows = self._world.characters[verdict.npc].lines.get(self._locale)
        rows = rows or self._stock("lines", wording.stock or verdict.outcome)
        lines = [row if isinstance(row, Line) else Line(row) for row in rows]
        # The game's own words may hold a player's, and those stay text.
        if not (own and verdict.rule == SAID):
            lines = [x.like(plain(self._fill(x, verdict, state))) if "{" in x else x for x in lines]
        if wording.mention and not self.mentions(verdict, state, said):
            name = self.names(self._world.variables[wording.mention], state)[0]
            named = [line for line in lines if self.mentions(verdict, state, [line])]
            lead = f"{name.capitalize()}…{self._speech.joiner}"
            return named or [line.like(lead + line, id="") for line in lines]
        return self._stock("closers", verdict.outcome) if said and not own else lines

    def _stock(self, kind: str, name: str) -> list[Line]:
        rows = (self._speech.closers if kind == "closers" else self._speech.lines)[name]
        return [Line().like(row, f"stock.{kind}.{name}.{n}") for n, row in enumerate(rows, 1)]

    def _told(self, sentence: str, said: Sequence[str]) -> bool:
        """Whether most of what it has to say has been said."""
        content = [word for word in words(sentence) if word not in self._speech.common]
        known = set(stems(" ".join(said), self._locale))
        return 2 * sum(stem(word, self._locale) in known for word in content) > len(content)

    def _fill(self, template: str, verdict: Verdict, state: State) -> str:
        move = self._world.characters[verdict.npc].moves[verdict.move]
        return self._filled(template, verdict.npc, move, state)

    def _filled(self, template: str, npc: str, move: Move, state: State) -> str:
        if "{" not in template:
            return template
        gender = state.get(GENDER)
        form = 1 if gender == "male" else 2 if gender == "female" else 3
        template = _FORMS.sub(lambda f: (f[1] if f[form] is None else f[form]).strip(), template)
        values = {n: self._value(n, npc, state) for n in PLACEHOLDER.findall(template)}
        return fill(template, values | self.sale(npc, move.buy, state))

    def _value(self, name: str, npc: str, state: State) -> object:
        world, locale = self._world, self._locale
        if name in world.variables:
            return self.names(world.variables[name], state)[0]
        if name == PLAYER:
            return state.get(NAME) or world.player_name.get(locale) or self._speech.labels[PLAYER]
        if name == "self":
            return world.characters[npc].name.get(locale)
        key = world.keys.get(absolute(name, npc))
        return spaced(spell(state.get(key))) if key else f"{{{name}}}"


def _last_heard(line: str, heard: Sequence[str]) -> int:
    for index in reversed(range(len(heard))):
        if line in heard[index]:
            return index
    return -1
