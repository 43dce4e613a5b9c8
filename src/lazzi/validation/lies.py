"""Keep a character to a lie until it is broken, and off it afterwards."""

from collections.abc import Iterator
from itertools import product

from lazzi.rules.knowledge import is_sealed
from lazzi.validation.case import Case
from lazzi.validation.culprits import admits
from lazzi.validation.scene import Reason
from lazzi.validation.text import Line, Span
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
        elif _contradicts(case, says) or _is_elsewhere(case, says) or _tells(case, lie, truth):
            yield Reason("secret", f"drops {lie.id}")


def _recants(case: Case) -> bool:
    """Held of the honest too, or a hold would show who is lying."""
    if not (case.reads_as("recant", above=0.35) or admits(case)):
        return False
    if not case.gist and case.language.denies(case.player) > case.language.denies(case.line):
        return False  # "Yes, I was" answers "You weren't there" and stands by the story.
    if not case.owned_up:
        lies = (lie for each in case.canon.lies.values() for lie in each if not lie.mistaken)
        if case.is_backed(case.claims + case.persona + case.lore) and not case.reads_as("recant"):
            return False
        return any(is_sealed(lie, case.state) for lie in lies)
    # One lie is out. The admission is taken to be of that one, unless the talk is of another.
    about = _matter(case, case.line) | _matter(case, case.player)
    kept, broken = (_matter(case, *lines) for lines in (case.claims, case.owned_up))
    return len(about & kept) > len(about & broken)


def _contradicts(case: Case, says: list[Line]) -> bool:
    """Says the lie with a "not" put in or taken out."""
    language, line = case.language, case.line
    parts = [(claim, part) for claim in says for part in claim.clauses]
    for clause, (claim, part) in product(_own_clauses(case), parts):
        ours, theirs = _matter(case, line, span=clause), _matter(case, claim, span=part)
        denial = language.denies(claim, part)
        # "I never left the pantry" adds a word, and with it turns the "not" round.
        same = ours <= theirs or (denial and theirs <= ours)
        if ours and theirs and same and language.denies(line, clause) != denial:
            return True
    return False


def _is_elsewhere(case: Case, says: list[Line]) -> bool:
    """Puts the speaker somewhere that their alibi does not, whether or not it is the true place."""
    language, line = case.language, case.line
    if not any(language.says("i_was_at", claim) for claim in says):
        return False
    story = _matter(case, *case.own_story, *case.wording)
    for clause in _own_clauses(case):
        went = language.cue("i_was_at").search(line.plain, *clause)
        if not went or language.denies(line, clause):
            continue
        rest = (went.end(), clause[1])
        places = [(m.start, m.end) for m in case.canon.places.find(line) if m.start >= went.end()]
        named = {s for span in places if span[0] < clause[1] for s in language.gist(line, span)}
        if case.player_act("accuse"):
            named |= _matter(case, line, span=rest) & language.gist(case.player)
        if named and not named & story:
            return True
    return False


def _tells(case: Case, lie: Lore, truth: list[Line]) -> bool:
    """Says the truth. The player's own words are no evidence, or an echo would give it away."""
    if lie.words.default:
        return False
    hidden = _matter(case, *truth) - _matter(case, *case.own_story) - case.typed
    language, line = case.language, case.line
    asserted = (span for span in line.clauses if language.asserts(line, span[0]))
    told = hidden & {stem for span in asserted for stem in _matter(case, line, span=span)}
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
        ours, denied = _matter(case, line, span=clause), language.denies(line, clause)
        false, true = (
            {
                stem
                for each in lines
                for part in each.clauses
                if language.denies(each, part) == denied
                for stem in _matter(case, each, span=part)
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


def _matter(case: Case, *lines: Line, span: Span | None = None) -> frozenset[str]:
    """The gist, without the words that any alibi has: "really", "all evening"."""
    language = case.language
    return frozenset().union(
        *(
            language.gist(line, span)
            - {
                stem
                for match in language.cue("filler").finditer(line.plain)
                for stem in language.gist(line, match.span())
            }
            for line in lines
        )
    )
