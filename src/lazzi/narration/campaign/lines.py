"""Authored narration: what the rules applied, in plain words."""

from collections.abc import Sequence

import regex

from lazzi.narration.speech import fill
from lazzi.rules.campaign.deeds import Deed
from lazzi.rules.campaign.dispose import FELL, LAPSE, RESTED
from lazzi.rules.campaign.draft import Note
from lazzi.rules.campaign.land import find_place, first_step
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.verdict import Verdict
from lazzi.world.campaigns import phrases

_OPENS = regex.compile(r"(?<![\w.,!?])['\"](?=\w)|[«“‘]")
_CLOSES = regex.compile(r"(?<=[.,!?。！？])['\"»”’]")


def narrate(
    verdict: Verdict, deeds: Sequence[Deed], notes: Sequence[Note], after: Tale, locale: str
) -> list[str]:
    """In place of a model's narration."""
    lines = phrases(locale)["lines"]
    if verdict.rule == LAPSE:
        return [lines["lapse"]]
    reasons = dict.fromkeys(lines[n.why] for n in notes if n.refused and n.why in lines)
    told = []
    if verdict.roll and not (verdict.roll.passed and reasons):
        told.append(lines["passed" if verdict.roll.passed else "failed"])
    told += [*reasons, *_ways(notes, after, locale), *[lines["rested"]] * (verdict.rule == RESTED)]
    for deed in (deed for deed in deeds if deed.kind != "news"):
        told.append(_line(deed, locale))
        if deed.kind == "travel" and deed.id in after.world.places:
            told.append(after.world.places[deed.id].about.get(locale))
    return [line for line in told if line] or [lines["nothing"]] * (verdict.rule != FELL)


def sequel(verdict: Verdict, deeds: Sequence[Deed], after: Tale, locale: str) -> list[str]:
    """What the model could not know when it wrote, and so is always added."""
    lines = phrases(locale)["lines"]
    if after.ended:
        return [lines["died"]]
    news = (_line(deed, locale) for deed in deeds if deed.kind == "news")
    return [*[lines["fell"]] * (verdict.rule == FELL), *news]


def balanced(sentence: str, said: Sequence[str]) -> str:
    """Without a last quotation mark that nothing opened, which small models often write."""
    whole = " ".join([*said, sentence])
    stray = _CLOSES.search(sentence[-2:]) and len(_CLOSES.findall(whole)) > len(
        _OPENS.findall(whole)
    )
    return sentence[:-1] if stray else sentence


def _ways(notes: Sequence[Note], tale: Tale, locale: str) -> list[str]:
    goals = (find_place(tale, note.name) for note in notes if note.why == "no_road")
    steps = filter(None, (first_step(tale, goal) for goal in goals if goal))
    way = phrases(locale)["lines"]["way"]
    return [fill(way, {"name": tale.places[step].name.get(locale)}) for step in steps][:1]


def _line(deed: Deed, locale: str) -> str:
    key = deed.kind + ("" if not deed.amount else "_up" if deed.amount > 0 else "_down")
    values = {"name": deed.name, "amount": abs(deed.amount)}
    return fill(phrases(locale)["lines"][key], values)
