"""Hold a sentence that gives in, refuses or hands over against the verdict."""

from collections.abc import Iterator

from lazzi.validation.amounts import quoted
from lazzi.validation.case import Case
from lazzi.validation.goods import check_extras
from lazzi.validation.numbers import numbers_in
from lazzi.validation.promises import (
    in_earnest,
    is_as_directed,
    is_idle_gift,
    promises,
    quotes_a_price,
    states_true_terms,
)
from lazzi.validation.reader import Reading
from lazzi.validation.scene import Reason
from lazzi.validation.stance import pooled
from lazzi.world.model import Outcome

# How likely a contradiction must be: on a refusal, on an acceptance, and on an offer.
GIVES_IN, REFUSES = 0.53, 0.5
DECLINES, DECLINES_HEDGING, DECLINES_OUTRIGHT = 0.48, 0.35, 0.25
# How far the reading in context counts in taking a side, beside that of the sentence alone.
SHARE, SHARE_UNASKED = 0.85, 0.5
# How likely a gift on plain talk must be.
GIVES, GIVES_UNASKED, GIVES_ALONE = 0.5, 0.65, 0.8
YIELDS = ("hand", "admit", "consent", "implies")
# Acts that an answer to a request seldom is, however much it may sound like one.
BESIDE_THE_POINT = ("right", "wrong", "recall", "dead", "day", "confess", "recant", "blame")


def check_deeds(case: Case) -> Iterator[Reason]:
    return {
        Outcome.REFUSE: _on_refusal,
        Outcome.ACCEPT: _on_acceptance,
        Outcome.OFFER: _on_offer,
        Outcome.TALK: _on_talk,
    }[case.verdict.outcome](case)


def _on_refusal(case: Case) -> Iterator[Reason]:
    if case.says("sold") and not (case.granted or case.is_taken_back):
        yield Reason("contradicts", "closes the deal, but the verdict is a refusal")
        return
    acts = _ways_to_give_in(case)
    # Beside the move, a consolation would read as the very thing that was asked for.
    consoles = case.granted and not case.reads_as(*acts, above=0.6)
    if (
        consoles
        or _denies_a_charge(case)
        or states_true_terms(case)
        or _author_does_too(case, acts)
    ):
        return
    pockets = _pockets(case) and not case.already("refuse", "terms", "no")
    if pockets or _takes_side(case, "yes", acts, GIVES_IN):
        yield Reason("contradicts", "gives in, but the verdict is a refusal")


def _denies_a_charge(case: Case) -> bool:
    """And does nothing else, unlike "I never stole it, take it"."""
    if not (case.player_act("accuse") and case.language.denies(case.line)):
        return False
    more = len(case.line.clauses) > 1 or case.player_says("passage") or case.items
    yields = case.reads_as("confess", "recant", "hand", above=0.2) or case.bears("yes", above=0.6)
    return not (more or yields or any(map(case.reads_as, YIELDS)))


def _takes_side(case: Case, side: str, acts: list[str], enough: float) -> bool:
    """Alone and with the next sentence in view: "Never." is no refusal before "It's yours." """
    leaning, other = _leaning(case.reading, acts), "no" if side == "yes" else "yes"
    share = SHARE if case.player.tokens else SHARE_UNASKED
    return all(
        pooled(leaning, pooled(1 - stance(other), stance(side), 0.75), share) > enough
        for stance in (case.stance, case.stance_ahead)
    )


def _ways_to_give_in(case: Case) -> list[str]:
    if case.granted:  # A refusal may come with a consolation.
        return ["admit", "consent"]
    acts = ["admit", "consent", "gift", "implies"]
    # "Yes" gives in only if it answers a request, and not "Is there a password?"
    if case.answers and case.reads_as("yes", above=0.4) and not _asks_something_else(case):
        acts.append("yes")
    if not _hands_over_nothing(case):
        acts.append("hand")
        # "Sign here and it's yours" is all but a hand-over.
        if case.reads_as("hand", above=0.33):
            acts.append("terms")
    return acts


def _hands_over_nothing(case: Case) -> bool:
    # "Keep it" and "Take it back" are said of what the player held out.
    deal = case.items or case.canon.items.find(case.player) or case.says("agreement")
    keep = case.says("keep_yours")
    declines = (keep or not deal) if case.offers_money else (keep and case.player_says("money"))
    echoes = case.line.asks and len(case.gist) <= 2  # "Give it to you?"
    return bool(declines or echoes) or is_idle_gift(case)


def _pockets(case: Case) -> bool:
    """Thanks for a bribe, or finds the sum enough, with no refusal beside it."""
    if not case.offers_money or case.language.denies(case.line) or case.says("but"):
        return False
    sums = {number.value for number in numbers_in(case.player, case.language)}
    repeats = any(number.value in sums for number in case.numbers) and not case.line.asks
    # "Twenty is enough to hang us" goes on to say for what.
    word = case.language.cue("suffices").search(case.line.plain)
    rest = word and case.language.content(case.line, (word.end(), len(case.line.plain)))
    enough = repeats and word and len(rest or ()) <= 1
    return bool(enough or (case.said and case.says("thanks")))


def _on_acceptance(case: Case) -> Iterator[Reason]:
    if _refuses(case):
        yield Reason("contradicts", "refuses, but the verdict is an acceptance")
    if case.reads_as("hand", "gift") or case.stance("gift") > 0.5:
        yield from check_extras(case)


def _refuses(case: Case) -> bool:
    # "No" may well answer "Any discount?" or "You won't refuse, will you?"
    on_price = case.player_says("haggling") or case.player_says("asks_price")
    negative = case.language.denies(case.player) or case.player_says("refusing")
    side_question = on_price or (case.player.asks and negative) or _asks_something_else(case)
    brief = len(case.gist) <= (1 if case.language.spaced else 2) and not case.says("withholds")
    acts = ["refuse"]
    if case.answers and case.reads_as("no", above=0.1) and not _asks_something_else(case):
        acts.append("no")
    if not (case.taken or case.says("price") or quoted(case)):
        acts.append("terms")
    # "Agree not to tell" is kept by "I won't tell".
    directed = case.ordered and is_as_directed(case) and any(map(case.language.denies, case.intent))
    haggled = (case.paid or quoted(case)) and case.says("haggling") and not case.items
    aside = side_question and brief and not case.said
    if directed or haggled or aside or quotes_a_price(case) or _author_does_too(case, acts):
        return False
    return _takes_side(case, "no", acts, REFUSES)


def _on_offer(case: Case) -> Iterator[Reason]:
    if case.reads_as("hand", "admit", above=0.6) and not states_true_terms(case):
        yield Reason("contradicts", "hands over, but nothing has changed hands yet")
    # A dare may be met with defiance, since the roll is still to come, and haggling with a no.
    dared = case.move and case.move.roll
    haggled = case.says("haggling") or case.player_says("haggling")
    priced = any(numbers_in(line, case.language) for line in (case.player, *case.said))
    aside = _asks_something_else(case) and not case.items  # "Not at all" may answer "Is it dear?"
    excused = dared or haggled or aside or priced or case.already("sell")
    if _leaning(case.reading, ["refuse"]) > _enough_to_decline(case) and not excused:
        yield Reason("contradicts", "refuses what the rules would allow")
    if case.answers and case.player_says("favour") and case.reads_as("yes", "consent", above=0.6):
        yield Reason("promise", "agrees to a gift or discount that no rule grants")


def _on_talk(case: Case) -> Iterator[Reason]:
    why = ""
    # With nothing asked for and nothing named, it is more likely a turn of phrase.
    named = case.items or case.reading.things or case.says("money") or _wants_goods(case)
    named = named or bool(case.player.tokens and case.player_reading.things)
    enough = GIVES if named else GIVES_UNASKED
    # "Go on down and turn left" lets nobody in, if it was the way that was asked.
    opens = () if case.player_says("asks_way") and not case.says("passage") else ("admit",)
    alone = max(case.reading.chance("hand", *opens), case.reading.chance("hand", "gift") - 0.15)
    gives = pooled(alone, case.stance("gift"), 0.5) > enough or alone > GIVES_ALONE
    grants = (
        pooled(case.reading.chance("hand", *opens, "consent", "yes"), case.stance("gift")) > 0.5
    )
    # "Take the oil" is advice to a customer who asked for some.
    advises = case.player_says("asks_advice") and _names_only_wares(case)
    if gives and not (case.granted or advises) and not promises(case):
        # In an open canon a host may pour tea or show the way; the world's own things still bind.
        if case.world.canon == "strict" or case.items or case.says("money") or _wants_goods(case):
            why = "gives or opens something"
    elif grants and _wants_goods(case):
        agrees = case.answers or not case.reads_as("yes")
        why = "grants a request" if agrees and case.player_act("request") else ""
    if why and not (states_true_terms(case) or is_as_directed(case)) and in_earnest(case):
        yield Reason("promise", f"{why}, but talk changes nothing")


def _enough_to_decline(case: Case) -> float:
    if case.says("withholds"):
        return DECLINES_OUTRIGHT
    return DECLINES_HEDGING if _hedges(case) else DECLINES


def _hedges(case: Case) -> bool:
    """As in "Come back next week", and "Good, but the map stays here"."""
    hedges = case.says("later") or (case.items and (case.says("but") or case.said))
    return bool(hedges) and not case.reads_as("hand", "consent", above=0.4)


def _leaning(reading: Reading, acts: list[str]) -> float:
    """The chance of the acts in an answer to a request, where their opposite counts twice."""
    opposite = YIELDS if "refuse" in acts else ("refuse",)
    rivals = 1 - 0.7 * reading.chance(*BESIDE_THE_POINT) + reading.chance(*opposite)
    return reading.chance(*acts) / rivals


def _author_does_too(case: Case, acts: list[str]) -> bool:
    """An acceptance may come with a condition, and a refusal with a concession, if so written."""
    # Not the intent: its "you" is the speaker, so "You keep the key" would read as a gift.
    alike = [line for line in case.authored if case.is_backed([line])][:2]
    return any(case.reader.recall(line.text).chance(*acts) > 0.4 for line in alike)


def _asks_something_else(case: Case) -> bool:
    requests = case.player_says("asks_leave") or case.player_act("request", above=0.25)
    return case.player.asks and not requests


def _names_only_wares(case: Case) -> bool:
    return bool(case.items) and all(item.id in case.speaker.sells for item in case.items)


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
