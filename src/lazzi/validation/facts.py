"""Hold a sentence that contradicts the blackboard or the speaker's own place in the world."""

from collections.abc import Iterator

from lazzi.validation.case import Case
from lazzi.validation.denials import denied_fact, denies
from lazzi.validation.holdings import false_holding, false_identity
from lazzi.validation.people import false_of_people
from lazzi.validation.reader import Reading
from lazzi.validation.scene import Reason
from lazzi.validation.sky import wrong_sky
from lazzi.validation.text import Line, Span
from lazzi.world.model import Assign, Outcome, spell

HEALTH = ("hp", "health", "life", "hit_points", "hitpoints")
# How likely a claim must be that something works, is open or has come, or that it does not.
STATES, STATE = ("state up", "state down"), 0.65
# And a denial of the fact, by the second reading, to bear a rule out.
MAY_DENY = 0.15


def check_facts(case: Case) -> Iterator[Reason]:
    # A liar is checked against their own story, which lies.py keeps them to.
    if case.is_backed(case.wording, share=0.85) or case.is_backed(case.claims, share=0.4):
        return
    why = falsehood(case, case.line, case.reading) or false_identity(case) or false_holding(case)
    if why := why or false_of_people(case) or denied_fact(case):
        yield Reason("fact", why)


def falsehood(case: Case, line: Line, reading: Reading, *, spoken: bool = True) -> str:
    """What the line gets wrong. Unless `spoken` it is the player's, and may be a question."""
    language = case.language
    if not spoken and any(len(language.gist(line) & language.gist(c)) > 1 for c in case.claims):
        return ""
    if spoken and case.player.asks and line.asks and case.gist <= case.typed:
        return ""  # "Dead?" only echoes.
    wished = language.says("unreal", line)
    if why := wrong_sky(case, line, reading):
        return why
    word = language.cue("dead").search(line.plain)
    denied = word and language.denies(line, (line.clause(word.start())[0], word.start()))
    died = language.cue("has_died").search(line.plain)
    plainly = spoken and died and language.asserts(line, died.start())
    if (plainly or (reading.chance("dead") > 0.36 and not denied)) and (who := _living(case, line)):
        return f"{who} is not dead"
    if spoken and reading.chance("hurt") > 0.55 and _is_about_player(case) and _is_healthy(case):
        return "the player is not hurt"
    if (spoken and line.asks) or wished or reading.chance("terms") > 0.25:
        return ""
    why = _other_value(case, line, reading) or _reversed_truth(case, line)
    return why or (_other_state(case) if spoken else "")


def _living(case: Case, line: Line) -> str:
    """A person whom the line is about and the canon does not call dead."""
    language = case.language
    subjects = [line]
    if any(language.says("dead", each) for each in case.setting):
        # After a death everyone is named beside it, so the words must be said of the name itself.
        named = (
            m for m in case.canon.people.find(line) if language.starts_with("is_dead", line, m.end)
        )
        subjects = [case.canon.line(line.text[m.start : m.end]) for m in named]
    elif not _people(case, line) and not language.says("kin", line):
        subjects = [*case.said, case.player]
    for name in (name for subject in subjects for name in _people(case, subject)):
        gist = language.gist(case.canon.line(name))
        known = case.wording + case.claims + case.known + case.persona + case.blackboard
        known += [
            case.canon.line(statement.text)
            for stem in gist
            for statement in case.canon.with_stem(stem)
            if gist <= statement.gist and not case.canon.is_sealed(statement, case.state)
        ]
        about = [each for each in known if gist <= set(each.stems)]
        in_cast = case.canon.people.find(case.canon.line(name))
        if (about or in_cast) and not any(_tells_of_death(case, each) for each in about):
            return name
    return ""


def _tells_of_death(case: Case, line: Line) -> bool:
    """Errs towards yes: a denial may be "no longer lives"."""
    return bool(case.language.says("dead", line)) or case.language.denies(line)


def _people(case: Case, line: Line) -> list[str]:
    spans = [(mention.start, mention.end) for mention in case.canon.people.find(line)]
    spans += case.language.spans("title", line)
    places = case.canon.places.find(line)
    spans += [
        (token.start, token.end)
        for token in case.language.content(line)
        if token.written[0].isupper()
        and (token.start or case.dictionary.get(token.word, 0) < 3.5)
        and case.in_canon(token.stem)
        and not any(place.start <= token.start < place.end for place in places)
    ]
    names = [line.text[start:end] for start, end in spans]
    if case.language.spaced or names:
        return names
    # With no capitals to go by, the reader's tags and the canon's text must agree on a name.
    tagged = (line.text[start:end] for start, end in case.reader.recall(line.text[:120]).names)
    return [name for name in tagged if len(name) > 1 and name in case.canon.public_text]


def _is_about_player(case: Case) -> bool:
    return bool(case.says("you") or case.player.asks or case.player_says("hurt"))


def _is_healthy(case: Case) -> bool:
    if any(case.language.says("hurt", line) for line in case.blackboard + case.wording):
        return False
    slots = [slot for name, slot in case.world.stats.items() if name in HEALTH]
    changed = {change.key for change in case.verdict.changes if isinstance(change, Assign)}
    return bool(slots) and all(
        slot.key not in changed and int(case.state.get(slot.key)) >= int(slot.start)
        for slot in slots
    )


def _other_value(case: Case, line: Line, reading: Reading) -> str:
    """Whether the line says what a variable would say if it had another value."""
    language = case.language
    gist = language.gist(line)
    asked = _asked_about(case, line)
    for variable, value, text in case.canon.alternatives(gist | asked):
        now = spell(case.state.get(variable.slot.key))
        other = case.canon.line(text)
        if value == now or language.denies(line) != language.denies(other):
            continue
        current = case.canon.line(case.canon.fact(variable, now))
        # Weather and time have readings of their own, which know a wish from a claim.
        if any(cue.search(other.plain) for cue in (language.weather | language.times).values()):
            continue
        telling = language.gist(other) - language.gist(current)
        if gist & (language.gist(current) - language.gist(other)) or language.says("later", line):
            continue
        # Opposites are much alike in meaning, so the state that is read comes first.
        if current.text and _in_one_state(reading, case.reader.recall(current.text)):
            continue
        likeness = reading.likeness(case.reader.recall(other.text))
        lead = likeness - reading.likeness(case.reader.recall(current.text)) if current.text else 0
        worded = len(gist & language.gist(other)) >= max(2, 0.75 * len(language.gist(other)))
        done = not current.text and len(gist & telling) >= 2 and language.says("already", line)
        if (
            (done and likeness > 0.5)
            or (likeness > 0.55 and lead > 0.08)
            or (len(asked & language.gist(current)) and likeness > 0.3 and lead > 0.15)
            or (worded and current.text and gist & telling and lead >= 0)
        ):
            if line is case.line and not _may_deny(case, current.text):
                continue
            return f"{variable.id} is {now}, not {value}"
    return ""


def _may_deny(case: Case, fact: str) -> bool:
    # One that is made of an id, as "inn open" is, is no sentence to read a reply beside.
    bare = (each for each in case.world.variables.values() if not each.facts)
    by_id = (case.canon.fact(each, spell(case.state.get(each.slot.key))) for each in bare)
    return not fact or fact in by_id or denies(case, fact, MAY_DENY)


def _in_one_state(*readings: Reading) -> bool:
    return any(all(each.chance(state) > STATE for each in readings) for state in STATES)


def _other_state(case: Case) -> str:
    """Whether a thing that is broken, shut or missing is said to be well, or the reverse."""
    said = max(STATES, key=case.reading.chance)
    if not case.reads_as(said, above=STATE) or case.says("later"):
        return ""
    gist, weather = case.gist | _asked_about(case, case.line), case.language.weather.values()
    for variable, value, text in case.canon.alternatives(gist):
        if value != spell(case.state.get(variable.slot.key)):
            continue
        # The thing itself is what its values' facts have in common.
        facts = [case.canon.fact(variable, each) for each in variable.facts or variable.slot.values]
        gists = [case.language.gist(case.canon.line(fact)) for fact in facts if fact]
        thing = frozenset.intersection(*gists) if len(gists) > 1 else frozenset()
        # The fog is not the fog bell.
        thing = frozenset(s for s in thing if not any(cue.fullmatch(s) for cue in weather))
        named = len(thing & gist) >= (1 if case.language.spaced else min(2, len(thing) or 1))
        now = case.reader.recall(text) if named else None
        if now and now.chance(*STATES) - now.chance(said) > STATE and _may_deny(case, text):
            return f"{variable.id} is {value}"
    return ""


def _asked_about(case: Case, line: Line) -> frozenset[str]:
    """The words of the player's question, if the line answers it and names nothing itself."""
    if line is not case.line or not (case.player.asks and case.answers):
        return frozenset()
    if any(map(case.canon.is_named, case.gist)) or case.language.says("me", line):
        return frozenset()
    return case.language.gist(case.player)


def _reversed_truth(case: Case, line: Line) -> str:
    """Whether a clause says a known truth with a "not" added or a word turned round."""
    language = case.language
    if language.says("later", line):
        return ""
    # Lore is written once and for all, and may not know of what this very turn has changed.
    lore = case.lore_on(asked | case.gist) if (asked := _asked_about(case, line)) else case.lore
    truths = case.blackboard + ([] if case.verdict.outcome is Outcome.ACCEPT else lore)
    for clause in line.clauses:
        gist = language.gist(line, clause)
        for truth in truths if gist else ():
            for part in truth.clauses:
                if _reverses(case, line, clause, truth, part) and (
                    line is not case.line or _may_deny(case, truth.text)
                ):
                    return f'the world says "{truth.text}"'
    return ""


def _reverses(case: Case, line: Line, clause: Span, truth: Line, part: Span) -> bool:
    language = case.language
    ours, theirs = language.gist(line, clause), language.gist(truth, part)
    # "Is the crypt locked?" "Wide open."
    asked = frozenset(filter(case.canon.is_named, _asked_about(case, line)))
    shared = ours & theirs
    if not shared | (asked & theirs):
        return False
    flipped = language.denies(line, clause) != language.denies(truth, part)
    least = 2 if language.spaced else 3
    for pair in language.opposites:
        for one, other in (pair, pair[::-1]):
            said, known = one.search(line.plain, *clause), other.search(truth.plain, *part)
            if said and known and not one.search(truth.plain, *part):
                rest = (ours | asked) - language.gist(line, said.span())
                near = _beside(case, truth, known.span())
                same = sum(map(case.canon.is_named, rest & near)) >= least - 1
                return (
                    not flipped and bool(rest & near) and (same or len(shared) >= 0.6 * len(rest))
                )
    return flipped and len(shared) >= max(least, 0.85 * len(theirs), 0.75 * len(ours))


def _beside(case: Case, line: Line, span: Span) -> set[str]:
    """The stems nearest to a word, among which is whatever it describes."""
    tokens = [t for t in case.language.content(line) if not span[0] <= t.start < span[1]]
    tokens.sort(key=lambda token: min(abs(token.end - span[0]), abs(token.start - span[1])))
    return {token.stem for token in tokens[: 3 if case.language.spaced else 4]}
