"""Claims about who the speaker is, who has what, and what exists."""

from itertools import pairwise

from lazzi.validation.case import Case
from lazzi.validation.phrases import Mention
from lazzi.validation.roles import false_role, is_unique, lacks, persons
from lazzi.validation.text import inside
from lazzi.world.model import GOLD


def false_identity(case: Case) -> str:
    line, language = case.line, case.language
    for person in case.canon.people.find(line):
        other = person.id != case.speaker.id and not language.starts_with("owner", line, person.end)
        if other and _follows(case, "i_am", person.start):
            return f"the speaker is {case.speaker.id}, not {person.id}"
    if case.world.canon != "strict" or (case.says("but") and case.reads_as("refuse", above=0.3)):
        return ""  # "And I'm the queen" is a way of saying no.
    mocking = case.says("mocking") or case.player_says("i_am")
    for trade, cue in language.trades.items():
        for match in cue.finditer(line.plain):
            if language.starts_with("owner", line, match.end()):
                continue
            subjects = [
                person.id
                for person in case.canon.people.find(line)
                if language.cue("is_a").fullmatch(line.plain[person.end : match.start()].strip())
            ]
            if language.ends_with("he_is", line, match.start()) and not subjects:
                subjects = _spoken_of(case)
            # "A baker", to "What do you do?"
            alone = case.gist <= language.gist(line, match.span())
            bare = alone and case.answers and case.player_says("asks_trade")
            if bare or (not mocking and language.ends_with("i_am", line, match.start())):
                subjects.append(case.speaker.id)
            for who in subjects if language.asserts(line, match.start()) else ():
                if (trades := _trades(case, who)) and trade not in trades:
                    return f"{who} is no {trade}"
    return ""


def _spoken_of(case: Case) -> list[str]:
    """Whom a "he" or a "she" must mean, if only one person has come up."""
    lines = (case.player, *case.said, case.line)
    names = {person.id for line in lines for person in case.canon.people.find(line)}
    return list(names) if len(names := names - {case.speaker.id}) == 1 else []


def _trades(case: Case, who: str) -> set[str]:
    """Every trade that the character's name or persona mentions, other than as another's title."""
    person = case.world.characters[who]
    about = case.canon.line(" ".join([person.persona.get(case.locale), *case.canon.called(person)]))
    own = {stem for name in case.canon.called(person) for stem in case.canon.line(name).stems}
    trades = case.language.trades.items()
    # In "You answer to Captain Orla" the trade is hers, but a "Guard Captain" has both.
    titles = {
        before.start
        for before, name in pairwise(about.tokens)
        if name.start == before.end + 1 and name.written.istitle() and name.stem not in own
        if not any(cue.fullmatch(name.word) for _, cue in trades)
    }
    return {
        trade
        for trade, cue in trades
        if any(m.start() not in titles for m in cue.finditer(about.plain))
    }


def false_holding(case: Case) -> str:
    line, language, speaker = case.line, case.language, case.speaker.id
    if line.asks or case.says("unreal"):
        return ""
    for thing in (*case.canon.topics.find(line), *case.canon.places.find(line), *case.items):
        # "There is no rope left" and "no key for you" deny nothing's existence.
        whole = not language.content(line, (thing.end, line.clause(thing.start)[1]))
        denied = (
            whole
            and thing not in case.items
            and language.ends_with("there_is_no", line, thing.start)
        )
        if (denied and _is_admitted(case, thing)) or language.starts_with(
            "does_not_exist", line, thing.end
        ):
            return f"{thing.id} exists"
    if place := _denied_place(case):
        return f"{place} exists"
    for item in case.items:
        has = any(state.count(speaker, item.id) for state in (case.scene.state, case.state))
        keeps = case.state.count(speaker, item.id) > 0
        bare = not language.content(line, (item.end, line.clause(item.start)[1]))
        if keeps and bare and language.ends_with("i_lack", line, item.start):
            return f"{speaker} has {item.id}"
        if not has and _follows(case, "i_have", item.start) and is_unique(case, item.id):
            return f"{speaker} does not have {item.id}"
    if why := false_role(case) or _misplaced(case) or _wrong_person(case):
        return why
    # A trader's takings are seldom written into the world.
    penniless = not (case.state.count(speaker, GOLD) or case.speaker.sells or case.granted)
    boasts = language.spans("i_am_rich", line)
    # "I am rich in years" goes on to say in what.
    plain = any(not language.content(line, (end, line.clause(at)[1])) for at, end in boasts)
    if penniless and plain and not language.denies(line):
        return f"{speaker} has no gold"
    return ""


def _denied_place(case: Case) -> str:
    """As in "This village never had a tower", in any order of words."""
    language, line = case.language, case.line
    places = case.canon.places.find(line)
    for place in places:
        clause = line.clause(place.start)
        denials = language.spans("nowhere", line, clause)
        # "There is none in the tower" says where.
        where = language.ends_with("aside", line, place.start)
        if not denials or where or (not language.spaced and place.start < denials[0][0]):
            continue
        spans = [*denials, *language.spans("filler", line, clause)]
        # "Nobody" or "nothing" would be what there is none of.
        negations = language.spans("negation", line, clause)
        spans += [(each.start, each.end) for each in places]
        rest = [t.start for t in language.content(line, clause)] + [at for at, _ in negations]
        before = () if language.spaced else [(clause[0], denials[0][0])]
        if all(any(inside(at, span) for span in (*spans, *before)) for at in rest):
            return place.id
    return ""


def _misplaced(case: Case) -> str:
    """As in "The key is with Bryn", or "Bryn has it" when the key was asked after."""
    language, line = case.language, case.line
    asked = case.player.asks and case.answers and not case.items
    items = case.canon.items.find(case.player) if asked else case.items
    if len({item.id for item in items}) != 1 or not is_unique(case, items[0].id):
        return ""
    for person in persons(case, line):
        placed = _follows(case, "held_by", person.start) or (
            language.starts_with("has_it", line, person.end) and language.asserts(line, person.end)
        )
        if placed and lacks(case, person, items[0].id):
            return f"{person.id} does not have {items[0].id}"
    return ""


def _wrong_person(case: Case) -> str:
    """As in "Bryn does", to "Who sells oil?" """
    language, line, player = case.language, case.line, case.player
    if not (case.answers and player.asks and case.player_says("who") and case.others):
        return ""
    named = case.others[0]
    clause = line.clause(named.start)
    if len(language.content(line, clause)) > len(language.content(line, (named.start, named.end))):
        return ""  # The name is the answer only if it stands alone.
    asked = language.gist(player)
    right = {
        person.id
        for fact in case.lore_on(asked)
        if len(asked) > 1 and asked <= language.gist(fact)
        for person in case.canon.people.find(fact)
    }
    for item in case.canon.items.find(player) if case.player_says("sells") else ():
        right.update(case.canon.sellers.get(item.id, ()))
    wrong = right and right.isdisjoint(each.id for each in case.others)
    return f"it is not {named.id}" if wrong and not language.denies(line, clause) else ""


def _follows(case: Case, cue: str, position: int) -> bool:
    language = case.language
    return language.ends_with(cue, case.line, position) and language.asserts(case.line, position)


def _is_admitted(case: Case, thing: Mention) -> bool:
    """A secret's topic may be denied by those who do not know it, or whose cover story does so."""
    entry = case.world.lore.get(thing.id)
    if entry is None or thing.id in case.world.places:
        return True
    cover = case.canon.line(entry.cover.get(case.locale))
    first = cover.clauses[0] if cover.clauses else None
    knows = not entry.known_by or case.speaker.id in entry.known_by
    return knows and bool(case.canon.topics.find(cover)) and not case.language.denies(cover, first)
