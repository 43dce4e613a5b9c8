"""Bounds on gold and items, found or crafted."""

from collections import Counter
from collections.abc import Sequence

from lazzi.rules.campaign.draft import Draft, Note, left
from lazzi.rules.campaign.proposal import Wish
from lazzi.rules.campaign.stats import recognise
from lazzi.rules.campaign.tale import Tale, id_of, written
from lazzi.world.campaign import ARMOUR, ITEM, RARITIES, Gear
from lazzi.world.model import GOLD

MOST_KINDS = 60


def is_money(tale: Tale, name: str) -> bool:
    """ "Gold coins" are gold, whatever kind of change names them."""
    counts = tale.campaign.numerals | tale.campaign.articles
    parts = (part for part in name.split() if not (part.isdigit() or part.casefold() in counts))
    labels = (recognise(tale, part) for part in parts)
    return {label and label.meant for label in labels} == {GOLD}


def is_label(tale: Tale, name: str) -> bool:
    """Whether it is a name for money or a stat, which no item may have."""
    return bool(recognise(tale, name)) or is_money(tale, name) or id_of(name) == GOLD


def carried(tale: Tale, name: str) -> str | None:
    pack = [tale.items[item] for item in tale.pack]
    return tale.same(name, pack) or tale.within(name, pack)


def owed(draft: Draft, wishes: Sequence[Wish]) -> tuple[Counter[str], bool]:
    """The items that these wishes take from the hero, and whether all of them can be taken."""
    tale, costs, whole = draft.tale, Counter[str](), True
    for wish in wishes:
        names = wish.uses if wish.type == "craft" else (wish.name,)
        amount = 1 if wish.type == "craft" else abs(wish.amount or 1)
        for name in names:
            item = carried(tale, name)
            if item and tale.is_ordinary(item) and costs[item] + amount <= tale.pack[item]:
                costs[item] += amount
                continue
            whole = False
            authored = item and not tale.is_ordinary(item)
            draft.refuse("lose", name, "authored" if authored else "lacking", amount)
    return costs, whole


def take(draft: Draft, item: str, amount: int) -> None:
    draft.hand(item, -amount)
    if item not in draft.tale.pack:
        draft.put(ITEM + item, 0)


def gain_gold(draft: Draft, asked: int) -> None:
    given = draft.spend(GOLD, draft.tale.bounds.gold, asked)
    draft.trim(GOLD, GOLD, "budget", asked, given)
    draft.hand(GOLD, given)


def refusal(tale: Tale, wish: Wish) -> Note | None:
    """Why the hero cannot be given this item at all."""
    authored = [each for each in tale.items.values() if each.authored]
    unique = [each for each in authored if not tale.is_ordinary(each.id)]
    if is_label(tale, wish.name):
        return Note(wish.type, wish.name, "label")
    if tale.same(wish.name, authored) or tale.around(wish.name, unique):
        return Note(wish.type, wish.name, "authored")
    if wish.type == "craft" and not wish.uses:
        return Note(wish.type, wish.name, "lacking")
    if not left(tale, "items", tale.bounds.items):
        return Note(wish.type, wish.name, "budget")
    if len(tale.pack) >= MOST_KINDS and not carried(tale, wish.name):
        return Note(wish.type, wish.name, "full")
    return None


def gain_item(draft: Draft, wish: Wish) -> None:
    tale, bounds = draft.tale, draft.tale.bounds
    asked = max(1, wish.amount or 1)
    given = draft.spend("items", bounds.items, asked)
    draft.trim(wish.type, wish.name, "budget", asked, given)
    item = tale.same(wish.name, (tale.items[item] for item in tale.pack))
    if not item:
        best = RARITIES.index(bounds.found)
        if wish.type == "craft":
            parts = (carried(draft.before, name) or "" for name in wish.uses)
            finest = max(RARITIES.index(draft.before.gear(part).rarity) for part in parts)
            best = min(finest + 1, RARITIES.index(bounds.crafted))
        item = id_of(wish.name)
        make(draft, item, wish.name, _gear(draft, wish, best))
    draft.hand(item, given)


def make(draft: Draft, item: str, name: str, gear: Gear) -> None:
    draft.put(
        ITEM + item, written(name=name, rarity=gear.rarity, boosts=gear.boosts, bonus=gear.bonus)
    )


def _gear(draft: Draft, wish: Wish, best: int) -> Gear:
    tale, rarity = draft.tale, wish.rarity.casefold()
    asked = RARITIES.index(rarity) if rarity in RARITIES else 0
    rarity = RARITIES[min(asked, best)]
    label = recognise(tale, wish.boosts)
    boosts = ARMOUR if wish.boosts.casefold() in (ARMOUR, "armor") else label and label.meant
    usable = boosts in (ARMOUR, *tale.campaign.skills)
    bonus = max(0, min(wish.bonus, tale.bounds.ceiling(rarity))) * usable
    for what, wanted, given in (("rarity", asked, min(asked, best)), ("bonus", wish.bonus, bonus)):
        if wanted != given:
            draft.notes.append(Note(what, wish.name, "bound", wanted, given, refused=False))
    return Gear(rarity, boosts if boosts and bonus else "", bonus)
