"""The checks for one world in one language, and the order they run in."""

from collections.abc import Callable, Iterable

from lazzi.models import heap
from lazzi.rules.decide import character
from lazzi.validation.actions import check_action
from lazzi.validation.amounts import check_amounts
from lazzi.validation.answers import check_answer
from lazzi.validation.canon import Canon
from lazzi.validation.case import Case
from lazzi.validation.content import ContentFilter
from lazzi.validation.culprits import check_culprits
from lazzi.validation.deeds import check_deeds
from lazzi.validation.dictionary import dictionary_of, words_of
from lazzi.validation.facts import check_facts
from lazzi.validation.goods import check_wares
from lazzi.validation.language import language_for
from lazzi.validation.leaks import Leaks
from lazzi.validation.lies import check_lies
from lazzi.validation.manner import check_form, check_manner, check_repeat
from lazzi.validation.names import check_names
from lazzi.validation.paraphrases import Paraphrases
from lazzi.validation.promises import check_promises
from lazzi.validation.reader import shared_reader
from lazzi.validation.scene import Reason, Scene
from lazzi.validation.story import check_story
from lazzi.validation.tongue import check_language
from lazzi.world.model import World

# No one says this much in a breath, and the time to check it would have no bound.
LONGEST = 1000

Check = Callable[[Case], Iterable[Reason]]
ALWAYS: list[Check] = [check_amounts, check_form, check_language, check_names]
SPEECH: list[Check] = [check_manner, check_deeds, check_promises, check_wares, check_answer]
SPEECH += [check_facts, check_lies, check_culprits]


class Checks:
    def __init__(self, world: World, locale: str) -> None:
        language = language_for(locale)
        self._canon = Canon(world, locale.casefold(), language)
        dictionary_of(language)
        for code in ("en", *language.neighbours):
            words_of(code, "common")
        self._reader = shared_reader()
        self._paraphrases = Paraphrases(self._canon, self._reader)
        self._leaks = Leaks(self._canon)
        self._content = ContentFilter(self._canon)
        heap.trim()

    def run(self, sentence: str, scene: Scene) -> list[Reason]:
        character(self._canon.world, scene.verdict.npc)
        if len(sentence) > LONGEST:
            # Exact, because the checks that no approval may override have not been run.
            return [Reason("character", f"longer than {LONGEST} characters", exact=True)]
        case = Case(sentence, scene, self._canon, self._reader)
        checks: list[Check] = [self._leaks.check]
        if case.narrates:
            checks += [check_form, check_names, self._content.check, self._paraphrases.check]
            # In place of an action, a game master has names and labels, which claim nothing.
            checks += [] if scene.action else [check_language, check_story]
            return [reason for check in checks for reason in check(case)]
        if not scene.action:
            checks.append(check_repeat)
        if not case.is_authored:
            checks += [*ALWAYS, self._content.check]
            checks.extend([check_action] if scene.action else SPEECH)
            checks.append(self._paraphrases.check)
        return [reason for check in checks for reason in check(case)]
