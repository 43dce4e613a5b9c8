"""Build the `campaign` section of a world."""

from collections.abc import Callable
from functools import cache
from typing import Any

from lazzi import languages
from lazzi.languages.words import words
from lazzi.world import schema
from lazzi.world.build import Builder, spaced
from lazzi.world.campaign import (
    ARMOUR,
    AT,
    CLOCK,
    MASTER,
    RARITIES,
    SEED,
    STYLE,
    Calling,
    Campaign,
    Gear,
    Seed,
    Style,
)
from lazzi.world.diagnostics import Code, KeyPath
from lazzi.world.labels import spellings
from lazzi.world.model import GOLD, Local, Text

PATH = ("campaign",)
STATS = {
    "hp": schema.Stat(value=12, max=12),
    **{skill: schema.Stat(value=1) for skill in ("might", "agility", "wits", "charm")},
}
MAX = "max"


@cache
def phrases(locale: str) -> dict[str, Any]:
    """A language's campaign.yaml. English stands in for whatever it lacks."""
    own = languages.read(locale, "campaign") if languages.has(locale, "campaign") else {}
    return _merged(languages.read("en", "campaign"), own)


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in own.items()
    }


@cache
def _numerals(locale: str) -> list[str]:
    checks = languages.read(locale, "checks") if languages.has(locale, "checks") else {}
    rows = (row for key in ("numbers", "scales") for row in checks.get(key, {}).values())
    return [word for row in rows for word in words(str(row))]


def with_defaults(file: schema.WorldFile) -> schema.WorldFile:
    """A campaign needs a game master, a hero and a place, and the author need write none."""
    if file.campaign is None:
        return file
    locales = [languages.locale_code(code) for code in file.locales] or ["en"]

    def own(key: str) -> dict[str, str]:
        return {code: phrases(code)["defaults"][key] for code in locales}

    master = file.characters.get(MASTER) or schema.Character()
    master.name = master.name or own("master")
    for outcome in (outcome for move in master.moves.values() for outcome in move.outcomes):
        outcome.verbatim = True
    file.characters = {MASTER: master} | file.characters
    file.places = file.places or {"start": schema.Thing(name=own("start"))}
    file.player = file.player or schema.Player(gold=10)
    file.player.stats = file.player.stats or dict(STATS)
    file.player.name = file.player.name or own("hero")
    file.canon = "open" if "canon" not in file.model_fields_set else file.canon
    return file


def build_campaign(b: Builder) -> Campaign | None:
    written, report = b.file.campaign, b.report
    if written is None or b.file.player is None:
        return None
    stats, places = b.file.player.stats, b.file.places
    pools = tuple(name for name, stat in stats.items() if stat.max is not None)
    skills = tuple(name for name in stats if name not in pools)
    if not (pools and skills):
        fix = "Give one with a maximum and one without, as in `hp: {value: 12, max: 12}, wits: 1`."
        report.add(("player", "stats"), Code.MISSING, "a hero needs health and a skill", fix)
        return None
    health = written.health or pools[0]
    report.knows((*PATH, "health"), "stat with a maximum", health, pools)
    if not stats[pools[0] if health not in pools else health].value:
        fix = "Give it a `value` above 0."
        report.add(("player", "stats", health), Code.BAD_VALUE, "the hero starts dead", fix)
    if written.bounds.easiest > written.bounds.hardest:
        report.add((*PATH, "bounds"), Code.CONFLICT, "easiest is above hardest", "Swap them.")
    for rarity in written.bounds.bonus:
        report.knows((*PATH, "bounds", "bonus", rarity), "rarity", rarity, RARITIES)
    for place in written.terrain:
        report.knows((*PATH, "terrain", place), "place", place, places)
    for name in written.stat_names:
        report.knows((*PATH, "stat_names", name), "stat", name, stats)
    for index, npc in enumerate(written.mortal):
        report.knows(
            (*PATH, "mortal", index), "character", npc, b.file.characters.keys() - {MASTER}
        )
    for section in ("callings", "styles", "seeds"):
        b.ids((*PATH, section), getattr(written, section))
    styles = _styles(b, written)
    report.knows((*PATH, "style"), "style", written.style, styles)
    names = {name: _stat_name(b, written, name) for name in stats}
    b.names.opening |= {STYLE: written.style, CLOCK: written.hour * 60}
    seeds = {
        name: Seed(b.text(seed.text, (*PATH, "seeds", name, "text")), seed.hours)
        for name, seed in written.seeds.items()
    }
    b.names.opening |= {SEED + k: (written.hour + seed.hours) * 60 for k, seed in seeds.items()}
    gates = {
        place: gate
        for place, when in written.gates.items()
        if report.knows((*PATH, "gates", place), "place", place, places)
        if (gate := b.condition(when, (*PATH, "gates", place)))
    }
    return Campaign(
        health=health,
        pools=pools,
        skills=skills,
        stat_names=names,
        labels=_labels(b, names, pools, health),
        articles=frozenset(w for code in b.locales for w in words(phrases(code)["articles"])),
        numerals=frozenset(w for code in b.locales for w in _numerals(code)),
        roads=_roads(b, written),
        gates=gates,
        terrain=written.terrain,
        gear={item: _gear(b, written, item, skills) for item in written.gear},
        mortal=frozenset(written.mortal),
        callings=_callings(b, written, skills),
        styles=styles,
        seeds=seeds,
        names=b.lines(written.names, (*PATH, "names")),
        permadeath=written.permadeath,
        undo_rolls=written.undo_rolls,
        text_limit=written.text_limit,
        bounds=written.bounds,
    )


def _stock(b: Builder, pick: Callable[[dict[str, Any]], str]) -> Text:
    texts = {code: pick(phrases(code)) for code in b.locales}
    return Local(texts, texts[b.locales[0]])


def _stat_name(b: Builder, written: schema.Campaign, name: str) -> Text:
    if name in written.stat_names:
        return b.text(written.stat_names[name], (*PATH, "stat_names", name), spaced(name))
    return _stock(b, lambda own: own["stats"].get(name, spaced(name)))


def _labels(
    b: Builder, names: dict[str, Text], pools: tuple[str, ...], health: str
) -> dict[str, str]:
    """Those of a pool that the world lacks stand for "", and name nothing that can be had."""
    kinds: dict[str, str] = {}
    for code in languages.folders():
        for kind, row in phrases(code)["labels"].items():
            kinds |= {spellings(label)[0]: kind for label in row.split(",")}
    meant = {kinds.get(spellings(name)[0], ""): name for name in pools}
    meant |= {"health": health, GOLD: GOLD, MAX: MAX}
    labels = {label: meant.get(kind, "") for label, kind in kinds.items()}
    money = b.file.currency or schema.Thing()
    for label in (*money.name.values(), *(a for row in money.aliases.values() for a in row)):
        labels[spellings(label)[0]] = GOLD
    for name, text in names.items():
        labels |= {spellings(label)[0]: name for label in (name, *text.by_locale.values())}
    labels.pop("", None)
    return labels


def _roads(b: Builder, written: schema.Campaign) -> dict[str, tuple[str, ...]]:
    places = b.file.places
    roads: dict[str, dict[str, None]] = {place: {} for place in places}
    for place, others in written.map.items():
        if b.report.knows((*PATH, "map", place), "place", place, places):
            for index, other in enumerate(others):
                if b.report.knows((*PATH, "map", place, index), "place", other, places):
                    roads[place][other] = roads[other][place] = None
    # With no map, everything lies one step from the start.
    start = str(b.names.opening[AT])
    for place in places if not written.map and start in places else ():
        roads[place][start] = roads[start][place] = None
    return {place: tuple(o for o in others if o != place) for place, others in roads.items()}


def _gear(b: Builder, written: schema.Campaign, item: str, skills: tuple[str, ...]) -> Gear:
    path, gear = (*PATH, "gear", item), written.gear[item]
    b.report.knows(path, "item", item, b.file.items)
    if gear.boosts:
        b.report.knows((*path, "boosts"), "skill", gear.boosts, (*skills, ARMOUR))
    if gear.bonus > (most := written.bounds.ceiling(gear.rarity)):
        message = f"a {gear.rarity} item adds at most {most}"
        b.report.add((*path, "bonus"), Code.BAD_VALUE, message, "Lower it, or raise its rarity.")
    return Gear(gear.rarity, gear.boosts or "", gear.bonus)


def _callings(b: Builder, written: schema.Campaign, skills: tuple[str, ...]) -> dict[str, Calling]:
    def build(path: KeyPath, name: str, calling: schema.Calling) -> Calling:
        for skill in calling.skills:
            b.report.knows((*path, "skills", skill), "skill", skill, skills)
        for item in calling.items:
            b.report.knows((*path, "items", item), "item", item, b.file.items)
        title = b.text(calling.name, (*path, "name"), spaced(name))
        return Calling(
            title, b.text(calling.about, (*path, "about")), calling.skills, calling.items
        )

    return {k: build((*PATH, "callings", k), k, each) for k, each in written.callings.items()}


def _styles(b: Builder, written: schema.Campaign) -> dict[str, Style]:
    def stock(name: str, key: str) -> Text:
        return _stock(b, lambda own: own["styles"][name][key])

    styles = {
        k: Style(stock(k, "name"), stock(k, "block"), stock(k, "reminder"), int(each["sentences"]))
        for k, each in phrases("en")["styles"].items()
    }
    for name, style in written.styles.items():
        path = (*PATH, "styles", name)
        styles[name] = Style(
            b.text(style.name, (*path, "name"), spaced(name)),
            b.text(style.block, (*path, "block")),
            b.text(style.reminder, (*path, "reminder")),
            style.sentences,
        )
    return styles
