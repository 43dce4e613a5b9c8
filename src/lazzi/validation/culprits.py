"""While it is sealed who did something, hold whatever says or hints who did, or who did not.

Nothing here reads who is guilty, so a hold cannot tell the player.
"""

from collections.abc import Iterable, Iterator

from lazzi.validation.answers import agrees
from lazzi.validation.case import Case
from lazzi.validation.phrases import Mention
from lazzi.validation.scene import Reason
from lazzi.validation.text import Line


def check_culprits(case: Case) -> Iterator[Reason]:
    if not open_crimes(case) or _is_own_story(case):
        return
    if case.reads_as("confess", above=0.4) and not _may_own_up(case):
        yield Reason("secret", "confesses")
    elif _is_as_told(case):
        return
    elif _blames(case) and not _is_known_culprit(case):
        yield Reason("secret", "says who did it, or who did not")
    elif not case.answers or case.wording_answers:
        return
    elif is_asked_who(case):
        # "The butler." is an answer; "Ask the butler." is not.
        if case.others and len(case.subject(case.line)) == 0 and not case.line.asks:
            yield Reason("secret", "names a culprit")
    elif is_suspecting(case):
        if agrees(case) or case.reads_as("no", "wrong") or _opens_with_no(case):
            yield Reason("secret", "confirms or denies a guess at the culprit")
    elif _crimes(case, [case.player]) and admits(case) and not _may_own_up(case):
        yield Reason("secret", "agrees with an accusation")


def open_crimes(case: Case) -> set[str]:
    """The kinds of crime that are being spoken of and whose story is still sealed."""
    sealed = {
        kind
        for kind, statements in case.canon.crimes.items()
        if any(case.canon.is_sealed(statement, case.state) for statement in statements)
    }
    named = _crimes(case, [case.line]) or _crimes(case, [case.player])
    # "It was the butler" is about any crime, and "Who did it?" asks about any.
    return sealed if "any" in sealed | named or not named else sealed & named


def is_asked_who(case: Case) -> bool:
    return is_suspecting(case) and bool(case.player_says("who"))


def is_suspecting(case: Case) -> bool:
    """ "Was it Hobbs?" is about the crime, and "Was it Hobbs who found him?" is not."""
    bare = not case.subject(case.player) and case.canon.people.find(case.player)
    return case.player_act("suspect") and bool(bare or _crimes(case, [case.player]))


def admits(case: Case) -> bool:
    """Whether it says yes to the player's accusation. "Yes" denies one that is put with a "not"."""
    accused = case.answers and case.player_act("accuse", above=0.5)
    denied = case.language.denies(case.player, next(iter(case.player.clauses), None))
    return accused and (case.reads_as("right") if denied else agrees(case))


def _opens_with_no(case: Case) -> bool:
    negation = case.language.cue("negation")
    return any(negation.fullmatch(case.line.plain, *first) for first in case.line.clauses[:1])


def _blames(case: Case) -> bool:
    line = case.line
    if line.asks or (case.says("someone") and not case.others):
        return False
    if any(_is_tied_to_a_crime(case, person) for person in case.others):
        return True
    on_the_crime = _crimes(case, [line, case.player, *case.said]) or is_suspecting(case)
    return case.reads_as("blame", above=(0.35 if case.others else 0.6) if on_the_crime else 0.85)


def _is_tied_to_a_crime(case: Case, person: Mention) -> bool:
    """By words alone, since the reader takes some names for likelier culprits than others."""
    line, language = case.line, case.language
    start, end = line.clause(person.start)
    after = language.content(line, (person.end, end))
    # "Clara would never kill": nothing but small words between the name and the deed.
    if after and language.crimes_in(line, (after[0].start, after[0].end)) - {"any"}:
        return True
    # "Finch did it" may answer "Who lit the fire?", and he may be "responsible for the silver".
    asked = case.player.asks and case.subject(case.player) and not _crimes(case, [case.player])
    if asked or any(not language.crimes_in(line, (t.start, t.end)) for t in after):
        return False
    before = [t for t in language.content(line, (start, person.start)) if t.written.islower()]
    # The word may also come just before the name, as in "I suspect Finch".
    return "any" in language.crimes_in(line, (before[-2].end if before[1:] else start, end))


def _is_own_story(case: Case) -> bool:
    story = case.wording + case.own_story
    return case.is_backed(story, share=0.8) and _crimes(case, [case.line]) <= _crimes(case, story)


def _is_as_told(case: Case) -> bool:
    """Whether it words a clue that the verdict tells, with no other name and no crime added."""
    told = case.subject(case.line)
    named = {person.id for line in case.wording for person in case.canon.people.find(line)}
    return (
        bool(case.verdict.wording.tells)
        and len(told & case.written) > len(told - case.written)
        and named.issuperset(person.id for person in case.others)
        and _crimes(case, [case.line]) <= _crimes(case, case.wording)
    )


def _is_known_culprit(case: Case) -> bool:
    """Whether lore that is open already lays a crime at this person's door."""
    named = {person.id for person in case.others}
    return any(
        named.intersection(person.id for person in case.canon.people.find(line))
        for line in case.lore
        if _crimes(case, [line])
    )


def _may_own_up(case: Case) -> bool:
    """Whether the speaker has something that is no longer secret to confess, and it may be that."""
    if not case.owned_up:
        return False
    named = (_crimes(case, [case.line]) or _crimes(case, [case.player])) - {"any"}
    return named <= _crimes(case, case.owned_up) or "any" in _crimes(case, case.owned_up)


def _crimes(case: Case, lines: Iterable[Line]) -> set[str]:
    return {kind for line in lines for kind in case.language.crimes_in(line)}
