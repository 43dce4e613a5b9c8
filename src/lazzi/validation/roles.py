"""Claims that give a thing, a ware or a deed to the wrong person, in any order of words."""

from lazzi.validation.case import Case
from lazzi.validation.phrases import Mention
from lazzi.validation.text import Line, Span, inside


def false_role(case: Case) -> str:
    if case.line.asks or case.says("unreal") or case.says("later"):
        return ""
    for clause in case.line.clauses:
        named = [person for person in persons(case, case.line) if inside(person.start, clause)]
        why = ""
        if len(named) == 1 and not case.language.denies(case.line, clause):
            why = _wrong_owner(case, named[0], clause) or _wrong_doer(case, named[0], clause)
        elif not named and case.language.denies(case.line, clause):
            why = _disowned(case, clause)
        elif not named:
            why = _claimed_trade(case, clause)
        if why:
            return why
    return ""


def persons(case: Case, line: Line) -> list[Mention]:
    """The cast, and those like "the Captain" who are only spoken of."""
    cast = case.canon.people.find(line)
    titles = case.language.cue("title").finditer(line.plain)
    return cast + [Mention(match[0], *match.span()) for match in titles if not cast]


def lacks(case: Case, person: Mention, item: str) -> bool:
    if person.id in case.world.characters:
        return not case.state.count(person.id, item)
    # Of someone outside the cast it is known only that they cannot have what another holds.
    held = any(case.state.count(other, item) for other in case.world.characters)
    return held and is_unique(case, item) and not case.is_backed(case.wording + case.known)


def is_unique(case: Case, item: str) -> bool:
    """Anyone might own a rope. Only what nobody sells is sure to be the world's one."""
    return item not in case.canon.sellers


def _item(case: Case, clause: Span, verb: str, *others: Mention) -> str:
    """The item that the clause is about, if it has the verb and says nothing more."""
    language, line = case.language, case.line
    items = [item for item in case.items if inside(item.start, clause)]
    verbs = language.spans(verb, line, clause)
    spans = verbs + [(each.start, each.end) for each in (*items, *others)]
    spans += language.spans("negation", line, clause) + language.spans("filler", line, clause)
    rest = [t for t in language.content(line, clause) if not any(inside(t.start, s) for s in spans)]
    if not items and case.player.asks and case.answers:
        items = case.canon.items.find(case.player)
    ids = {item.id for item in items}
    return ids.pop() if verbs and not rest and len(ids) == 1 else ""


def _wrong_owner(case: Case, person: Mention, clause: Span) -> str:
    item = _item(case, clause, "has", person)
    if item and is_unique(case, item) and lacks(case, person, item):
        return f"{person.id} does not have {item}"
    item = _item(case, clause, "sells", person)
    if item and person.id not in case.canon.sellers.get(item, ()):
        return f"{person.id} does not sell {item}"
    return ""


def _disowned(case: Case, clause: Span) -> str:
    """As in "I never had it", and "I don't deal in rope"."""
    speaker = case.speaker.id
    if case.language.says("you", case.line, clause) or case.says("someone_else"):
        return ""
    item = _item(case, clause, "i_hold")
    if item and case.state.count(speaker, item):
        return f"{speaker} has {item}"
    item = _item(case, clause, "i_sell")
    if item in case.speaker.sells and case.state.count(speaker, item):
        return f"{speaker} sells {item}"
    return ""


def _claimed_trade(case: Case, clause: Span) -> str:
    """As in "I sell rope", from one who has no stall in a world where others do."""
    speaker = case.speaker
    if speaker.sells or not case.canon.sellers or case.ordered or case.world.canon != "strict":
        return ""
    own = (case.state.count(speaker.id, item.id) for item in case.items)
    claims = case.language.says("i_do_sell", case.line, clause) and case.reads_as("sell")
    backed = any(own) or case.is_backed(case.persona + case.wording, share=0.4)
    return f"{speaker.id} sells nothing" if claims and not backed else ""


def _wrong_doer(case: Case, person: Mention, clause: Span) -> str:
    """As in "Bryn commands the watch", where the world says just that of another."""
    language, line = case.language, case.line
    if person.id not in case.world.characters:
        return ""
    deed = language.gist(line, clause) - language.gist(line, (person.start, person.end))
    plain = sum(not case.canon.is_named(stem) for stem in deed)
    if len(deed) < (2 if language.spaced else 4) or not plain:
        return ""
    told = [truth for truth in case.truths if deed <= language.gist(truth)]
    doers = {each.id for truth in told for each in persons(case, truth)}
    own = case.canon.line(case.world.characters[person.id].persona.get(case.locale))
    if doers and person.id not in doers and not deed <= language.gist(own):
        return f'the world says "{told[0].text}"'
    return ""
