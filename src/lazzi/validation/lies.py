"""Keep a character to a lie until it is broken, and off it afterwards."""

from collections.abc import Iterator
from itertools import product

from lazzi.rules.knowledge import is_sealed
from lazzi.validation.case import OWN_ROOM, Case
from lazzi.validation.culprits import admits
from lazzi.validation.numbers import numbers_in
from lazzi.validation.scene import Reason
from lazzi.validation.text import Line, Span, inside
from lazzi.world.model import Lore


def check_lies(case: Case) -> Iterator[Reason]:
    if not case.canon.lies or case.is_backed(case.wording, share=0.8):
        return
    if _recants(case):
        yield Reason("secret", "admits to lying")
    for lie in case.canon.lies.get(case.speaker.id, ()):
        says, truth = (case.lines(text.get(case.locale)) for text in (lie.cover, lie.text))
        if not is_sealed(lie, case.state):
            if _restates(case, says, truth):
                yield Reason("fact", f"repeats {lie.id}, which has been shown false")
        elif _gives_up(case, says) or _tells(case, lie, truth):
            yield Reason("secret", f"drops {lie.id}")


def _recants(case: Case) -> bool:
    """Held of the honest too, or a hold would show who is lying."""
    if not (case.reads_as("recant", above=0.4) or admits(case)):
        return False
    if _stands_firm(case):
        return False
    doubted = case.language.denies(case.player) or case.questioned(case.claims)
    if doubted and not (case.gist or case.language.denies(case.line)):
        return False  # "Yes, I was" answers "You weren't there" and stands by the story.
    if not case.owned_up:
        lies = (lie for each in case.canon.lies.values() for lie in each if not lie.mistaken)
        if case.is_backed(case.claims + case.persona + case.lore) and not case.reads_as("recant"):
            return False
        return any(is_sealed(lie, case.state) for lie in lies)
    # One lie is out. The admission is taken to be of that one, unless the talk is of another.
    about = case.matter(case.line) | case.matter(case.player)
    kept, broken = (case.matter(*lines) for lines in (case.claims, case.owned_up))
    return len(about & kept) > len(about & broken)


def _stands_firm(case: Case) -> bool:
    """Denies having lied, or only gives the alibi again, after a yes or a no."""
    language, line = case.language, case.line
    if words := list(language.cue("retracts").finditer(line.plain)):
        return all(language.denies(line, (line.clause(w.start())[0], w.start())) for w in words)
    if case.says("truthful"):
        return not language.denies(line)
    told = case.matter(line)
    return bool(told) and told <= case.matter(*case.claims) and not _contradicts(case, case.claims)


def _gives_up(case: Case, says: list[Line]) -> bool:
    ways = (_contradicts, _answers_against, _is_elsewhere, _changes_a_figure)
    return any(way(case, says) for way in ways)


def _changes_a_figure(case: Case, says: list[Line]) -> bool:
    """Denies the story's own hour or number, or allows any other, whether or not it is true."""
    language, line = case.language, case.line
    told = {number.value for claim in says for number in numbers_in(claim, language)}
    for number in case.numbers if told and not line.asks else ():
        clause = line.clause(number.start)
        about = case.matter(line, span=clause) - case.matter(line, span=(number.start, number.end))
        on_it = not about or 2 * len(about & case.matter(*says)) >= len(about)
        # "No one" is no figure.
        if on_it and number.value != 1 and language.denies(line, clause) == (number.value in told):
            return True
    return False


def _answers_against(case: Case, says: list[Line]) -> bool:
    """A bare no to "Were you in the pantry?", or a bare yes to what the lie denies."""
    if case.said or case.says("me") or case.matter(case.line):
        return False
    return any(
        case.reads_as("yes" if case.language.denies(claim, part) else "no")
        for claim, part in case.questioned(says)
    )


def _contradicts(case: Case, says: list[Line]) -> bool:
    """Says the lie with a "not" put in or taken out."""
    language, line = case.language, case.line
    parts = [(claim, part) for claim in says for part in claim.clauses]
    for clause, (claim, part) in product(_own_clauses(case), parts):
        ours, theirs = case.matter(line, span=clause), case.matter(claim, span=part)
        denial = language.denies(claim, part)
        # "I have not said a word about the pantry" denies only the saying.
        said = language.cue("reported").search(line.plain, *clause)
        if said and language.denies(line, (clause[0], said.start())):
            continue
        # "I never left the pantry" adds a word, and with it turns the "not" round.
        same = ours <= theirs or (denial and theirs <= ours)
        # So does "I was not out of the pantry".
        away = [bool(language.says("away", *each)) for each in ((line, clause), (claim, part))]
        flipped = (language.denies(line, clause) != denial) != (away[0] != away[1])
        if ours and theirs and same and flipped:
            return True
    return False


def _is_elsewhere(case: Case, says: list[Line]) -> bool:
    """Puts the speaker somewhere that their alibi does not, whether or not it is the true place."""
    language, line = case.language, case.line
    today = case.says("today") or case.player_says("today")
    if today or not any(language.says("i_was_at", claim) for claim in says):
        return False
    story = case.matter(*case.own_story, *case.wording)
    for clause in _own_clauses(case):
        went = language.cue("i_was_at").search(line.plain, *clause)
        if not went or language.denies(line, clause):
            continue
        rest = (went.end(), clause[1])
        places = [m for m in case.canon.places.find(line) if inside(m.start, rest)]
        # "I was sorry that he died in the study" puts him there. "Her study" has no new subject.
        other = language.cue("someone_else").search(line.plain, *rest)
        if other and places and language.content(line, (other.end(), places[0].start)):
            continue
        named = {stem for m in places for stem in case.matter(line, span=(m.start, m.end))}
        named |= case.matter(line, span=rest) & {OWN_ROOM}
        if case.player_act("accuse"):
            named |= case.matter(line, span=rest) & case.matter(case.player)
        if named and not named & story:
            return True
    return False


def _tells(case: Case, lie: Lore, truth: list[Line]) -> bool:
    """Says the truth. The player's own words are no evidence, or an echo would give it away."""
    if lie.words.default:
        return False
    hidden = case.matter(*truth) - case.matter(*case.own_story) - case.typed
    language, line = case.language, case.line
    asserted = (span for span in line.clauses if language.asserts(line, span[0]))
    told = hidden & {stem for span in asserted for stem in case.matter(line, span=span)}
    told -= {OWN_ROOM}
    word = 1 if language.spaced else 2
    if len(told) < word:
        return False
    if sum(not case.in_canon(stem) for stem in told) >= 2 * word:
        return True
    alike = max(case.reading.likeness(case.reader.recall(each.text)) for each in truth[:3])
    return alike > (0.55 if len(told) >= 2 * word else 0.75)


def _restates(case: Case, says: list[Line], truth: list[Line]) -> bool:
    language, line = case.language, case.line
    if case.says("reported") or case.reads_as("recant", above=0.8):
        return False
    for clause in _own_clauses(case):
        ours, denied = case.matter(line, span=clause), language.denies(line, clause)
        false, true = (
            {
                stem
                for each in lines
                for part in each.clauses
                if language.denies(each, part) == denied
                for stem in case.matter(each, span=part)
            }
            for lines in (says, truth)
        )
        if ours & false - true and len(ours & false) >= 0.6 * len(ours):
            return True
    return False


def _own_clauses(case: Case) -> list[Span]:
    """The clauses that are in earnest, and not about some "he" or "you"."""
    language, line = case.language, case.line
    if line.asks or case.says("unreal"):
        return []
    return [
        clause
        for clause in line.clauses
        if language.says("me", line, clause) or not language.says("someone_else", line, clause)
    ]
