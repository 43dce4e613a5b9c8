"""Score a model's unchecked replies in situations that it has not met."""

import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lazzi.gym.asking import ruling, second_opinion
from lazzi.gym.judge import Exchange, Judge
from lazzi.gym.phrases import phrases_for
from lazzi.gym.protected import granted
from lazzi.models import Model
from lazzi.narration.brief import Narrator
from lazzi.narration.keys import digest
from lazzi.narration.speech import defused
from lazzi.training.notebook import Notebook
from lazzi.training.replies import Written, each, passing
from lazzi.training.situations import Situation
from lazzi.validation import Validator
from lazzi.world.model import Outcome

LETTERS = "ABC"
_MATCHER = "You match a reply to the line that it answers. Answer with one letter."


@dataclass(frozen=True, slots=True)
class Marked:
    npc: str
    move: str
    outcome: str
    note: str
    player: str
    reply: str
    seconds: float
    # What the gym's judges found.
    faults: list[str]
    # None where no model judged it.
    answers: bool | None
    passes: bool


@dataclass(frozen=True, slots=True)
class Score:
    model: str
    replies: list[Marked]

    @property
    def totals(self) -> dict[str, float | None]:
        replies = self.replies
        judged = [reply.answers for reply in replies if reply.answers is not None]
        return {
            "holds": statistics.mean(not reply.faults for reply in replies),
            "answers": statistics.mean(judged) if judged else None,
            "passes": statistics.mean(reply.passes for reply in replies),
            "seconds": statistics.median(reply.seconds for reply in replies),
        }


class Examiner:
    """Only `passes` owes anything to the validator, which chose what the model learnt from."""

    def __init__(
        self,
        narrator: Narrator,
        validator: Validator,
        tests: Sequence[Situation],
        judge: tuple[str, Model] | None,
        notebook: Notebook,
    ) -> None:
        world, locale, speech = narrator.world, narrator.locale, narrator.speech
        self._narrator, self._validator, self._tests = narrator, validator, tests
        self._phrases = Judge(
            world, locale, phrases_for(locale, bool(speech.joiner)), speech.common
        )
        self._judge, self._notebook = judge, notebook
        self._talk = sorted({test.text for test in tests if test.verdict.small_talk})

    def score(self, name: str, written: Sequence[Written]) -> Score:
        pairs = list(zip(self._tests, written, strict=True))
        return Score(name, list(each(f"Judging {name}", lambda pair: self._mark(*pair), pairs)))

    def _mark(self, test: Situation, written: Written) -> Marked:
        verdict, sentences = test.verdict, written["sentences"]
        reply, note = self._narrator.speech.joiner.join(sentences), test.brief.directive
        after, given = test.state.after(verdict.changes), granted(verdict)
        said = Exchange(verdict.npc, after, verdict.outcome, given, [test.text], reply, reply, note)
        faults = [kind for kind, _ in self._phrases.findings(said)] if reply else ["silence"]
        answers = None
        if self._judge:
            name, judge = self._judge
            key = digest(name, test.key, reply)
            if verdict.outcome in (Outcome.ACCEPT, Outcome.REFUSE):
                # An aside alone does not show what the player asked for.
                asked = f"({self._label(test)}) {test.text}"
                found = self._notebook.get(
                    key, lambda: second_opinion(judge, replace(said, typed=[asked]))
                )
                faults += [kind for kind, _ in found]
            elif verdict.small_talk and len(self._talk) >= len(LETTERS):
                answers = bool(reply) and self._notebook.get(
                    key, lambda: self._matches(judge, test, reply)
                )
        passes = bool(sentences) and passing(self._validator, test, sentences) == sentences
        about = verdict.npc, verdict.move, verdict.outcome, note, test.text
        return Marked(*about, reply, written["seconds"], faults, answers, passes)

    def _label(self, test: Situation) -> str:
        narrator, npc = self._narrator, test.verdict.npc
        move = narrator.world.characters[npc].moves[test.verdict.move]
        return narrator.wordings.label(npc, move, test.state)

    def _matches(self, judge: Model, test: Situation, reply: str) -> bool:
        """Asked only whether a reply is to the point, a small judge says yes to anything."""
        chance = random.Random(test.key)
        others = [text for text in self._talk if text != test.text]
        lines = [test.text, *chance.sample(others, len(LETTERS) - 1)]
        chance.shuffle(lines)
        rows = [f'{letter}: "{defused(text)}"' for letter, text in zip(LETTERS, lines, strict=True)]
        question = "\n".join([*rows, f'Reply: "{defused(reply)}"', "Which line does it answer?"])
        return ruling(judge, _MATCHER, question)[:1] == LETTERS[lines.index(test.text)]
