"""Find the fact that a reply is most likely about, and ask whether the reply denies it."""

from lazzi.validation.case import Case
from lazzi.validation.reader import Reading
from lazzi.validation.text import Line
from lazzi.world.model import Outcome

# Each fact costs a reading the first time.
OF_EACH_KIND = 6
# How near a fact must be, what each shared word adds to that, and how far a second may lag.
NEAR, WORD, TIE = 0.6, 0.12, 0.2
# How likely a denial must be.
DENIES = 0.5
# And a claim that something works, is open or has come, or that it does not.
STATES, STATE = ("state up", "state down"), 0.65


def denied_fact(case: Case) -> str:
    if case.verdict.outcome is not Outcome.TALK or case.line.asks:
        return ""
    for fact in _nearest(case):
        if not _restates(case, fact) and denies(case, fact):
            return f'the world says "{fact}"'
    return ""


def in_one_state(*readings: Reading) -> bool:
    return any(all(each.chance(state) > STATE for each in readings) for state in STATES)


def denies(case: Case, fact: str) -> bool:
    return case.bears("false", above=DENIES, fact=fact)


def _restates(case: Case, fact: str) -> bool:
    """The second reading may take any line on a fact's subject for a denial."""
    language, line = case.language, case.canon.line(fact)
    sky = [
        kind for kind, cue in (language.weather | language.times).items() if cue.search(line.plain)
    ]
    # A clear sky and daylight are read as some of each other.
    if sky and ({"sun", "day"} & {*sky}):
        sky += ["sun", "day"]
    agrees = case.reads_as(*(kind for kind in {*sky} if kind in case.reading.acts), above=0.3)
    return agrees or case.is_backed([line]) or in_one_state(case.reading, case.reader.recall(fact))


def _nearest(case: Case) -> list[str]:
    asked = case.answers and case.player.tokens
    about = case.gist | (case.language.gist(case.player) if asked else frozenset())

    def shared(fact: Line) -> int:
        return min(len(case.language.gist(fact) & about), 3)

    def nearness(fact: Line) -> float:
        reading = case.reader.recall(fact.text)
        to_player = reading.likeness(case.player_reading) if asked else 0
        return reading.likeness(case.reading) + to_player + WORD * shared(fact)

    # Of much lore, some entry shares a word with any line.
    lore = case.lore_on(about)[:1]
    facts = [f for f in lore if shared(f) > 1 or any(map(case.canon.is_named, about & {*f.stems}))]
    for kind in (case.blackboard, case.setting, case.persona):
        facts += sorted(kind, key=shared, reverse=True)[:OF_EACH_KIND]
    best = sorted({(nearness(fact), fact.text) for fact in facts}, reverse=True)[:2]
    return [fact for near, fact in best if near > max(NEAR, best[0][0] - TIE)]
