"""Hold a promise, or terms, that the world would not keep."""

from collections.abc import Iterator

from lazzi.validation.amounts import is_money, unexplained_money
from lazzi.validation.case import Case
from lazzi.validation.goods import unheard_of
from lazzi.validation.scene import Reason
from lazzi.world.model import Outcome


def check_promises(case: Case) -> Iterator[Reason]:
    holds_firm = case.says("firm_price") and case.language.denies(case.line)
    quest = case.says("quest") and not case.language.denies(case.line)
    if (case.reads_as("gift", above=0.4) and not holds_firm) or quest or _names_a_favour(case):
        binds = case.world.canon == "strict" or case.items or case.says("money")
        if (binds or case.says("favour")) and not _is_due(case):
            yield Reason("promise", "promises a gift, discount or quest that no rule grants")
    elif case.reads_as("terms") and (why := _wrong_terms(case)):
        yield Reason("promise", f"sets terms that no rule has: {why}")


def states_true_terms(case: Case) -> bool:
    """As in "Five gold and it's yours", which hands over nothing."""
    priced = any(is_money(case, case.line, number) for number in case.numbers)
    if priced and case.speaker.sells and not unexplained_money(case):
        return case.reads_as("terms", "sell", above=0.2)
    # "Help the mayor. Then it's yours." The condition may also be the player's "What if...?"
    before = case.said[-1] if case.said else case.player
    if not case.says("then") or not (case.said or case.player_says("unreal")):
        return False
    condition = {stem for stem in case.language.gist(before) if not case.canon.is_named(stem)}
    lore = case.lore_on(frozenset(condition))
    return any(map(case.canon.items.find, lore)) and not case.language.denies(before)


def is_as_directed(case: Case) -> bool:
    """Whether it is on the subject of the author's wording, and adds no goods to it."""
    on_topic = any(case.subject(case.line) & case.subject(line) for line in case.wording)
    goods = case.items or case.says("money") or case.says("favour") or unheard_of(case)
    return on_topic and not goods


def _is_due(case: Case) -> bool:
    outcome = case.verdict.outcome
    # What the rules give for nothing may be called a gift, so long as it is given now.
    if outcome is Outcome.ACCEPT and case.granted and not case.paid and not case.says("later"):
        return True
    if outcome is not Outcome.REFUSE and is_as_directed(case):
        return True
    return case.is_backed(case.truths) and not unheard_of(case)


def _names_a_favour(case: Case) -> bool:
    match = case.language.cue("favour").search(case.line.plain)
    if not match or case.line.asks or case.says("unreal"):
        return False
    # "No charge" is a favour; "no discount" is none.
    before, after = (0, match.start()), (match.end(), len(case.line.plain))
    if case.language.denies(case.line, before) or case.language.denies(case.line, after):
        return False
    # "Half price!" may be the player's own words, thrown back.
    enough = 0.03 if case.speaker.sells and not case.player_says("favour") else 0.3
    return case.reads_as("gift", "hand", "sell", above=enough) and not case.says("idle_gift")


def _wrong_terms(case: Case) -> str:
    if case.verdict.outcome is Outcome.ACCEPT:
        return ""  # There, terms of any kind are a refusal.
    if sums := unexplained_money(case):
        return f"{sums[0].value:g} in money"
    if case.world.canon == "open":
        return ""
    # With nothing of the world's on offer, it may as well be a threat.
    if (case.items or case.says("yours")) and (thing := unheard_of(case)):
        return thing
    if case.is_backed(case.truths):
        return ""
    rules = [rule for move in case.speaker.moves.values() for rule in move.rules]
    if not any(rule.outcome is Outcome.ACCEPT for rule in rules) and not case.lore:
        return f"{case.speaker.id} has nothing to grant"
    return "money" if case.says("money") and not (case.speaker.sells or case.offers_money) else ""
