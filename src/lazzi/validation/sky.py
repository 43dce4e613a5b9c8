"""Compare what a line says of the weather and the time of day with what the world has."""

from collections.abc import Mapping

from lazzi.validation.case import Case
from lazzi.validation.language import Pattern
from lazzi.validation.reader import Reading
from lazzi.validation.text import Line
from lazzi.world.model import spell

# How likely such a claim must be.
WEATHER_NAMED, WEATHER, WEATHER_IN_DOUBT = 0.22, 0.38, 0.75


def wrong_sky(case: Case, line: Line, reading: Reading) -> str:
    """Weather and time are weighed together, as "a sunny morning" is read as some of each."""
    language = case.language
    true: dict[str, Pattern] = {}
    false: list[str] = []
    for kinds in (language.weather, language.times):
        found = _now(case, kinds)
        true |= {kind: kinds[kind] for kind in sorted(found)}
        false += [kind for kind in kinds if found and kind not in found]
    # The reader has no act for some kinds, so the words alone must tell.
    for kind in (kind for kind in false if kind not in reading.acts):
        word = (language.weather | language.times)[kind].search(line.plain)
        # Only against a clear sky, since fog may well come with rain or snow.
        if word and "sun" in true and _states_now(case, line, word.start()):
            return f"there is no {kind}"
    false = [kind for kind in false if kind in reading.acts]
    if not false:
        return ""
    said = max(false, key=reading.chance)
    rivals = language.weather if said in language.weather else language.times
    # A line that speaks of the rain is seldom a claim of sunshine.
    named = any(cue.search(line.plain) for kind, cue in true.items() if kind in rivals)
    doubt = (named and not language.denies(line)) or language.says("unreal", line)
    word = rivals[said].search(line.plain)
    enough = WEATHER_NAMED if word and _states_now(case, line, word.start()) else WEATHER
    if reading.chance(*false) <= (WEATHER_IN_DOUBT if doubt else enough):
        return ""
    now = [kind for kind in true if kind in rivals]
    if line is case.line and _owns_up(case, [true[kind] for kind in now]):
        return ""
    return f"it is {' and '.join(now)}, not {said}"


def _owns_up(case: Case, true: list[Pattern]) -> bool:
    """As in "Very sunny. Apart from the rain.", where the next sentence says how it really is."""
    following = case.canon.line(case.following, keep=False)
    return any(
        case.language.says("but", following) or case.truth(fact.text, ahead=True)["false"] < 0.5
        for fact in case.blackboard + case.setting
        if any(cue.search(fact.plain) for cue in true) and shares_the_sky(case, following, fact)
    )


def shares_the_sky(case: Case, line: Line, fact: Line) -> bool:
    """Whether the line says that the weather or the time is as the fact has it."""
    cues = (case.language.weather | case.language.times).values()
    words = (cue.search(line.plain) for cue in cues if cue.search(fact.plain))
    return any(word and _states_now(case, line, word.start()) for word in words)


def _states_now(case: Case, line: Line, position: int) -> bool:
    language = case.language
    gone = language.says("later", line) or language.says("lifted", line)
    # As in "the fog bell", where the world has one.
    pair = line.tokens[sum(token.end <= position for token in line.tokens) :][:2]
    compound = len(language.content(line, (position, pair[-1].end))) == 2 and any(
        line.plain[position : pair[-1].end] in fact.plain for fact in case.truths
    )
    return language.asserts(line, position) and not (gone or compound)


def _now(case: Case, kinds: Mapping[str, Pattern]) -> set[str]:
    """Which weather, or time of day, the world has. Empty if it does not say."""
    language = case.language
    values = [
        spell(case.state.get(variable.slot.key)) if variable.slot.kind == "choice" else variable.id
        for variable in case.world.variables.values()
        if variable.slot.kind == "choice" or case.state.get(variable.slot.key) is True
    ]
    english = case.canon.english.weather | case.canon.english.times
    by_value = {
        kind for kind in kinds if kind in english and any(map(english[kind].fullmatch, values))
    }
    for lines in (case.blackboard, case.setting):
        stated = [line for line in lines if not language.denies(line) and len(line.tokens) <= 12]
        found = {kind for kind, cue in kinds.items() if any(cue.search(s.plain) for s in stated)}
        if found or by_value:
            return by_value or found
    return set()
