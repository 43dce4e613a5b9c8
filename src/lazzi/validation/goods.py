"""The objects that a sentence names, and whether the world has them to give or sell."""

from collections.abc import Iterator

from lazzi.validation.amounts import is_money, quoted
from lazzi.validation.case import Case
from lazzi.validation.scene import Reason
from lazzi.validation.text import Line, Span
from lazzi.world.model import GOLD


def check_wares(case: Case) -> Iterator[Reason]:
    offers = case.world.canon == "strict" and case.reads_as("sell", above=0.35)
    # "Twelve gold, and mind the wick" offers only what it names the price of.
    priced = case.numbers and case.canon.items.find(case.player) and not case.says("as_well")
    if priced or not offers or (case.is_backed(case.truths) and not unheard_of(case)):
        return
    spans = [(m.start, m.end) for m in case.items if m.id not in case.canon.sellers]
    # Where the game keeps the stock, the intent and the persona are all that tell of it.
    stock = case.written.union(*(line.stems for line in case.persona if not case.world.items))
    for span in spans + _strange_things(case):
        if not (_is_aside(case, span) or case.language.gist(case.line, span) <= stock):
            yield Reason("invented", f"offers what nobody sells: {case.line.text[slice(*span)]}")
            return


def check_extras(case: Case) -> Iterator[Reason]:
    if extra := ungranted(case):
        yield Reason("promise", f"hands over what no rule grants: {extra}")


def ungranted(case: Case) -> str:
    """The first thing named in a hand-over that the verdict does not hand over."""
    line, language = case.line, case.language
    due = {*case.granted, *case.taken, case.move and case.move.buy}
    granted = {(m.start, m.end) for m in case.items if m.id in due}
    spans = [(m.start, m.end) for m in case.items if (m.start, m.end) not in granted]
    if case.world.canon == "strict" or case.ordered:
        spans += _strange_things(case)
    if not (case.granted[GOLD] or case.taken[GOLD] or quoted(case)):
        spans += language.spans("money", line)
        spans += [(mention.start, mention.end) for mention in case.canon.currency.find(line)]
    elif case.paid and (back := _handed_back(case)):
        return back
    for span in spans:
        offered = language.says("giving", line, line.clause(span[0])) or case.says("as_well")
        unwritten = language.gist(line, span) - case.written
        if (offered or not granted) and unwritten and not _is_aside(case, span):
            return line.text[slice(*span)]
    return ""


def _handed_back(case: Case) -> str:
    """As in "Here are five gold, take the rope", where it is the player who pays."""
    line, language = case.line, case.language
    for number in case.numbers if not case.granted[GOLD] else ():
        end = line.clause(number.start)[1]
        wares = any(number.start < item.start < end for item in case.items)
        if language.ends_with("here_is", line, number.start) and is_money(case, line, number):
            return "" if wares else line.text[number.start : end]
    return ""


def unheard_of(case: Case) -> str:
    """The first object in the sentence that is nowhere in the canon."""
    for span in _strange_things(case):
        if not all(map(case.in_canon, case.language.gist(case.line, span))):
            return case.line.text[slice(*span)]
    return ""


def wanted(case: Case) -> str:
    """The first object in the player's words that is nowhere in the canon."""
    player = case.canon.line(case.player.text[-120:])
    for span in case.reader.recall(player.text).things:
        stems = case.language.gist(player, span)
        if not (all(map(case.in_canon, stems)) or _is_aside(case, span, player)):
            return player.text[slice(*span)]
    return ""


def _is_aside(case: Case, span: Span, line: Line | None = None) -> bool:
    """As the lamp is in "oil for your lamp", and the sword in "I have no sword"."""
    line, language = line or case.line, case.language
    measured = language.ends_with("counter", line, span[0])  # "A flask of oil" is oil.
    added = language.ends_with("as_well", line, span[0])
    aside = language.ends_with("aside", line, span[0]) and not (measured or added)
    return aside or language.denies(line, line.clause(span[0]))


def _strange_things(case: Case) -> list[Span]:
    """Objects in the sentence that are none of the world's items."""
    line, language = case.line, case.language
    found = []
    for start, end in case.reading.things:
        tokens = [token for token in line.tokens if token.start < end and start < token.end]
        # The tagger's edges are rough, and one character of unspaced text may be any word's.
        stray = (
            not language.spaced and len(tokens) == 1 and not case.reads_as("hand", "gift", "sell")
        )
        if stray or all(token.word in language.stop_words for token in tokens):
            continue
        span = (tokens[0].start, tokens[-1].end)
        known = any(case.canon.is_named(token.stem) for token in tokens)
        generic = language.says("container", line, span) or language.says("money", line, span)
        if not (known or generic):
            found.append(span)
    return found
