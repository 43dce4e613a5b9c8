"""Find sealed statements in text that can be seen while they are sealed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from lazzi.authoring.cases import Cases
from lazzi.authoring.leaks import Shown, only_once_open, report_leaks
from lazzi.languages.words import is_question, stems
from lazzi.narration.sentences import cut
from lazzi.narration.speech import find, speech_for
from lazzi.narration.telling import covers, gist
from lazzi.prover.actions import shifts
from lazzi.prover.marks import keys_of
from lazzi.prover.proof import SECONDS
from lazzi.prover.questions import GLANCE, Questions
from lazzi.prover.search import Budget
from lazzi.prover.system import System
from lazzi.world.diagnostics import Report
from lazzi.world.model import (
    Assign,
    Const,
    Effect,
    Expression,
    Node,
    Op,
    Read,
    World,
)


def check_retold(world: World, report: Report) -> None:
    """Sealed lore that has no `words`, found by most of its own. It is too slow for every start."""
    facts = [
        (entry.id, locale, sentence)
        for entry in world.lore.values()
        if entry.sealed and not entry.words.by_locale
        for locale, text in entry.text.by_locale.items()
        for sentence in cut(text, speech_for(locale).abbreviations)
        if speech_for(locale).length(sentence) >= 3
    ]
    index: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for fact in facts:
        for stem in gist(fact[2], speech_for(fact[1]), fact[1]):
            index[stem].append(fact)

    def retold(text: str) -> Iterator[str]:
        for locale in world.locales:
            speech = speech_for(locale)
            near = {fact for stem in gist(text, speech, locale) for fact in index.get(stem, ())}
            said = [s for s in cut(text, speech.abbreviations) if not is_question(s)]
            for name, own, fact in near:
                if own == locale and any(_retells(s, fact, locale) for s in said):
                    yield name

    if facts:
        questions = Questions(System(world), Budget(GLANCE, SECONDS), GLANCE)
        report_leaks(
            world, report, retold, "the text", partial(_never_while_sealed, Cases(world), questions)
        )


def _retells(sentence: str, fact: str, locale: str) -> bool:
    """ "The butler did it" has too few rare words to go by, and counts only as it stands."""
    speech = speech_for(locale)
    if len(gist(fact, speech, locale)) < 3:
        return bool(find([stems(fact, locale)], stems(sentence, locale)))
    # A secret is given away even without its first word, which a capital would make a name.
    return covers([sentence], fact[:1].lower() + fact[1:], speech, locale)


def _never_while_sealed(
    cases: Cases, questions: Questions, shown: Shown, until: Expression
) -> bool:
    """In the states that can be reached, where `only_once_open` takes every variable as free."""
    sealed = until.root
    for effect in reversed(shown.effects):
        sealed = _before(sealed, effect)
    parts = [when.root for when in shown.when if when]
    parts += [Op("not", (other.root,)) for other in shown.unless if other]
    # Any roll can come up.
    parts = [p for p in parts if not any(key.startswith("roll.") for key in keys_of(p))]
    leaking = Op("and", (*parts, Op("not", (sealed,))))
    return only_once_open(cases, shown, until) or questions.ever(leaking).holds is False


def _before(node: Node, effect: Effect) -> Node:
    """What holds before the effect, if `node` holds after it."""
    if isinstance(node, Op):
        return Op(node.name, tuple(_before(part, effect) for part in node.args))
    if isinstance(node, Read) and isinstance(effect, Assign) and effect.key == node.key:
        return Const(effect.value)
    moves = (n for key, n in shifts(effect) if Read(key) == node and isinstance(n, int))
    return Op("+", (node, Const(by))) if (by := sum(moves)) else node
