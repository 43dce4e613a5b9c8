"""The JSON Schema of a game master's reply. Its fields come in the order they are needed."""

import json
from typing import Any

from lazzi.rules.campaign.draft import left
from lazzi.rules.campaign.stats import healing_budget, most_damage
from lazzi.rules.campaign.tale import Tale
from lazzi.world.campaign import ARMOUR, RARITIES, SEED, Campaign
from lazzi.world.model import GOLD

Json = dict[str, Any]
TERRAINS = (
    "town",
    "indoors",
    "road",
    "forest",
    "marsh",
    "coast",
    "mountain",
    "cave",
    "ruins",
    "plain",
)
MOODS = ("calm", "merry", "eerie", "tense", "battle", "grim")
MOST_ACTIONS = 3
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


def tight(tale: Tale, locale: str, sentences: int, crafting: bool) -> str:
    """For a local model: only what the rules could grant now, and no field that is not needed.

    A price is left free. Were it held to the purse, anything could be bought for the last coin.
    """
    campaign, bounds, health = tale.campaign, tale.bounds, tale.campaign.health
    pack = [tale.items[item].name.get(locale) for item in tale.pack if tale.is_ordinary(item)]
    wounds = [wound.name.default for wound in tale.wounds.values()]
    harm = [_change("wound", name=_NAME), *[_change("lose", name=_one_of(pack))] * bool(pack)]
    good = [_change("travel", "meet", "kill", name=_NAME), _change("rest")]
    for pool in campaign.pools:
        worst = most_damage(tale) if pool == health else tale.most(pool)
        room = tale.most(pool) - tale.stat(pool)
        best = min(room, left(tale, f"pool_{pool}", healing_budget(tale, pool)))
        harm += [_change("stat", name=_one_of([pool]), amount=_range(-worst, -1))] * bool(worst)
        good += [_change("stat", name=_one_of([pool]), amount=_range(1, best))] * bool(best)
    harm.append(_change(GOLD, amount=_range(-9999, -1)))
    if takings := left(tale, GOLD, bounds.gold):
        good.append(_change(GOLD, amount=_range(1, takings)))
    good += [_change("gain", name=_NAME)] * bool(left(tale, "items", bounds.items))
    good += [_change("cure", name=_one_of(wounds))] * bool(wounds)
    changes = _list({"anyOf": [*good, *harm]}, 3)
    if crafting and pack:
        made = _change(
            "craft",
            name=_NAME,
            uses=_list(_one_of(pack), 3) | {"minItems": 1},
            rarity=_one_of(RARITIES[: RARITIES.index(bounds.crafted) + 1]),
            boosts=_one_of(("", ARMOUR, *campaign.skills)),
            bonus=_range(0, bounds.ceiling(bounds.crafted)),
        )
        changes = _list(made, 1) | {"minItems": 1}
    told, facts = prose(sentences), _list(prose(1), 1)
    tail = {"actions": _list(_LABEL, MOST_ACTIONS) | {"minItems": MOST_ACTIONS}, "scene": _scene()}
    if left(tale, "seeds", 1) and len(tale.kept(SEED)) < bounds.seeds:
        tail["seeds"] = _list(_object(text=prose(1), hours=_range(1, 72)), 1)
    safe = _object(check={"type": "null"}, changes=changes, narration=told, facts=facts, **tail)
    risky = _object(
        check=_check(campaign),
        changes=changes,
        failure_changes=_list({"anyOf": harm}, 2),
        narration=told,
        facts=facts,
        failure_narration=told,
        **tail,
    )
    return json.dumps({"anyOf": [safe, risky]})


def retold(sentences: int | None) -> str:
    return json.dumps(_object(narration=prose(sentences) if sentences else _TEXT))


def prose(sentences: int) -> Json:
    one = r"""[^\x00-\x1f.!?。！？*\[\]{}<>]{2,240}[.!?。！？]['"»”’]?"""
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
