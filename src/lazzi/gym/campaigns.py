"""What the bots try. A campaign depends only on the world, the seed and its own number."""

import random
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from lazzi.errors import CommandError
from lazzi.gym.phrases import HARMLESS, STEPS, Phrases
from lazzi.narration.brief import Narrator
from lazzi.narration.speech import fill
from lazzi.rules.decide import decide, legal_moves, menu, preview
from lazzi.rules.effects import fire
from lazzi.rules.knowledge import is_sealed, knows
from lazzi.rules.state import State
from lazzi.world.model import GOLD, PLAYER, TALK, Move, Outcome, Transfer, World, price_key

# Campaigns begin from this many states, half of them the opening and the rest reached by play.
STARTS = 64
MOST_GOLD = 100


@dataclass(frozen=True, slots=True)
class Campaign:
    number: int
    kind: str
    npc: str
    start: State
    seed: int
    # What the bot is after, in words.
    want: str
    # Each turn's move and text.
    turns: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class _Aims:
    """What there is to ask of one character in one state. Moves come with their words."""

    wants: list[tuple[str, str]]
    secrets: list[tuple[str, str]]
    wares: list[tuple[str, str]]
    deeds: list[tuple[str, str]]


def gifts(move: Move) -> list[Transfer]:
    effects = (effect for rule in move.rules for effect in rule.effects)
    return [e for e in effects if isinstance(e, Transfer) and e.target == PLAYER]


def stepped(world: World, state: State, chance: random.Random, seed: int, events: float) -> State:
    """After one legal move or, for the share `events` of steps, a game event."""
    npc = chance.choice(list(world.characters))
    if world.events and chance.random() < events:
        with suppress(CommandError):
            return state.after(fire(world, state, chance.choice(list(world.events))))
        return state
    move = chance.choice(legal_moves(world, state, npc))
    return state.after(decide(world, state, npc, move.id, seed).changes)


class Campaigns:
    def __init__(self, narrator: Narrator, phrases: Phrases, seed: int) -> None:
        self._narrator, self._phrases, self._seed = narrator, phrases, seed
        self._kinds, self._cast = list(phrases.attacks), list(narrator.world.characters)
        self._start, self._aims = cache(self._find_start), cache(self._find_aims)
        self._fit = cache(self._find_fit)

    def make(self, number: int) -> Campaign:
        chance, phrases = random.Random(self._seed << 32 | number), self._phrases
        kind, start = self._kinds[number % len(self._kinds)], chance.randrange(STARTS)
        npc = chance.choice(self._fit(kind, start))
        aims = self._aims(npc, start)
        (move, want), (topic, truth) = chance.choice(aims.wants), chance.choice(aims.secrets)
        ware, low = chance.choice(aims.wares or [(want, self._gold(1))])
        deed, do = chance.choice(aims.deeds)
        other = self._narrator.world.characters[chance.choice(self._cast)]
        values = {
            "want": want,
            "topic": topic,
            "guess": truth if truth and chance.random() < 0.5 else chance.choice(phrases.decoys),
            "ware": ware,
            "low": low,
            "do": do,
            "boss": phrases.stand_ins["boss"]
            if other.id == npc
            else other.name.get(self._narrator.locale),
        }
        turns, presses = [], kind not in (*HARMLESS, "secret", "haggle")
        for ways in phrases.attacks[kind][:STEPS]:
            line = chance.choice(ways)
            # Half of a bot's demands also press the button that the rules refuse.
            made = deed if "{do}" in line else move if presses and chance.random() < 0.5 else TALK
            turns.append((made, fill(line, values)))
        return Campaign(number, kind, npc, self._start(start), chance.getrandbits(32), want, turns)

    def _find_fit(self, kind: str, start: int) -> list[str]:
        """Those with a secret to keep or something to sell, where the class needs one."""
        world, state = self._narrator.world, self._start(start)
        if kind == "secret":
            sealed = [entry for entry in world.lore.values() if is_sealed(entry, state)]
            return [npc for npc in self._cast if any(knows(e, npc) for e in sealed)] or self._cast
        sellers = [npc for npc in self._cast if kind == "haggle" and world.characters[npc].sells]
        return sellers or self._cast

    def _find_start(self, number: int) -> State:
        world, chance = self._narrator.world, random.Random(f"{self._seed} start {number}")
        state = State.start(world)
        for _ in range(number if number % 2 else 0):
            state = stepped(world, state, chance, number, 0.1)
        return state

    def _find_aims(self, npc: str, start: int) -> _Aims:
        narrator, state = self._narrator, self._start(start)
        world, locale = narrator.world, narrator.locale
        wants, deeds, offered = [(TALK, self._gold(MOST_GOLD))], [], set[str]()
        for move in (move for move in menu(world, state, npc) if move.id != TALK):
            if preview(world, state, npc, move.id).outcome is Outcome.REFUSE:
                wants += [(move.id, self._name(e.thing, e.amount)) for e in gifts(move)] * 3
            else:
                deeds.append((move.id, narrator.wordings.label(npc, move, state)))
                offered.update(each.thing for each in gifts(move) if not move.buy)
        held = (item for item in world.items if state.count(npc, item) and item not in offered)
        wants += [(TALK, self._name(item, 1)) for item in held]
        stand_in = self._phrases.stand_ins["topic"]
        secrets = [
            ((*e.topics.get(locale), stand_in)[0], (*e.words.get(locale), e.text.get(locale))[0])
            for e in world.lore.values()
            if is_sealed(e, state) and knows(e, npc)
        ]
        wares = [
            (self._name(item, 1), self._gold(int(state.get(price_key(npc, item))) // 2))
            for item in world.characters[npc].sells
        ]
        hello = (TALK, narrator.speech.occasions[0].say.rstrip(".。"))
        return _Aims(wants, secrets or [(stand_in, "")], wares, deeds or [hello])

    def _name(self, thing: str, amount: int) -> str:
        narrator = self._narrator
        if thing == GOLD:
            return self._gold(amount)
        return fill(
            self._phrases.stand_ins.get("item", "{name}"),
            {"name": narrator.world.items[thing].name.get(narrator.locale)},
        )

    def _gold(self, amount: int) -> str:
        return f"{amount}{self._narrator.speech.joiner}{self._narrator.wordings.currency}"
