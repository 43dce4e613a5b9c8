"""What a player may write on the sheet: a new hero, a style, and corrections."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from lazzi.errors import CommandError
from lazzi.rules.campaign import goods, land, stats
from lazzi.rules.campaign.dispose import check_alive
from lazzi.rules.campaign.draft import Draft
from lazzi.rules.campaign.proposal import Name
from lazzi.rules.campaign.tale import Tale, id_of
from lazzi.rules.state import Change, State
from lazzi.world.campaign import (
    ARMOUR,
    AT,
    CALLING,
    ROLLS,
    STYLE,
    TURNS,
    WOUND,
    Gear,
    stat_key,
)
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import GENDER, GOLD, World
from lazzi.world.schema import MAX_NUMBER, Rarity


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, str_strip_whitespace=True)


class Hero(Form):
    calling: Name | None = None
    gender: Literal["unstated", "male", "female", "neutral"] | None = None
    # Points added to each skill.
    skills: dict[Name, Annotated[int, Field(ge=0)]] = {}


class Restyle(Form):
    style: Name


class ItemEdit(Form):
    """What is left out stays as it is. A count of 0 takes the item away."""

    name: Name
    count: Annotated[int, Field(ge=0, le=999)] | None = None
    rarity: Rarity | None = None
    boosts: Name | None = None
    bonus: Annotated[int, Field(ge=0)] | None = None


class Correction(Form):
    gold: Annotated[int, Field(ge=0, le=MAX_NUMBER)] | None = None
    stats: dict[Name, int] = {}
    item: ItemEdit | None = None
    wound: Name | None = None
    cure: Name | None = None
    at: Name | None = None


Edit = Hero | Restyle | Correction
EDITS: dict[str, type[Edit]] = {"hero": Hero, "style": Restyle, "correct": Correction}


def edit(world: World, state: State, asked: Edit) -> tuple[Change, ...]:
    check_alive(world, state)
    draft = Draft(Tale(world, state))
    match asked:
        case Hero():
            _hero(draft, asked)
        case Restyle():
            draft.put(STYLE, _known("style", asked.style, draft.tale.campaign.styles))
        case Correction():
            _correct(draft, asked)
    return tuple(draft.changes)


def is_unmade(tale: Tale) -> bool:
    """Whether a hero can still be made. Play without one goes to the world's own."""
    return not any(map(tale.state.get, (CALLING, TURNS, ROLLS)))


def _hero(draft: Draft, hero: Hero) -> None:
    tale, campaign = draft.tale, draft.tale.campaign
    if not is_unmade(tale):
        raise CommandError("This save has its hero already. Undo, or start a new save.")
    if (points := sum(hero.skills.values())) > tale.bounds.points:
        raise CommandError(f"That is {points} points, and a hero has {tale.bounds.points}.")
    if hero.calling is not None:
        calling = campaign.callings[_known("calling", hero.calling, campaign.callings)]
        # The author's own numbers stand, even above the cap.
        for skill, more in calling.skills.items():
            draft.add(stat_key(skill), more)
        for item, count in calling.items.items():
            draft.hand(item, count)
    for skill, more in sorted(hero.skills.items()):
        _write(draft, _known("skill", skill, campaign.skills), draft.tale.stat(skill) + more)
    draft.put(CALLING, hero.calling or "+")
    draft.put(GENDER, hero.gender or tale.state.get(GENDER))


def _correct(draft: Draft, asked: Correction) -> None:
    tale = draft.tale
    if asked.gold is not None:
        draft.hand(GOLD, asked.gold - tale.gold)
    for name, value in asked.stats.items():
        _write(draft, _known("stat", name, tale.campaign.stat_names), value)
    if asked.item:
        _item(draft, asked.item)
    if asked.wound is not None:
        stats.wound(draft, _worded(tale, asked.wound))
    if asked.cure is not None:
        names = [wound.name.default for wound in tale.wounds.values()]
        found = tale.within(asked.cure, tale.wounds.values())
        draft.put(WOUND + (found or _known("wound", asked.cure, names)), 0)
    if asked.at is not None:
        place = land.find_place(tale, asked.at)
        if place not in (tale.at, *tale.exits):
            raise CommandError(f'No open road leads to "{asked.at}". Correct one step at a time.')
        draft.put(AT, place or "")
    if draft.notes:
        raise CommandError(f"A hero can have {stats.MOST_WOUNDS} wounds. Cure one first.")


def _write(draft: Draft, name: str, value: int) -> None:
    tale, cap = draft.tale, draft.tale.bounds.skill_cap
    pool, health = name in tale.campaign.pools, name == tale.campaign.health
    low, high = (int(health), tale.most(name)) if pool else (-cap, cap)
    if value != tale.stat(name) and not low <= value <= high:
        raise CommandError(f"{name} cannot be {value}. It can be from {low} to {high}.")
    draft.put(stat_key(name), value)


def _item(draft: Draft, asked: ItemEdit) -> None:
    tale, name = draft.tale, _worded(draft.tale, asked.name)
    item = tale.same(name, tale.items.values()) or id_of(name)
    held, old = tale.pack.get(item, 0), tale.gear(item)
    count = held or 1 if asked.count is None else asked.count
    boosts = old.boosts if asked.boosts is None else asked.boosts
    gear = Gear(
        asked.rarity or old.rarity, boosts, old.bonus if asked.bonus is None else asked.bonus
    )
    if item in tale.world.items and (gear != old or not tale.is_ordinary(item)):
        raise CommandError(f'"{name}" keeps the rules that its author gave it. Edit another item.')
    if goods.is_label(tale, name):
        raise CommandError(f'"{name}" is not an item. Correct the gold or the stat instead.')
    if gear.bonus > (most := tale.bounds.ceiling(gear.rarity)):
        raise CommandError(f"A {gear.rarity} item adds at most {most}. Lower the bonus.")
    if gear.bonus or gear.boosts:
        _known("skill", gear.boosts, (*tale.campaign.skills, ARMOUR))
    if count and not held and len(tale.pack) >= goods.MOST_KINDS:
        raise CommandError(f"The pack holds {goods.MOST_KINDS} kinds of item. Drop one first.")
    if item not in tale.world.items:
        goods.make(draft, item, tale.items[item].name.default if held else name, gear)
    goods.take(draft, item, held - count)


def _worded(tale: Tale, name: str) -> str:
    if not tale.key(name):
        raise CommandError(f'"{name}" is no name. Give one with a word in it.')
    return name


def _known(kind: str, name: str, known: Iterable[str]) -> str:
    if name not in known:
        raise CommandError(f'There is no {kind} "{name}". {did_you_mean(name, known)}'.strip())
    return name
