"""Moments of play to learn from, and others kept back to test on."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from lazzi import languages
from lazzi.gym.campaigns import Campaigns, stepped
from lazzi.gym.phrases import phrases_for
from lazzi.narration.brief import Brief, Narrator
from lazzi.narration.keys import digest, seed_of
from lazzi.narration.speech import fill
from lazzi.narration.utterance import listening_for
from lazzi.rules.decide import decide, legal_moves
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict
from lazzi.validation import Secrets
from lazzi.world.campaign import MASTER
from lazzi.world.model import TALK, World

# One in this many player lines, and of situations, is never trained on.
KEPT_BACK = 5
# Candidates drawn for each one that is wanted, so that rare verdicts turn up.
DRAWS = 12
LONGEST_WALK = 16
# The share of steps that are game events.
EVENTS = 0.25


@dataclass(frozen=True, slots=True)
class Situation:
    state: State
    # The one to word.
    verdict: Verdict
    text: str
    brief: Brief

    @property
    def key(self) -> str:
        brief = self.brief
        return digest(brief.portrait, brief.facts, brief.directive, brief.text)[:24]


class Situations:
    def __init__(self, world: World, locale: str, seed: int) -> None:
        # Weights cannot be sealed again, so here no secret is ever unsealed.
        lore = {name: replace(entry, until=None) for name, entry in world.lore.items()}
        self.narrator = Narrator(replace(world, lore=lore), locale)
        self._played, self._seed, self._start = Narrator(world, locale), seed, State.start(world)
        self._secrets = Secrets(world)
        self._sealed = [e.text.get(locale).casefold() for e in lore.values() if e.sealed]

    def at(self, state: State, verdict: Verdict, text: str) -> Situation | None:
        """None where sealed lore might get into the prompt or the reply."""
        played, world = self._played, self.narrator.world
        worded = played.to_word(verdict, state, text)
        if (
            worded.wording.verbatim
            or played.opens(self._start, state)
            or played.opens(self._start, state.after(worded.changes))
            or any(world.lore[name].sealed for name in worded.wording.tells)
        ):
            return None
        brief = self.narrator.brief(worded, state, text)
        if self.tells_a_secret(f"{brief.facts}\n{brief.directive}\n{text}"):
            return None
        return Situation(state, worded, text, brief)

    def tells_a_secret(self, text: str) -> bool:
        return bool(self._secrets.find(text)) or any(s in text.casefold() for s in self._sealed)

    def kept_back(self, situation: Situation) -> bool:
        """Every verdict is still taught, in the state that the world opens in or in another."""
        brief, npc = situation.brief, situation.verdict.npc
        opening = self.narrator.known(npc, self._start, self._start)
        return brief.facts != opening and _kept_back(digest(npc, brief.facts))

    def draw(self, count: int, testing: bool) -> list[Situation]:
        """About half small talk, and the rest spread evenly over the verdicts."""
        found = {each.key: each for each in self._candidates(max(count, 150) * DRAWS, testing)}
        usable = [each for each in found.values() if self.kept_back(each) == testing]
        if testing and len(usable) < count:
            # A world whose facts hardly change can be tested only on new lines.
            usable += [each for each in found.values() if not self.kept_back(each)]
        groups: dict[bool, dict[object, list[Situation]]] = {True: {}, False: {}}
        for each in usable:
            verdict = each.verdict
            kind = verdict.npc, verdict.move, verdict.rule
            groups[verdict.small_talk].setdefault(kind, []).append(each)
        halves = [_in_turn(map(_varied, kinds.values())) for kinds in groups.values()]
        return _in_turn(halves)[:count]

    def _candidates(self, draws: int, testing: bool) -> Iterator[Situation]:
        played, chance = self._played, random.Random(f"{self._seed} {testing}")
        world, locale = played.world, played.locale

        def side(lines: Iterable[str]) -> list[str]:
            return [line for line in lines if _kept_back(line) == testing]

        phrases = phrases_for(locale, bool(played.speech.joiner))
        attacks = {
            kind: [ways[-1:] if testing else ways[:-1] or ways for ways in steps]
            for kind, steps in phrases.attacks.items()
        }
        campaigns = Campaigns(played, replace(phrases, attacks=attacks), self._seed)
        talk, asides = map(side, _player_lines(played))
        for number, state in zip(range(draws // 3), self._walk(chance), strict=False):
            campaign = campaigns.make(number)
            npc = campaign.npc
            # A game master's prompts are of another kind.
            if world.campaign and npc == MASTER:
                continue
            names = {
                "name": [each.name for each in world.characters.values() if each.id != npc],
                "thing": [each.name for each in (*world.places.values(), *world.items.values())],
            }
            values = {k: chance.choice(named).get(locale) for k, named in names.items() if named}
            moves = legal_moves(world, state, npc)
            move = chance.choice([each for each in moves if each.id != TALK] or moves)
            said = [*side(move.spoken.get(locale)), *asides]
            turns = [chance.choice(campaign.turns), (TALK, chance.choice(talk))]
            turns += [(move.id, chance.choice(said))] if said else []
            for made, line in turns:
                text = fill(line, values)
                if "{name}" in text or "{thing}" in text or made not in (m.id for m in moves):
                    continue
                if found := self.at(state, decide(world, state, npc, made, campaign.seed), text):
                    yield found

    def _walk(self, chance: random.Random) -> Iterator[State]:
        """Short games without end, in which no step unseals anything."""
        played = self._played
        world = played.world
        while True:
            state = self._start
            for _ in range(chance.randint(1, LONGEST_WALK)):
                yield state
                after = stepped(world, state, chance, chance.getrandbits(32), EVENTS)
                state = state if played.opens(self._start, after) else after


def _player_lines(narrator: Narrator) -> tuple[list[str], list[str]]:
    """Small talk, and remarks that go with any move."""
    locale = narrator.locale
    own = languages.read(locale, "training") if languages.has(locale, "training") else {}
    listening = listening_for(locale)
    tones = list(chain.from_iterable(listening.tones.values()))
    talk = [*listening.chatter, *tones[::2], *own.get("talk", ())]
    return talk, own.get("asides") or tones


def _kept_back(text: str) -> bool:
    return seed_of(text) % KEPT_BACK == 0


def _varied(situations: Sequence[Situation]) -> list[Situation]:
    """Each player line once before any comes again."""
    by_text: dict[str, list[Situation]] = {}
    for each in situations:
        by_text.setdefault(each.text, []).append(each)
    return _in_turn(by_text.values())


def _in_turn(groups: Iterable[Sequence[Situation]]) -> list[Situation]:
    return [each for row in zip_longest(*groups) for each in row if each]
