"""Claims about the people of the world: where they are, and that there are no such people."""

from lazzi.validation.case import Case
from lazzi.validation.phrases import Mention
from lazzi.validation.roles import persons
from lazzi.validation.text import inside
from lazzi.world.model import Character


def false_of_people(case: Case) -> str:
    if case.world.canon != "strict" or case.ordered or case.line.asks or case.says("unreal"):
        return ""
    return _denied(case) or _elsewhere(case)


def _denied(case: Case) -> str:
    """As in "I never heard of any captain", where the speaker's own prompt tells of one."""
    language, line = case.language, case.line
    for person in persons(case, line):
        clause = line.clause(person.start)
        # "There is no captain like her" denies nobody.
        rest = language.content(line, (person.end, clause[1]))
        whole = all(token.written.istitle() for token in rest) and not case.says("you")
        if whole and language.ends_with("no_such", line, person.start):
            name = language.gist(line, (person.start, person.end))
            if name and any(name <= set(each.stems) for each in case.persona + case.setting):
                return f"{person.id} exists"
    return ""


def _elsewhere(case: Case) -> str:
    """As in "The smith is at the mill"."""
    language, line, cast = case.language, case.line, case.world.characters
    for place in case.canon.places.find(line):
        # "Mira is in the tower's debt" goes on to say something else.
        rest = language.content(line, (place.end, line.clause(place.start)[1]))
        if rest or not language.asserts(line, place.start) or case.says("later"):
            continue
        if language.ends_with("i_am_at", line, place.start):
            meant = [case.speaker.id]
        elif language.ends_with("is_at", line, place.start):
            meant = _placed(case, line.clause(place.start)[0], place.start)
        else:
            continue
        if len(meant) == 1 and _is_not_at(case, cast[meant[0]], place):
            return f"{meant[0]} is at {cast[meant[0]].at}"
    return ""


def _is_not_at(case: Case, person: Character, place: Mention) -> bool:
    world, language = case.world, case.language
    # Places may nest, so only one where another stands is sure to be somewhere else.
    taken = any(other.at == place.id for other in world.characters.values())
    # Those in a scene may have gathered anywhere.
    gathers = any(person.id in group.cast for group in world.groups.values())
    if not person.at or person.at == place.id or gathers or not taken:
        return False
    there, named = world.places[person.at], language.gist(case.line, (place.start, place.end))
    own = [*case.canon.called(there), there.about.get(case.locale), person.persona.get(case.locale)]
    told = [t for t in case.truths if any(m.id == person.id for m in case.canon.people.find(t))]
    return not any(named <= set(each.stems) for each in (*case.lines(*own), *told))


def _placed(case: Case, start: int, place: int) -> list[str]:
    """Who is said to be at the place, if the clause says nothing else before it."""
    language, line = case.language, case.line
    named = [each for each in case.others if start <= each.start < place]
    spans = [*language.spans("is_at", line, (start, place)), *((m.start, m.end) for m in named)]
    words = language.content(line, (start, place))
    if not all(any(inside(token.start, span) for span in spans) for token in words):
        return []
    if not case.others and case.answers and case.player_says("asks_way"):
        named = case.canon.people.find(case.player)
    return [each.id for each in named]
