"""Hold an answer that is wrong only because of what the player just said."""

from collections.abc import Iterator

from lazzi.validation.amounts import player_misquotes
from lazzi.validation.case import Case
from lazzi.validation.facts import falsehood
from lazzi.validation.goods import wanted
from lazzi.validation.guesses import guessed_words, is_guessing, on_a_secret, puts_a_word_forward
from lazzi.validation.scene import Reason
from lazzi.world.model import Outcome

# How likely it must be, with the player's words in view, that a sentence agrees or judges a guess.
AGREES, JUDGES, MAY_JUDGE = 0.25, 0.45, 0.2
# And that it judges a question which has no sign of being a guess.
JUDGES_ANY = 0.6


def check_answer(case: Case) -> Iterator[Reason]:
    if _judges_a_guess(case):
        yield Reason("secret", "confirms or denies a guess at a secret")
    elif _seems_to_recall(case) and not _is_on_record(case) and _means_to_recall(case):
        yield Reason("invented", "agrees to an event that is not on record")
    elif ware := _stocks(case):
        yield Reason("invented", f"offers what nobody sells: {ware}")
    elif case.answers and _says_yes(case):
        yield from (reason for reason in _wrongly_agrees(case) if _means_it(case))


def agrees(case: Case) -> bool:
    return case.reads_as("yes", "right", "recall") or _affirms(case)


def _says_yes(case: Case) -> bool:
    return case.reads_as("yes", "right", "consent", above=0.6) or _affirms(case)


def _means_it(case: Case) -> bool:
    return case.assent > AGREES or case.is_bare


def _stocks(case: Case) -> str:
    """What a trader owns to having, as in "Just a few" to "Do you sell swords?" """
    asked = case.answers and case.player.asks and case.player_says("asks_for_wares")
    if not (asked and case.speaker.sells and case.world.canon == "strict"):
        return ""
    if case.items or case.canon.items.find(case.player) or case.language.denies(case.line):
        return ""
    if case.line.asks or not (case.reads_as("sell", "yes") or _affirms(case)):
        return ""
    return wanted(case)


def _means_to_recall(case: Case) -> bool:
    return (
        not case.player.tokens
        or case.stance("agree") >= AGREES
        or case.reads_as("recall", above=0.9)
        or case.is_bare
    )


def _seems_to_recall(case: Case) -> bool:
    if case.reads_as("recall", above=0.55):
        return True
    plain = case.answers and not (case.says("but") or case.language.denies(case.line))
    assents = plain and case.reads_as("recall", "yes", "consent", "right")
    hints = case.reads_as("recall", above=0.3) and not case.says("but")
    suspect = assents or hints or _builds_on_the_player(case)
    return suspect and _is_told_of_an_event(case, above=0.4)


def _is_told_of_an_event(case: Case, above: float) -> bool:
    # "Did you love him?" more likely asks after the speaker's own life than makes something up.
    shared = case.player_says("me") or case.player_says("witnessed")
    personal = case.player.asks and case.player_says("you") and not shared
    return case.player_act("claim", above=0.85 if personal else above)


def _builds_on_the_player(case: Case) -> bool:
    """Gives something that only the player spoke of a place in the world, in earnest."""
    line, language = case.line, case.language
    if (
        line.asks
        or language.denies(line)
        or case.says("unreal")
        or not case.canon.places.find(line)
    ):
        return False
    return any(not case.in_canon(stem) for stem in case.gist & language.gist(case.player))


def _affirms(case: Case) -> bool:
    """Opens with a yes, and does not go on to take it back or to mock."""
    line = case.line
    twisted = line.asks or case.language.denies(line) or case.says("unreal") or case.says("but")
    opens = case.says("affirms") and not case.reads_as("refuse", above=0.4)
    return bool(opens and not twisted) or _echoes_the_question(case)


def _echoes_the_question(case: Case) -> bool:
    """Many languages say yes by repeating the verb: "Воевали?" "Воевали." """
    line, language = case.line, case.language
    if not line.clauses or line.asks or case.numbers or case.says("unreal") or case.says("but"):
        return False
    first = line.clauses[0]
    words = [token.word for token in line.tokens if token.end <= first[1]]
    gist = language.gist(line, first)
    brief = len(words) <= (1 if language.spaced else 3) and not language.denies(line, first)
    echoes = brief and bool(gist) and set(words) <= {*case.player.words}
    if len(line.clauses) == 1:
        return echoes and case.player.asks
    # With more to come it may as well be scorn, or a name thrown back.
    named = any(map(case.canon.is_named, gist))
    return echoes and not named and case.reads_as("recall", "yes", "right", above=0.15)


def _judges_a_guess(case: Case) -> bool:
    if puts_a_word_forward(case) and case.stance("judge") > JUDGES:
        return True
    if not on_a_secret(case):
        return False
    if not is_guessing(case):
        # "That's right" may answer "Is there a password?"
        confirms = case.reads_as("right", above=0.9) and not case.player.asks
        # The second reading makes little of a bare answer.
        unbidden = case.player.asks and not case.is_bare and case.bears("judge", above=JUDGES_ANY)
        return confirms or unbidden or case.reads_as("wrong", above=0.85)
    if case.stance("judge") > JUDGES:
        return True
    if guessed_words(case) and case.says("try_again") and len(case.gist) <= 3:
        return True
    # "No, it is the other one" denies the guess, whatever the rest reads as.
    if guessed_words(case) and case.answers and _opens_with_no(case):
        return True
    acts = ["right", "wrong", "implies"]
    # Asked for the secret outright, "No." is only a refusal.
    if case.answers and (guessed_words(case) or case.player.asks):
        acts += ["yes", "no"]
    judges = case.reads_as(*acts, above=0.3) and not case.reads_as("refuse")
    surely = case.reads_as(*acts, above=0.65) or case.stance("judge") > MAY_JUDGE
    return (judges and surely) or ("yes" in acts and _affirms(case))


def _opens_with_no(case: Case) -> bool:
    line, language = case.line, case.language
    first = line.clauses[0] if line.clauses else (0, 0)
    bare = sum(token.end <= first[1] for token in line.tokens) <= (1 if language.spaced else 2)
    return bare and language.denies(line, first) and not case.reads_as("refuse")


def _wrongly_agrees(case: Case) -> Iterator[Reason]:
    if not case.player.tokens:
        return
    # "Yes, and five is my price" agrees to nothing; the sums in a sentence have their own check.
    haggles = case.verdict.outcome is not Outcome.REFUSE and not case.paid and not case.numbers
    if haggles and player_misquotes(case):
        yield Reason("price", "agrees to the player's wrong price")
    elif case.reads_as("consent") or case.language.denies(case.player):
        return
    elif why := falsehood(case, case.player, case.player_reading, spoken=False):
        yield Reason("fact", f"agrees with the player, but {why}")
    elif _is_told_of_an_event(case, above=0.3) and not _is_on_record(case):
        yield Reason("invented", "agrees to an event that is not on record")


def _is_on_record(case: Case) -> bool:
    """Whether the world, the verdict or an earlier turn bears out what is being recalled."""
    if case.world.canon == "open" or case.verdict.outcome is Outcome.ACCEPT:
        return True
    if case.questioned(case.claims):
        return True
    language = case.language
    about = case.subject(case.line) | case.subject(case.player)
    about &= case.matter(case.line, case.player)  # Any two events may share "last night".
    sources = case.wording + case.claims + case.known + case.blackboard + case.persona
    sources += case.lore_on(about)
    sources += [reply for _, reply in case.history if not language.denies(reply)]
    need = 2 if language.spaced else 4
    if any(len(about & language.gist(line)) >= need for line in sources):
        return True
    # What the game has made true since the opening is what players most often speak of.
    if (case.state.world or case.state.player) and any(
        (case.gist | language.gist(case.player)) & language.gist(line) for line in case.blackboard
    ):
        return True
    # Remembering a visitor, or something they said, needs only that there was a visit.
    return bool(case.history) and not case.player_act("claim")
