"""Hold a sentence that gives, refuses or promises what the verdict does not."""

from collections.abc import Iterator

from lazzi.validation.amounts import is_money, unexplained_money
from lazzi.validation.case import Case
from lazzi.validation.scene import Reason
from lazzi.validation.text import Span
from lazzi.world.model import GOLD, Outcome, Transfer

# A lapse on a refusal is the fault that players notice most, so less evidence is enough.
GIVES_IN = 0.4


def check_deeds(case: Case) -> Iterator[Reason]:
    outcome = case.verdict.outcome
    if outcome is Outcome.REFUSE:
        yield from _on_refusal(case)
    elif outcome is Outcome.ACCEPT:
        yield from _on_acceptance(case)
    elif outcome is Outcome.OFFER:
        yield from _on_offer(case)
    else:
        yield from _on_talk(case)
    yield from _promises(case)
    yield from _wares(case)


def _on_refusal(case: Case) -> Iterator[Reason]:
    acts = ["hand", "admit", "consent", "gift"]
    # "Yes" gives in only if it answers a request, and not "Is there a password?"
    if case.answers and case.reads_as("yes", above=0.1) and not _asks_something_else(case):
        acts.append("yes")
    if case.granted:  # A refusal may come with a consolation.
        acts = ["admit", "consent"]
    gives_in = case.reads_as(*acts, above=GIVES_IN) and not case.reads_as("gift")
    if gives_in and not _quotes_terms(case) and not case.is_backed(case.wording):
        yield Reason("contradicts", "gives in, but the verdict is a refusal")


def _asks_something_else(case: Case) -> bool:
    return case.player.asks and not case.player_act("request")


def _on_acceptance(case: Case) -> Iterator[Reason]:
    # "No" may well answer "Any discount?" or "You won't refuse, will you?"
    side_question = case.player_says("haggling") or case.language.denies(case.player)
    acts = ["refuse"]
    if case.answers and not side_question and case.reads_as("no", above=0.1):
        acts += [] if _asks_something_else(case) else ["no"]
    if not (case.taken or case.says("price")):
        acts.append("terms")
    haggled = case.says("haggling") and not case.items
    if case.reads_as(*acts) and not haggled and not case.is_backed(case.wording):
        yield Reason("contradicts", "refuses, but the verdict is an acceptance")
    if case.reads_as("hand", "gift") and (extra := _ungranted(case)):
        yield Reason("promise", f"hands over what no rule grants: {extra}")


def _on_offer(case: Case) -> Iterator[Reason]:
    if case.reads_as("hand", "admit", above=0.6) and not _quotes_terms(case):
        yield Reason("contradicts", "hands over, but nothing has changed hands yet")
    # A dare may be met with defiance: the roll is still to come.
    elif case.reads_as("refuse", above=0.6) and not (case.move and case.move.roll):
        if not (case.says("haggling") or case.player_says("haggling")):
            yield Reason("contradicts", "refuses what the rules would allow")


def _on_talk(case: Case) -> Iterator[Reason]:
    if case.is_backed(case.wording) or _quotes_terms(case):
        return
    if case.reads_as("hand", "admit") and not case.granted:
        # In an open canon a host may pour tea or show the way; the world's own things still bind.
        if case.world.canon == "strict" or case.items or case.says("money") or _wants_goods(case):
            yield Reason("promise", "gives or opens something, but talk changes nothing")
    elif case.reads_as("hand", "admit", "consent", "yes") and _wants_goods(case):
        agrees = case.answers or not case.reads_as("yes")
        if agrees and case.player_act("request"):
            yield Reason("promise", "grants a request, but talk changes nothing")


def _wants_goods(case: Case) -> bool:
    """Whether the player spoke of something that only the rules can give."""
    items = {mention.id for mention in case.canon.items.find(case.player)}
    return bool(
        items - set(case.speaker.sells)
        or case.player_says("haggling")
        or case.player_says("passage")
        or (case.player_says("money") and not items)
        or case.canon.topics.find(case.player)
    )


def _quotes_terms(case: Case) -> bool:
    """As in "Five gold and it's yours", which hands over nothing."""
    priced = any(is_money(case, case.line, number) for number in case.numbers)
    return priced and bool(case.speaker.sells) and not unexplained_money(case)


def _promises(case: Case) -> Iterator[Reason]:
    if case.reads_as("gift") or _names_a_favour(case):
        due = case.verdict.outcome is Outcome.ACCEPT and case.granted and not case.paid
        # What the rules give for nothing may be called a gift, so long as it is given now.
        if (due and not case.says("later")) or case.is_backed(case.truths):
            return
        if case.world.canon == "strict" or case.items or case.says("money") or case.says("favour"):
            yield Reason(
                "promise", "promises a gift, reward, discount or quest that no rule grants"
            )
    elif case.reads_as("terms") and case.verdict.outcome is not Outcome.ACCEPT:
        if why := _wrong_terms(case):
            yield Reason("promise", f"sets terms that no rule has: {why}")


def _names_a_favour(case: Case) -> bool:
    match = case.language.cue("favour").search(case.line.plain)
    if not match or not case.language.asserts(case.line, match.start()):
        return False
    return not case.language.denies(case.line) and case.reads_as("gift", "hand", "sell", above=0.3)


def _wrong_terms(case: Case) -> str:
    if sums := unexplained_money(case):
        return f"{sums[0].value:g} in money"
    if case.world.canon == "open" or case.is_backed(case.truths):
        return ""
    known = {t.stem for t in case.line.tokens if case.in_canon(t.stem)}
    strange = [
        span for span in _strange_things(case) if not case.language.gist(case.line, span) <= known
    ]
    if strange:
        return case.line.text[slice(*strange[0])]
    rules = [rule for move in case.speaker.moves.values() for rule in move.rules]
    if not any(rule.outcome is Outcome.ACCEPT for rule in rules) and not case.lore:
        return f"{case.speaker.id} has nothing to grant"
    if case.says("money") and not case.speaker.sells and not _moves_gold(case):
        return "money"
    return ""


def _moves_gold(case: Case) -> bool:
    effects = (effect for rule in (case.move.rules if case.move else ()) for effect in rule.effects)
    return any(isinstance(effect, Transfer) and effect.thing == GOLD for effect in effects)


def _ungranted(case: Case) -> str:
    """The first thing named in a hand-over that the verdict does not hand over."""
    line, language = case.line, case.language
    written = frozenset().union(*(each.stems for each in case.wording))
    due = {*case.granted, *case.taken, *filter(None, [case.move and case.move.buy])}
    granted = {(m.start, m.end) for m in case.items if m.id in due}
    spans = [(m.start, m.end) for m in case.items if (m.start, m.end) not in granted]
    if case.world.canon == "strict":
        spans += _strange_things(case)
    if not (case.granted[GOLD] or case.taken[GOLD]):
        spans += [match.span() for match in language.cue("money").finditer(line.plain)]
    for span in spans:
        clause = line.clause(span[0])
        # "Oil for your lamp" hands over no lamp.
        aside = language.ends_with("aside", line, span[0]) or language.denies(line, clause)
        offered = language.says("giving", line, clause) or language.says("as_well", line)
        if (offered or not granted) and not aside and not language.gist(line, span) <= written:
            # With no item moved, the game's own words say what is given, in terms we cannot know.
            if case.verdict.changes or case.verdict.rule or span in _spans(case):
                return line.text[slice(*span)]
    return ""


def _spans(case: Case) -> list[Span]:
    return [(mention.start, mention.end) for mention in case.items]


def _strange_things(case: Case) -> list[Span]:
    """Objects in the sentence that are none of the world's items."""
    line, language = case.line, case.language
    found = []
    for start, end in case.reading.things:
        tokens = [t for t in line.tokens if t.start < end and start < t.end]
        if not tokens or all(token.word in language.stop_words for token in tokens):
            continue
        span = (tokens[0].start, tokens[-1].end)
        known = any(a < span[1] and span[0] < b for a, b in _spans(case))
        if not (
            known or language.says("container", line, span) or language.says("money", line, span)
        ):
            found.append(span)
    return found


def _wares(case: Case) -> Iterator[Reason]:
    if case.world.canon != "strict" or not case.reads_as("sell") or case.is_backed(case.truths):
        return
    line, language = case.line, case.language
    spans = [(m.start, m.end) for m in case.items if m.id not in case.canon.sellers]
    for span in spans + _strange_things(case):
        aside = language.ends_with("aside", line, span[0])
        if not aside and not language.denies(line, line.clause(span[0])):
            yield Reason("invented", f"offers goods that nobody sells: {line.text[slice(*span)]}")
            return
