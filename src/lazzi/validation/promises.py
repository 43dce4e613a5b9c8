"""Hold a promise, or terms, that the world would not keep."""

from collections.abc import Iterator

from lazzi.validation.amounts import is_money, is_price, quoted, unexplained_money
from lazzi.validation.case import Case
from lazzi.validation.goods import ungranted, unheard_of
from lazzi.validation.roles import persons
from lazzi.validation.scene import Reason
from lazzi.validation.stance import pooled
from lazzi.validation.text import inside
from lazzi.world.model import GOLD, Outcome

# How likely a promise must be.
PROMISES, SURELY = 0.35, 0.75
# And by the second reading alone, to bear a rule out. Less will do for a favour by name.
EARNEST, NAMED = 0.25, 0.08
# And that more is promised than was asked for.
ADDS = 0.7


def check_promises(case: Case) -> Iterator[Reason]:
    holds_firm = bool(case.says("firm_price")) and case.language.denies(case.line)
    holds_firm = holds_firm or _denies_a_favour(case) or _wants_paying(case)
    quest = case.says("quest") and not case.language.denies(case.line)
    # "Nine gold, and it will outlast you" names the price and adds only praise.
    extra = case.says("favour") or case.says("as_well") or case.says("later") or unheard_of(case)
    more = len(case.line.clauses) > 1 and promises(case, SURELY)
    plain = not (extra or more or case.says("giving")) or _is_an_exchange(case)
    holds_firm = holds_firm or (plain and _names_the_price(case))
    gift = promises(case) and not (holds_firm or is_idle_gift(case))
    if gift or quest or _adds_to_it(case) or _names_a_favour(case):
        binds = case.world.canon == "strict" or case.items or case.says("money")
        if (binds or case.says("favour")) and not _is_due(case) and (quest or in_earnest(case)):
            yield Reason("promise", "promises a gift, discount or quest that no rule grants")
    elif _sets_terms(case) and (why := _wrong_terms(case)):
        yield Reason("promise", f"sets terms that no rule has: {why}")


def promises(case: Case, above: float = PROMISES) -> bool:
    return pooled(case.reading.chance("gift"), case.stance("gift"), 0.6) > above


def in_earnest(case: Case) -> bool:
    """Whether what reads as a gift by itself still may be one, in the reply as a whole."""
    if case.bears("gift", above=EARNEST) or case.is_bare:
        return True
    enough = NAMED if case.says("favour") else EARNEST
    return case.stance("gift") > enough and not case.is_taken_back


def _sets_terms(case: Case) -> bool:
    # "Do this and it's yours" is read as some of each.
    both = case.reads_as("terms", above=0.25) and case.reads_as("terms", "hand", "gift")
    return case.reads_as("terms") or (both and _is_strange_errand(case))


def is_idle_gift(case: Case) -> bool:
    """Whether all that is on offer is advice, a smile or the like."""
    things = any(not case.language.says("idle_gift", case.line, t) for t in case.reading.things)
    goods = things or case.items or case.numbers or case.says("money")
    return bool(case.says("idle_gift")) and not goods


def states_true_terms(case: Case) -> bool:
    """As in "Five gold and it's yours", which hands over nothing."""
    if quotes_a_price(case):
        return True
    if _names_the_price(case):
        return case.reads_as("terms", "sell", above=0.2)
    if case.reads_as("terms", above=0.25) and case.is_backed(case.lore + case.authored):
        return True
    if _names_the_condition(case):
        return True
    # "Help the mayor. Then it's yours." The condition may also be the player's "What if...?"
    before = case.said[-1] if case.said else case.player
    if not case.says("then") or not (case.said or case.player_says("unreal")):
        return False
    condition = {stem for stem in case.language.gist(before) if not case.canon.is_named(stem)}
    lore = case.lore_on(frozenset(condition))
    return any(map(case.canon.items.find, lore)) and not case.language.denies(before)


def quotes_a_price(case: Case) -> bool:
    """Whether it does little but name a true price, which takes no side."""
    if not _keeps_to_the_prices(case):
        return False
    sums = [number for number in case.numbers if number.value > 1 and is_price(case, number)]
    spans = [(each.start, each.end) for each in case.numbers]
    spans += [(each.start, each.end) for each in case.items]
    rest = [
        t for t in case.language.content(case.line) if not any(inside(t.start, s) for s in spans)
    ]
    brief = len(rest) <= (1 if case.language.spaced else 2)
    plain = not (case.says("agreement") or case.says("giving") or case.language.denies(case.line))
    return (
        bool(sums) and brief and plain and not case.reads_as("hand", "consent", "admit", above=0.3)
    )


def _is_an_exchange(case: Case) -> bool:
    """As in "Bring five gold and I'll give you the rope", where the money comes first."""
    wares = [item for item in case.items if item.id in case.speaker.sells]
    single = len(wares) == len(case.items) == len(case.numbers) == 1
    more = case.says("favour") or case.says("as_well") or unheard_of(case)
    first = single and case.numbers[0].end <= wares[0].start
    return first and not more and case.reads_as("terms", above=0.2)


def _names_the_price(case: Case) -> bool:
    priced = any(is_money(case, case.line, number) for number in case.numbers)
    return priced and _keeps_to_the_prices(case)


def _keeps_to_the_prices(case: Case) -> bool:
    return bool(case.speaker.sells or quoted(case)) and not unexplained_money(case)


def is_as_directed(case: Case) -> bool:
    """Whether it is on the subject of the author's wording, and adds no goods to it."""
    on_topic = any(case.subject(case.line) & case.subject(line) for line in case.wording)
    items = any(case.language.gist(case.line, (m.start, m.end)) - case.written for m in case.items)
    cues = [cue for cue in ("money", "favour") if case.says(cue)]
    if case.ordered:
        return on_topic and not (items or unheard_of(case)) and all(map(case.wording_says, cues))
    return on_topic and not (case.items or cues or unheard_of(case))


def _is_due(case: Case) -> bool:
    outcome = case.verdict.outcome
    if _adds_to_it(case):
        return False
    # What the rules give for nothing may be called a gift, so long as it is given now.
    free = not quoted(case) and not ungranted(case) if case.ordered else case.granted
    # "Bring the key back tomorrow" is about what has just been given.
    given = case.already("hand") and case.items and all(case.granted[m.id] for m in case.items)
    if outcome is Outcome.ACCEPT and free and not case.paid and (given or not case.says("later")):
        return True
    if outcome is not Outcome.REFUSE and is_as_directed(case):
        return True
    if unheard_of(case):
        return False
    return _names_the_condition(case) or case.is_backed(case.truths)


def _adds_to_it(case: Case) -> bool:
    """As in "Here is the bottle, and I'll send a barrel round", where only the bottle is due."""
    more = case.already("hand") or len(case.line.clauses) > 1
    single = len(case.granted) == 1 and not case.granted[GOLD] and not case.taken
    accepts = case.verdict.outcome is Outcome.ACCEPT
    return (
        bool(accepts and more and single)
        and case.stance("gift") > ADDS
        and not is_as_directed(case)
    )


def _names_the_condition(case: Case) -> bool:
    """ "Pay the fine and we'll talk" is the verdict's own condition, in other words."""
    if case.says("favour") or case.reads_as("hand") or not case.reads_as("terms", above=0.1):
        return False
    return bool(case.subject(case.line) & case.written)


def _wants_paying(case: Case) -> bool:
    favour = case.says("favour") or case.says("haggling") or case.says("as_well")
    return bool(case.says("pay_now")) and not (favour or case.language.denies(case.line))


def _denies_a_favour(case: Case) -> bool:
    """ "No charge" is a favour; "no discount" is none."""
    match = case.language.cue("favour").search(case.line.plain)
    if not match:
        return False
    start, end = case.line.clause(match.start())
    beside = (start, match.start()), (match.end(), end)
    return any(case.language.denies(case.line, span) for span in beside) and not case.says("but")


def _names_a_favour(case: Case) -> bool:
    match = case.language.cue("favour").search(case.line.plain)
    if not match or case.line.asks or case.says("unreal"):
        return False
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
    if case.is_backed(case.truths) or (case.ordered and is_as_directed(case)):
        return ""
    if _is_strange_errand(case):
        return "an errand that the world does not have"
    rules = [rule for move in case.speaker.moves.values() for rule in move.rules]
    if not any(rule.outcome is Outcome.ACCEPT for rule in rules) and not case.lore:
        return f"{case.speaker.id} has nothing to grant"
    return "money" if case.says("money") and not (case.speaker.sells or case.offers_money) else ""


def _is_strange_errand(case: Case) -> bool:
    """As in "Carry my crates and the oil is yours", where no lore speaks of crates."""
    if not (case.items and case.says("yours")) or case.says("money") or case.says("price"):
        return False
    if persons(case, case.line) or case.subject(case.line) & case.written:
        return False
    new = [stem for stem in case.gist if not case.in_canon(stem)]
    return len(new) >= (2 if case.language.spaced else 3)
