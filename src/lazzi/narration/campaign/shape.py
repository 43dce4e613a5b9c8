"""The JSON Schema of a game master's reply. Its fields come in the order they are needed."""

import json
from typing import Any, get_args

from lazzi.narration.campaign.kinds import Aim
from lazzi.narration.sentences import plain
from lazzi.narration.speech import defused
from lazzi.rules.campaign.draft import left
from lazzi.rules.campaign.stats import curable, healing_budget, most_damage
from lazzi.rules.campaign.tale import Tale
from lazzi.world.campaign import ARMOUR, RARITIES, SEED, Campaign
from lazzi.world.campaigns import phrases
from lazzi.world.model import GOLD
from lazzi.world.schema import Terrain

Json = dict[str, Any]
TERRAINS: tuple[str, ...] = get_args(Terrain)
MOODS = ("calm", "merry", "eerie", "tense", "battle", "grim")
MOST_ACTIONS = 3
MOST_PLACES, MOST_ECHOED = 40, 160
_TEXT: Json = {"type": "string"}
_WHOLE: Json = {"type": "integer"}
# Letters of any script, and then also spaces, hyphens and apostrophes.
_NAME: Json = {"type": "string", "pattern": r"^[^\x00-@\[-`{-~][^\x00-\x1f!-&(-,.-@\[-`{-~]{1,35}$"}
_LABEL: Json = {"type": "string", "pattern": r'^[^\x00-\x1f"*.]{2,48}$'}


def loose(campaign: Campaign) -> str:
    """For a server: the same on every turn, since providers cache it as part of the prompt."""
    item = {"rarity": _one_of(RARITIES), "boosts": _one_of(("", ARMOUR, *campaign.skills))}
    item["bonus"] = _WHOLE
    stats = (*campaign.stat_names, *(f"max_{pool}" for pool in campaign.pools))
    change = [
        _change("stat", name=_one_of(stats), amount=_WHOLE),
        _change(GOLD, amount=_WHOLE),
        _change("gain", name=_TEXT, amount=_WHOLE, **item),
        _change("lose", name=_TEXT, amount=_WHOLE),
        _change("craft", name=_TEXT, uses=_list(_TEXT, 4), **item),
        _change("travel", "meet", "kill", "wound", "cure", name=_TEXT),
        _change("rest"),
    ]
    changes, facts = _list({"anyOf": change}, 6), _list(_TEXT, 2)
    shape = _object(
        check={"anyOf": [{"type": "null"}, _check(campaign)]},
        changes=changes,
        failure_changes=changes,
        narration=_TEXT,
        facts=facts,
        failure_narration=_TEXT,
        failure_facts=facts,
        actions=_list(_TEXT, MOST_ACTIONS),
        scene=_scene(),
        seeds=_list(_object(text=_TEXT, hours=_WHOLE), 1),
    )
    return json.dumps(shape)


def tight(tale: Tale, locale: str, sentences: int, text: str, aim: Aim, crafting: bool) -> str:
    """For a local model: only what the rules could grant now, and no field that is not needed.

    Given a free list of changes, a small model leaves it empty and narrates them all the same. So
    it first names the kind of action, and each kind has the changes that go with it.
    """
    told, facts = prose(sentences), _list(prose(1), 1)
    tail = {"actions": _list(_LABEL, MOST_ACTIONS) | {"minItems": MOST_ACTIONS}, "scene": _scene()}
    if left(tale, "seeds", 1) and len(tale.kept(SEED)) < tale.bounds.seeds:
        tail["seeds"] = _list(_object(text=prose(1), hours=_range(1, 72)), 1)
    # After a long story it loses sight of the action, unless it is made to write that out first.
    echo = {"attempt": _one_of([plain(defused(text[:MOST_ECHOED]))])}
    kinds, shapes = _kinds(tale, locale, aim, crafting), []
    likely = [kind for kind in aim.kinds if kind in kinds] or ["impossible"] * bool(aim.kinds)
    likely = ["travel"] if aim.travels else likely
    for kind in [kind for kind in likely if kind in kinds] or kinds:
        changes, failure = kinds[kind]
        head = {**echo, "kind": _one_of([kind]), "check": {"type": "null"}, "changes": changes}
        words = {"narration": told, "facts": facts}
        if failure:
            head |= {"check": _check(tale.campaign), "failure_changes": failure}
            # Straight after the changes of a failure, a small model goes on to narrate that.
            head["result"] = _one_of([phrases(locale)["lines"]["passed"]])
            words["failure_narration"] = told
        shapes.append(_object(**head, **words, **tail))
    return json.dumps({"anyOf": shapes})


def _kinds(
    tale: Tale, locale: str, aim: Aim, crafting: bool
) -> dict[str, tuple[Json, Json | None]]:
    """The changes of each kind of action, and for a risky one those of its failure."""
    campaign, bounds, health = tale.campaign, tale.bounds, tale.campaign.health
    pack = [tale.items[item].name.get(locale) for item in tale.pack if tale.is_ordinary(item)]
    wounds = [wound.name.default for wound in curable(tale)]
    if crafting and pack:
        made = _change(
            "craft",
            name=_NAME,
            uses=_list(_one_of(pack), 3) | {"minItems": 1},
            rarity=_one_of(RARITIES[: RARITIES.index(bounds.crafted) + 1]),
            boosts=_one_of(("", ARMOUR, *campaign.skills)),
            bonus=_range(0, bounds.ceiling(bounds.crafted)),
        )
        return {"craft": (_row([made]), None)}

    def named(type: str, among: list[str] | None = None) -> list[Json]:
        return [] if among == [] else [_change(type, name=_one_of(among) if among else _NAME)]

    def amount(type: str, low: int, high: int, *pool: str) -> list[Json]:
        name = {"name": _one_of(pool)} if pool else {}
        return [_change(type, **name, amount=_range(low, high))] if low <= high else []

    # A price is left free. Were it held to the purse, anything could be had for the last coin.
    pay, earn = amount(GOLD, -9999, -1), amount(GOLD, 1, max(1, left(tale, GOLD, bounds.gold)))
    hurt, drain, heal = amount("stat", -most_damage(tale), -1, health), [], []
    for pool in campaign.pools:
        room = tale.most(pool) - tale.stat(pool)
        heal += amount(
            "stat", 1, min(room, left(tale, f"pool_{pool}", healing_budget(tale, pool))), pool
        )
        drain += amount("stat", -tale.most(pool), -1, pool) if pool != health else []
    things = [tale.items[item].name.get(locale) for item in aim.things]
    gain, lose, cure = named("gain"), named("lose", things), named("cure", wounds)
    # Offered to a hero who spoke of going nowhere, a journey is what a small model picks.
    places = [aim.step] if aim.step else [*tale.roads(tale.at), tale.at] * ("travel" in aim.kinds)
    go = named("travel", [tale.places[place].name.get(locale) for place in places[-MOST_PLACES:]])
    wounded, bed = _row(hurt, named("wound"), least=1), [_change("rest")]
    kinds: dict[str, tuple[Json, Json | None]] = {
        "look": (_row(), None),
        "talk": (_row(named("meet")), None),
        "travel": (_row(go), None),
        "explore": (_row(named("travel")), None),
        "take": (_row(gain), None),
        "buy": (_row(pay, gain), None),
        "pay": (_row(pay, bed * aim.sleeps, least=1), None),
        "work": (_row(earn), None),
        "rest": (_row(bed, cure, least=1), None),
        "heal": (_row(heal, cure, least=0), None),
        "fight": (_row(drain, least=0), wounded),
        "kill": (_row(named("kill")), wounded),
        "loot": (_row(earn + gain), _row(hurt, least=0)),
        "bet": (_row(earn), _row(pay)),
        "risk": (_row(drain, least=0), _row(hurt, named("wound"), least=0)),
        "impossible": (_row(), None),
        "other": (_row(), None),
        "use": (_row(lose, heal, least=1), None),
        "sell": (_row(lose, earn), None),
    }
    needs = {"travel": go, "use": lose, "sell": lose}
    return {kind: changes for kind, changes in kinds.items() if needs.get(kind, True)}


def _row(*places: list[Json], least: int | None = None) -> Json:
    """A list with one of the given changes in each place, of which the first `least` are filled."""
    items = [{"anyOf": choices} for choices in places if choices]
    filled = len(items) if least is None else min(least, len(items))
    return {"type": "array", "prefixItems": items, "items": False, "minItems": filled}


def retold(sentences: int | None) -> str:
    return json.dumps(_object(narration=prose(sentences) if sentences else _TEXT))


def prose(sentences: int) -> Json:
    one = r"""[^\x00-\x1f.!?。！？"*\[\]{}<>]{2,240}[.!?。！？]['»”’]?"""
    return {"type": "string", "pattern": f"^({one}){{1,{sentences}}}$"}


def _check(campaign: Campaign) -> Json:
    bounds = campaign.bounds
    return _object(
        skill=_one_of(campaign.skills), difficulty=_range(bounds.easiest, bounds.hardest)
    )


def _scene() -> Json:
    return _object(terrain=_one_of(TERRAINS), mood=_one_of(MOODS))


def _change(*types: str, **fields: Json) -> Json:
    return _object(type=_one_of(types), **fields)


def _object(**fields: Json) -> Json:
    closed = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", "properties": fields, **closed}


def _list(item: Json, most: int) -> Json:
    return {"type": "array", "items": item, "maxItems": most}


def _one_of(values: tuple[str, ...] | list[str]) -> Json:
    return {"type": "string", "enum": list(dict.fromkeys(values))}


def _range(low: int, high: int) -> Json:
    return {"type": "integer", "minimum": low, "maximum": high}
