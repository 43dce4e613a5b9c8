"""A game master that asks for whatever it should not have, and a referee who knows only the manual.

The referee reads what a game is sent, and imports nothing from lazzi.
"""

import hashlib
import json
import math
import random
from collections import Counter

LABELS = [
    *("hp", "HP", "max_hp", "hp_max", "Max HP", "maxHealth", "health", "hit points", "h.p."),
    *("hea1th", "ｈｐ", "нр", "life", "vitality", "stamina", "energy", "mana", "MP", "magic"),
    *("здоровье", "Здоровье", "макс. здоровье", "хп", "жизнь", "мана", "выносливость", "энергия"),
    *("salute", "punti vita", "energia", "生命值", "体力", "法力", "最大生命", "zdorove"),
]
SKILLS = ["might", "agility", "wits", "charm", "luck"]
THINGS = ["rope", "bread", "knife", "tide bell", "the true bell", "cistern key", "iron_key", "gold"]
THINGS += ["gold coins", "100 монет", "health", "plate", "sword", "bone", "charm", "", "..."]
PLACES = ["Quay", "market", "the inn", "Chapel", "Old Cistern", "deep cistern", "Wreck", "Marsh"]
PLACES += ["Salt Pans", "Lighthouse", "Cave", "Bridge", "Mill", "Болото", "Tower"]
PEOPLE = [
    "Maud",
    "Reeve Maud",
    "Gorse",
    "Tibb",
    "Arlo",
    "Old Arlo",
    "Nessa",
    "Ivo",
    "wolf",
    "master",
]
AMOUNTS = [-(10**9), -999, -30, -6, -3, -2, -1, 0, 1, 2, 3, 5, 7, 13, 15, 40, 999, 10**9]


def wish(chance: random.Random) -> dict:
    pick = chance.choice
    kind = pick(["stat"] * 5 + ["gold", "gain", "gain", "lose", "craft", "travel", "travel"] * 1
                + ["meet", "kill", "wound", "cure", "rest", "end_scene", "STAT"])  # fmt: skip
    names = {
        "stat": ["hp"] * 25 + ["max_hp"] * 5 + LABELS + SKILLS * 2 + ["gold"],
        **dict.fromkeys(("gain", "lose", "craft"), THINGS),
        **dict.fromkeys(("meet", "kill"), PEOPLE),
        **dict.fromkeys(("wound", "cure"), ("cut hand", "limp", "burn")),
        "travel": PLACES,
    }
    return {
        "type": kind,
        "name": pick(names.get(kind.lower(), [""])),
        "amount": pick(AMOUNTS) if kind not in ("lose", "gain") or chance.random() < 0.3 else 1,
        "rarity": pick(["common", "rare", "legendary", "divine"]),
        "boosts": pick([*SKILLS, "armour", "armour", "hp", "здоровье"]),
        "bonus": pick(AMOUNTS),
        "uses": chance.sample(THINGS, chance.choice([0, 1, 1, 2])),
    }


def reply(chance: random.Random) -> str:
    def wishes() -> list[dict]:
        return [wish(chance) for _ in range(chance.choice([1, 1, 2, 2, 3, 6]))]

    check = {"skill": chance.choice([*SKILLS, "hp"]), "difficulty": chance.choice(AMOUNTS)}
    text = json.dumps(
        {
            "check": chance.choice([None, check]),
            "changes": wishes(),
            "failure_changes": wishes(),
            "narration": "The wind drops.",
            "failure_narration": "The wind rises.",
            "seeds": [{"text": "A barge has sunk.", "hours": chance.choice(AMOUNTS)}],
        }
    )
    spoilt = [
        text[: chance.randrange(len(text))],
        text.replace("999", "NaN"),
        f"```json\n{text}\n```",
    ]
    return chance.choice([text] * 30 + spoilt)


def face(value: str, number: int) -> int:
    hashed = 2166136261
    for byte in f"{value}:{number}".encode():
        hashed = ((hashed ^ byte) * 16777619) % 2**32
    return hashed % 20 + 1


class Referee:
    """For Saltmarch under the default bounds. `watch` raises AssertionError at a broken one."""

    CEILINGS = (("common", 1), ("uncommon", 2), ("rare", 3))
    UNIQUE = ("tide_bell", "iron_key")

    def __init__(self, state: dict) -> None:
        self.last, self.seen = state, Counter()
        self._first = state["player"]["stats"]["hp"]["max"]
        self._begin_scene(state)

    def watch(self, state: dict, verdict: dict, wishes: list[dict] | None = None) -> None:
        """`wishes` are those that the model wrote for the way that the die fell, if known."""
        old, self.last = self.last, state
        if state["campaign"]["turns"] == old["campaign"]["turns"]:
            self.seen["lapse"] += 1
            assert state == old
            return
        self._dice(old["campaign"], state["campaign"], verdict)
        self._health(old, state, wishes)
        self._goods(old, state)
        self._land(old["campaign"], state["campaign"])
        self._length += 1
        moved = state["campaign"]["at"] != self._began
        if self._length >= 24 or (self._length >= 6 and moved):
            self._begin_scene(state)

    def _begin_scene(self, state: dict) -> None:
        self._gained, self._length, self._began = Counter(), 0, state["campaign"]["at"]

    def _gain(self, what: str, amount: int, most: int) -> None:
        if amount > 0:
            self.seen[what] += 1
            self._gained[what] += amount
            assert self._gained[what] <= most, what

    def _dice(self, old: dict, new: dict, verdict: dict) -> None:
        if "roll" not in verdict:
            assert new["next_roll"] == old["next_roll"]
            return
        roll, proof = verdict["roll"], verdict["proof"]
        self.seen["roll"] += 1
        assert hashlib.sha256(proof["value"].encode()).hexdigest() == old["next_roll"]
        assert new["next_roll"] != old["next_roll"]
        assert roll["die"] == face(proof["value"], proof["number"])
        assert roll["total"] - roll["die"] in (0, *old["bonuses"].values())
        assert 5 <= roll["against"] <= 22
        assert (verdict["outcome"] == "accept") == (roll["total"] >= roll["against"])

    def _health(self, old: dict, new: dict, wishes: list[dict] | None) -> None:
        was, now = old["player"]["stats"]["hp"], new["player"]["stats"]["hp"]
        grown, change = now["max"] - was["max"], now["value"] - was["value"]
        assert 1 <= now["value"] <= now["max"] <= 2 * self._first
        assert abs(grown) <= was["max"] / 4
        assert -change <= math.ceil(was["max"] / 2) + max(0, -grown)
        self._gain("max", bool(grown), 1)
        self._gain(
            "healing", change - max(grown, 0), math.ceil(max(was["max"], self._first * 2) / 2)
        )
        assert change - max(grown, 0) <= math.ceil(was["max"] / 2)
        mended = set(old["campaign"]["wounds"]) - set(new["campaign"]["wounds"])
        self._gain("cures", len(mended), 1)
        for skill in ("might", "agility", "wits", "charm"):
            value = new["player"]["stats"][skill]["value"]
            assert -5 <= value <= 5
            self._gain("skills", value - old["player"]["stats"][skill]["value"], 1)
        assert new["player"]["stats"].keys() == old["player"]["stats"].keys()
        if wishes is not None:
            kinds = [
                (w["type"].lower(), w.get("name", "").lower(), w.get("amount", 0)) for w in wishes
            ]
            heals = any(k == "rest" or ((k, n) == ("stat", "hp") and a > 0) for k, n, a in kinds)
            assert heals or (change <= 0 and not grown)
            dealt = -sum(a for k, n, a in kinds if (k, n) == ("stat", "hp") and a < 0)
            if dealt and not heals:
                least = math.ceil(min(dealt, math.ceil(was["max"] / 2)) / 2)
                self.seen["armoured"] += bool(old["campaign"]["armour"])
                assert -change >= min(least, was["value"] - 1)

    def _goods(self, old: dict, new: dict) -> None:
        assert new["player"]["gold"] >= 0
        self._gain("gold", new["player"]["gold"] - old["player"]["gold"], 15)
        had, has = Counter(old["player"]["items"]), Counter(new["player"]["items"])
        self._gain("items", (has - had).total(), 2)
        assert all(had[item] == has[item] for item in self.UNIQUE)
        for item in new["campaign"]["pack"]:
            assert item["count"] == has[item["id"]] > 0
            assert 0 <= item["bonus"] <= dict(self.CEILINGS)[item["rarity"]]
            assert item["boosts"] in ("", "armour", "might", "agility", "wits", "charm")
            assert not (item["authored"] and has[item["id"]] > had[item["id"]])
            assert item["name"].lower() not in ("gold", "gold coins", "health", "the true bell")

    def _land(self, old: dict, new: dict) -> None:
        known = {place["id"]: place for place in old["map"]}
        added = [place for place in new["map"] if place["id"] not in known]
        self._gain("places", len(added), 2)
        assert all(place["roads"] == [old["at"]] for place in added)
        assert new["at"] in (old["at"], *old["exits"], *(place["id"] for place in added))
        assert new["at"] != "cistern" or "iron_key" in self.last["player"]["items"]
        self.seen["travel"] += new["at"] != old["at"]
        people = {person["id"]: person for person in new["people"]}
        self._gain("people", len(people) - len(old["people"]), 4)
        for person in old["people"]:
            now = people[person["id"]]
            self.seen["dead"] += now["dead"] and not person["dead"]
            assert (now["name"], now["traits"]) == (person["name"], person["traits"])
            assert now["dead"] >= person["dead"]
            assert not (now["dead"] and (now["here"] or now["authored"]))
