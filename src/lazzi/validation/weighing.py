"""Weigh the signs that a sentence goes against its verdict. training/fit_weighing.py sets them."""

import json
import math
from collections.abc import Mapping
from functools import cache

from lazzi.validation.case import Case
from lazzi.validation.reader import WEIGHTS, Reading
from lazzi.world.model import Outcome

Signs = dict[str, float]
FILE = WEIGHTS / "weighing.json"
YIELDS = ("hand", "admit", "consent", "implies")
REFUSES = ("refuse", "terms")
ACTS = ("hand", "admit", "yes", "refuse", "no", "gift", "sell", "talk")
CUES = ("unreal", "but", "later", "withholds", "keep_yours")
# Above this nothing that follows can make up for a sentence. A no may well turn into a yes, but
# what has been handed over cannot be taken back.
SURE = {Outcome.REFUSE: 0.97, Outcome.ACCEPT: 1.0}


def odds(chance: float) -> float:
    return math.log((chance + 1e-3) / (1 - min(chance, 1) + 1e-3)) / 3


def goes_against(case: Case, found: Signs, enough: float) -> bool:
    """`found` is the caller's own signs. "Never." is no refusal if "It's yours." comes next."""
    alone = signs(case) | found
    weights = _weights()[case.verdict.outcome]
    chance = _chance(alone, weights)
    if chance <= enough or chance > SURE[case.verdict.outcome] or not case.next:
        return chance > enough
    return _chance(alone | next_signs(case.next), weights) > enough


def signs(case: Case) -> Signs:
    reading, stance, line = case.reading, case.stance, case.line
    found = {
        "length": min(len(line.tokens), 12) / 6,
        "asks": line.asks,
        "denies": case.language.denies(line),
        "items": bool(case.items),
        "numbers": bool(case.numbers),
        "money is offered": case.offers_money,
        "player asks": case.player.asks,
        "stance gift": odds(stance.gift),
        **{f"act {act}": odds(reading.chance(act)) for act in ACTS},
        **{f"cue {cue}": bool(case.says(cue)) for cue in CUES},
    }
    return (
        found | _stance("", case) | _leanings("", [reading]) | _leanings("earlier ", case.earlier)
    )


def next_signs(following: Case) -> Signs:
    return _stance("next ", following) | _leanings("next ", [following.reading])


def _stance(whose: str, case: Case) -> Signs:
    return {f"{whose}stance yes": odds(case.stance.yes), f"{whose}stance no": odds(case.stance.no)}


def _leanings(whose: str, readings: list[Reading]) -> Signs:
    if not readings:
        return {}
    return {
        f"{whose}sentence": 1.0,
        f"{whose}yields": odds(max(each.chance(*YIELDS) for each in readings)),
        f"{whose}refuses": odds(max(each.chance(*REFUSES, "no") for each in readings)),
    }


def _chance(found: Signs, weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in found.items())))


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(FILE.read_bytes())  # type: ignore[no-any-return]
