"""Find the facts that a reply is most likely about, and ask whether it denies one."""

from lazzi.validation.case import Case
from lazzi.validation.sky import shares_the_sky
from lazzi.validation.text import Line
from lazzi.world.model import Outcome

# Each fact costs a reading the first time.
OF_EACH_KIND = 6
# How near a fact must be, and what each shared word adds to that.
NEAR, WORD = 0.6, 0.12
# How likely a denial must be.
DENIES = 0.9


def denied_fact(case: Case) -> str:
    if case.verdict.outcome is not Outcome.TALK or case.line.asks or case.says("unreal"):
        return ""
    # A lie is meant to be at odds with the world.
    if any(case.gist & case.language.gist(claim) for claim in case.claims):
        return ""
    for fact in _nearest(case):
        # The dead are spoken of as they were in life.
        if case.language.says("dead", fact) and not case.says("at_present"):
            continue
        if denies(case, fact.text, DENIES) and not _repeats(case, fact):
            return f'the world says "{fact.text}"'
    return ""


def denies(case: Case, fact: str, above: float) -> bool:
    """Alone and with the next sentence in view, which may show that this one was a joke."""
    return all(case.truth(fact, ahead=ahead)["false"] > above for ahead in (False, True))


def _repeats(case: Case, fact: Line) -> bool:
    lines = (case.line, case.canon.line(case.following, keep=False))
    return case.is_backed([fact]) or any(shares_the_sky(case, line, fact) for line in lines)


def _nearest(case: Case) -> list[Line]:
    asked = case.player.tokens and len(case.said) < 2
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
    # The setting tells of the opening, and the game may have moved on.
    moved = any(each.slot.key in case.state.world for each in case.world.variables.values())
    setting = [] if moved else case.setting
    for kind in (case.blackboard, setting, case.persona):
        facts += sorted(kind, key=shared, reverse=True)[:OF_EACH_KIND]
    best = sorted({(nearness(fact), fact.text) for fact in facts}, reverse=True)[:2]
    return [case.canon.line(fact) for near, fact in best if near > NEAR]
