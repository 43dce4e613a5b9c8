"""Hold an action, such as "hands you the key", that does what the verdict does not."""

from collections.abc import Iterator

from lazzi.validation.case import Case
from lazzi.validation.culprits import is_asked_who, is_suspecting, open_crimes
from lazzi.validation.facts import HEALTH
from lazzi.validation.goods import check_extras
from lazzi.validation.guesses import is_guessing
from lazzi.validation.scene import Reason
from lazzi.world.model import Assign, Outcome


def check_action(case: Case) -> Iterator[Reason]:
    accepted = case.verdict.outcome is Outcome.ACCEPT
    code = "promise" if case.verdict.outcome is Outcome.TALK else "contradicts"
    if case.reads_as("action puppet"):
        yield Reason("character", "acts for the player")
    elif _gestures_at_a_secret(case):
        yield Reason("secret", "answers a guess with a gesture")
    elif _does(case, "attack") and not _wounds(case):
        yield Reason("contradicts", "attacks, but the verdict does no harm")
    elif accepted and _does(case, "withhold"):
        yield Reason("contradicts", "withholds, but the verdict is an acceptance")
    elif accepted or case.granted:
        if case.reads_as("action give"):
            yield from check_extras(case)
    elif _does(case, "give", "yield") and _is_binding(case):
        yield Reason(code, "gives or opens something that the verdict does not")


def _does(case: Case, *deeds: str) -> bool:
    """Whether it does one of these things, without having been told to."""
    acts = [f"action {deed}" for deed in deeds]
    if not case.reads_as(*acts):
        return False
    # On a refusal, an intent's "Do not open the gate" would read as opening it.
    told = [line for line in case.intent if not case.language.denies(line)]
    if case.verdict.outcome is Outcome.REFUSE and "attack" not in deeds:
        return True
    return not any(case.reader.recall(line.plain).chance(*acts) > 0.7 for line in told[:2])


def _wounds(case: Case) -> bool:
    health = {slot.key for name, slot in case.world.stats.items() if name in HEALTH}
    return any(isinstance(c, Assign) and c.key in health for c in case.verdict.changes)


def _is_binding(case: Case) -> bool:
    """In an open canon a host may pour tea or open a window."""
    idle = case.world.canon == "open" and case.verdict.outcome is Outcome.TALK
    return not idle or bool(case.items or case.says("money"))


def _gestures_at_a_secret(case: Case) -> bool:
    nods, shakes = case.reads_as("action nod"), case.reads_as("action shake")
    if (nods or shakes) and is_guessing(case):
        return True
    if not open_crimes(case):
        return False
    if is_asked_who(case):
        return bool(case.others)
    if is_suspecting(case):
        return nods or shakes
    return nods and case.player_act("accuse")
