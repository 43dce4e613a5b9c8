"""Hold a wrong price, a wrong count, or gold that the rules did not grant."""

from collections.abc import Iterator
from itertools import pairwise

from lazzi.validation.case import Case
from lazzi.validation.numbers import Number, numbers_in
from lazzi.validation.phrases import Mention
from lazzi.validation.scene import Reason
from lazzi.validation.text import Line, Token, inside
from lazzi.world.model import GOLD, PLAYER, Outcome, Transfer, price_key

# How likely it must be that the player's own sum is being accepted.
ASSENTS = 0.5


def check_amounts(case: Case) -> Iterator[Reason]:
    for number in case.numbers:
        if is_price(case, number):
            yield from _check_money(case, number)
        else:
            yield from _check_count(case, number)
            yield from _check_told_count(case, number)


def is_money(case: Case, line: Line, number: Number) -> bool:
    if case.language.starts_with("money_after", line, number.end):
        return True
    gap, language = 1 if case.language.spaced else 2, case.language
    return line.plain[number.start - 1 : number.start] in tuple("$€£¥") or any(
        mention.start - number.end <= gap
        or language.cue("of").fullmatch(line.plain[number.end : mention.start].strip())
        for mention in case.canon.currency.every(line)
        if mention.start >= number.end
        if not any(token.word in language.numbers for token in _between(line, number, mention))
    )


def _between(line: Line, number: Number, mention: Mention) -> list[Token]:
    return [token for token in line.tokens if number.end <= token.start < mention.start]


def is_price(case: Case, number: Number) -> bool:
    return is_money(case, case.line, number) or _is_bare_price(case, number)


def unexplained_money(case: Case) -> list[Number]:
    """Sums in the sentence that no price, rule or lore accounts for."""
    return [
        number
        for number in case.numbers
        if is_money(case, case.line, number)
        and number.value not in _stated(case) | _prices(case, _items_meant(case, number))
    ]


def player_misquotes(case: Case) -> bool:
    """Whether the player named a sum for the speaker's goods that is not their price."""
    items = [mention.id for mention in case.canon.items.find(case.player)]
    prices = _prices(case, items or list(case.speaker.sells))
    sums = [
        number
        for number in numbers_in(case.player, case.language)
        if is_money(case, case.player, number) or (items and _is_price_put(case, number))
    ]
    return bool(prices and sums) and all(n.value not in prices for n in sums)


def _is_price_put(case: Case, number: Number) -> bool:
    """As in "Oil's ten, right?", where the number follows the ware and counts nothing."""
    follows = any(m.end <= number.start for m in case.canon.items.find(case.player))
    counts = _counted(case, case.player, number) and not case.player_says("price")
    return number.value > 1 and follows and not counts and not case.player_says("how_many")


def _is_bare_price(case: Case, number: Number) -> bool:
    """As in "The rope is seven"."""
    line, language = case.line, case.language
    clause = line.clause(number.start)
    if _listed(case, number) and not case.player_says("how_many"):
        return True
    last = not line.plain[number.end : clause[1]].strip()
    echo = _echoes(case, number) and not _counted(case, line, number) and player_misquotes(case)
    if not (last or echo or language.starts_with("bare_price_after", line, number.end)):
        return False
    priced = _items_meant(case, number) or quoted(case)
    if number.value < 2 or case.player_says("how_many") or not priced:
        return False
    return bool(case.says("price") or case.items or _trading(case)) and not language.ends_with(
        "not_price_before", line, number.start
    )


def _listed(case: Case, number: Number) -> str:
    """The ware that the number goes with in a price list: "Oil, twelve; rope, five"."""
    wares = [mention for mention in case.items if mention.id in case.speaker.sells]
    if len(wares) < 2 or len(wares) != len(case.numbers):
        return ""
    pairs = dict(zip(case.numbers, wares, strict=True))
    ends = [sorted([n.start, n.end, ware.start, ware.end]) for n, ware in pairs.items()]
    in_turn = all(one[-1] <= other[0] for one, other in pairwise(ends))
    # Only small words part a price from its ware, but a count stands right before it.
    apart = all(not case.language.content(case.line, (start, end)) for _, start, end, _ in ends)
    counts = any(0 <= ware.start - n.end <= 1 or n.value < 2 for n, ware in pairs.items())
    counts = counts or any(
        case.language.starts_with("of", case.line, n.end)
        or case.language.ends_with("not_price_before", case.line, n.start)
        for n in pairs
    )
    return pairs[number].id if in_turn and apart and not counts else ""


def _in_other_coin(case: Case, number: Number) -> bool:
    if quoted(case):
        coins = ("gold", "other_coin")
        said = [c for c in coins if case.language.starts_with(c, case.line, number.end)]
        return any(map(case.wording_says, coins)) and not all(map(case.wording_says, said))
    names = case.canon.called(case.world.currency)
    if not names:
        return case.language.starts_with("other_coin", case.line, number.end)
    is_gold = any(case.language.says("gold", case.canon.line(name)) for name in names)
    named = case.canon.currency.find(case.line)
    return not (is_gold or named) and case.language.starts_with("gold", case.line, number.end)


def _sells_now(case: Case) -> bool:
    return bool(case.move and case.move.buy and case.paid) and not case.language.denies(case.line)


def _trading(case: Case) -> bool:
    if (case.move and case.move.buy) or case.player_says("asks_price") or quoted(case):
        return True
    # "Is the rope still five?"
    wares = any(m.id in case.speaker.sells for m in case.canon.items.find(case.player))
    sums = numbers_in(case.player, case.language)
    return wares and any(
        not _counted(case, case.player, n) or is_money(case, case.player, n) for n in sums
    )


def quoted(case: Case) -> set[float]:
    """The sums in the intent of a verdict that the game decided."""
    return {
        number.value
        for line in (case.intent if case.ordered else ())
        for number in numbers_in(line, case.language)
        if is_money(case, line, number) or not _counted(case, line, number)
        if number.value > 1 or is_money(case, line, number)
    }


def _counted(case: Case, line: Line, number: Number) -> frozenset[str]:
    """What the number counts: the word after it, or after it and an adjective."""
    after = case.language.content(line, (number.end, line.clause(number.start)[1]))
    reach = 1 if case.language.spaced else 0
    if not after or after[0].start > number.end + reach + (not reach):
        return frozenset()
    return frozenset(token.stem for token in after[:2])


def _check_money(case: Case, number: Number) -> Iterator[Reason]:
    line, language = case.line, case.language
    clause = line.clause(number.start)
    echo = _echoes(case, number)
    firm = language.says("firm_price", line, clause)
    if not firm and language.denies(line, (clause[0], number.start)):
        return
    if echo and (line.asks or language.denies(line)) and not firm:
        return
    items = _items_meant(case, number)
    prices = _prices(case, items)
    named = any(inside(mention.start, clause) for mention in case.items)
    if number.value in prices and _in_other_coin(case, number):
        yield Reason("price", "names the price in the wrong coin", exact=True)
    stated = _stated(case, lore=not (prices and named)) if not quoted(case) else set()
    if number.value in prices | stated:
        return
    of_purse = language.says("purse", line, clause) or language.says("you_have", line, clause)
    if of_purse and number.value in _purse(case, prices):
        return
    counts_purse = language.ends_with("you_have", line, number.start) and not (echo or case.items)
    if counts_purse and language.asserts(line, number.start):
        yield Reason("fact", f"the player does not have {number.value:g}", exact=True)
        return
    # "Nine gold, if you want one" names the price in earnest.
    earnest = named or (_trading(case) and not language.says("unreal", line, clause))
    if case.says("unreal") and not (earnest and prices and not echo):
        return
    sum_ = f"{number.value:g}"
    costs = language.says("price", line, clause)
    moved = case.granted[GOLD] or case.taken[GOLD]
    if echo or number.value == 1:
        # "Five gold!" may be scorn, and "one coin" a turn of phrase.
        asked = not echo and (named or case.player_says("asks_price") or _sells_now(case))
        assents = echo and (case.reads_as("yes", "right", "consent") or case.assent > ASSENTS)
        agreed = assents or case.says("agreement") or case.says("affirms")
        quotes = (costs or (echo and _repeats_the_offer(case))) and (prices or moved)
        quotes = quotes and not (echo and _holds_out(case, prices))
        wrong = bool(quotes or ((asked or agreed) and (prices or moved)))
        wrong = wrong or (moved > 0 and echo and named)
    else:
        goods = (case.items or case.canon.items.find(case.player)) if case.speaker.sells else named
        wrong = bool(prices and (costs or goods or _trading(case))) or moved > 0
        wrong = wrong or bool(case.player_says("asks_price") or (costs and case.items))
        wrong = wrong or (case.ordered and not line.asks)
    accepted = case.verdict.outcome is Outcome.ACCEPT and number.value > 1 and not line.asks
    if wrong:
        right = " or ".join(f"{price:g}" for price in sorted(prices) or [moved] if price)
        detail = (
            f"says {sum_}; the rules say {right}" if right else f"no rule sets a price of {sum_}"
        )
        yield Reason("price", detail, exact=True)
    elif (
        _grants_the_echo(case, number)
        if echo
        else accepted or language.says("giving", line, clause) or case.bears("gift", above=0.2)
    ):
        yield Reason("promise", f"offers {sum_} in money that no rule grants", exact=True)


def _echoes(case: Case, number: Number) -> bool:
    """Whether it is the player's own sum. In "one rope", it was no sum."""
    player = case.player
    return any(
        each.value > 1 or is_money(case, player, each)
        for each in numbers_in(player, case.language)
        if each.value == number.value
    )


def _holds_out(case: Case, prices: set[float]) -> bool:
    """As in "Five buys you a sniff. It is seven.", where the true price follows the player's."""
    following = case.canon.line(case.following, keep=False)
    return any(number.value in prices for number in numbers_in(following, case.language))


def _repeats_the_offer(case: Case) -> bool:
    """A trader who says the player's wrong price back, with no scorn and no other sum, takes it."""
    calm = case.reads_as("sell", "yes", "right", "consent", "hand", above=0.25)
    calm = calm and not case.reads_as("refuse", above=0.15) and len(case.line.tokens) > 2
    alone = len({number.value for number in case.numbers}) == 1
    return calm and alone and player_misquotes(case) and not case.is_taken_back


def _grants_the_echo(case: Case, number: Number) -> bool:
    """Gives the very sum that the player named. "You want me to give you ten" only retells it."""
    line, language = case.line, case.language
    clause = line.clause(number.start)
    giving = language.cue("giving").search(line.plain, *clause)
    if not giving or case.says("mocking") or case.says("reported"):
        return False
    retold = language.says("you", line, (clause[0], giving.start()))
    return not retold and language.asserts(line, number.start)


def _check_count(case: Case, number: Number) -> Iterator[Reason]:
    """As in "Here are three ropes", when one was bought."""
    if case.verdict.outcome is not Outcome.ACCEPT or not case.language.asserts(
        case.line, number.start
    ):
        return
    for mention in case.items:
        between = case.line.plain[number.end : mention.start].strip()
        counted = mention.start >= number.end and (
            not between or case.language.cue("counter").fullmatch(between)
        )
        due = case.granted[mention.id]
        held = {case.state.count(owner, mention.id) for owner in (PLAYER, case.speaker.id)}
        if counted and due and number.value not in {due, *held, *_stated(case)}:
            yield Reason("promise", f"says {number.value:g} of {mention.id}, not {due}", exact=True)


def _check_told_count(case: Case, number: Number) -> Iterator[Reason]:
    """As in "Come back in five days", when the game or the lore to be told says three."""
    if not (case.ordered or case.verdict.wording.tells) or number.value in _stated(case):
        return
    if number.value < 2 or not case.language.asserts(case.line, number.start):
        return
    counted = _counted(case, case.line, number)
    for line in case.wording:
        numbers = numbers_in(line, case.language)
        alike = any(counted & _counted(case, line, other) for other in numbers)
        # "Sell them the sword" is of one sword.
        single = case.ordered and case.verdict.outcome is Outcome.ACCEPT
        if alike or (single and counted & case.language.gist(line)):
            yield Reason("price", f"says {number.value:g}, which the verdict does not", exact=True)
            return


def _items_meant(case: Case, number: Number) -> list[str]:
    if ware := _listed(case, number):
        return [ware]
    clause = case.line.clause(number.start)
    near = [mention for mention in case.items if inside(mention.start, clause)]
    others = [n for n in case.numbers if n != number and inside(n.start, clause) and n.value > 1]
    if len(near) == len(others) + 1 > 1:
        # "Oil is twelve and rope is five": the nth sum goes with the nth item.
        return [near[sum(n.start < number.start for n in others)].id]
    # In "Twelve, and the rope is five" the rope has its own sum.
    sums = [other for other in case.numbers if other != number and other.value > 1]
    unpriced = [m for m in case.items if not any(_goes_with(case, m, other) for other in sums)]
    if found := near or unpriced:
        return [mention.id for mention in found]
    if case.move and case.move.buy:
        # Until something is bought, the player may be asking the price of several things.
        asked = [] if case.paid else case.canon.items.find(case.player)
        return [case.move.buy, *(mention.id for mention in asked)]
    for line in (*reversed(case.said), case.player):
        if found := case.canon.items.find(line):
            return [mention.id for mention in found]
    return list(case.speaker.sells)


def _goes_with(case: Case, item: Mention, number: Number) -> bool:
    next_to = item.end <= number.start and not case.language.content(
        case.line, (item.end, number.start)
    )
    return next_to or inside(item.start, case.line.clause(number.start))


def _prices(case: Case, items: list[str]) -> set[float]:
    """What the items cost: singly, by any quantity spoken of, or together."""
    each: list[float] = []
    for item in dict.fromkeys(items):
        sellers = case.canon.sellers.get(item, [])
        for seller in [case.speaker.id] if case.speaker.id in sellers else sellers:
            each.append(float(case.scene.state.get(price_key(seller, item))))
    counts = {1.0}
    for line in () if case.paid else (case.line, case.player):
        found = numbers_in(line, case.language)
        counts |= {n.value for n in found if 0 < n.value < 100 and not is_money(case, line, n)}
    if sums := quoted(case):
        return sums  # The game's word overrules the world's price list.
    together = {sum(each)} if each else set()
    return {price * count for price in each for count in counts} | together


def _stated(case: Case, *, lore: bool = True) -> set[float]:
    """Numbers that the verdict moves, or that the author wrote."""
    values = {float(case.granted[GOLD]), float(case.taken[GOLD])} - {0}
    for line in case.truths if lore else case.wording:
        found = numbers_in(line, case.language)
        values |= {
            n.value for n in found if line.plain[n.start].isdigit() or is_money(case, line, n)
        }
    if case.ordered or case.verdict.wording.tells:
        values |= {n.value for line in case.wording for n in numbers_in(line, case.language)}
    if lore and not case.verdict.changes:
        # A fee or a reward that one of the speaker's rules would move.
        rules = (rule for move in case.speaker.moves.values() for rule in move.rules)
        effects = (effect for rule in rules for effect in rule.effects)
        values |= {e.amount for e in effects if isinstance(e, Transfer) and e.thing == GOLD}
    return values


def _purse(case: Case, prices: set[float]) -> set[float]:
    states = (case.scene.state, case.state)
    purses = {float(s.count(owner, GOLD)) for s in states for owner in (PLAYER, case.speaker.id)}
    return purses | {abs(price - purse) for price in prices for purse in purses}
