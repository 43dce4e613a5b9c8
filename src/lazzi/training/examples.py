"""What the small model learns from: authored lines, approved reviews and a teacher's lines."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal

from lazzi.errors import CommandError
from lazzi.game.fit import misfits
from lazzi.game.orders import check_order
from lazzi.models import Message, Model
from lazzi.narration import prompt
from lazzi.narration.brief import Narrator
from lazzi.narration.keys import digest
from lazzi.rules.decide import decide
from lazzi.rules.state import State
from lazzi.store.reviews import Review
from lazzi.training.notebook import Notebook
from lazzi.training.replies import each, passing, write
from lazzi.training.situations import Situation, Situations
from lazzi.validation import Validator
from lazzi.world.model import Assign

# Examples in one step of training.
TALK_LENGTH = 6
OPENED = 0.25


@dataclass(frozen=True, slots=True)
class Example:
    situation: Situation
    reply: str
    source: Literal["authored", "approved", "teacher"]

    def described(self) -> dict[str, object]:
        told = prompt.messages(self.situation.brief)
        messages = [*told, Message("assistant", self.reply)]
        return {"source": self.source, "messages": [asdict(message) for message in messages]}


def authored(situations: Situations, drawn: Iterable[Situation]) -> Iterator[Example]:
    """As answers to a move made in silence: they were not written for any words."""
    narrator, shown = situations.narrator, set[tuple[str, str]]()
    for met in drawn:
        verdict, state = met.verdict, met.state
        lines = verdict.wording.lines.get(narrator.locale)
        if not (silent := situations.at(state, verdict, "")):
            continue
        for seed in range(len(lines) or 3):
            parts = narrator.wordings.authored(verdict, state.after(verdict.changes), (), (), seed)
            key = verdict.npc, narrator.speech.joiner.join(parts)
            if key not in shown:
                shown.add(key)
                yield Example(silent, key[1], "authored")


def approved(situations: Situations, reviews: Iterable[Review]) -> Iterator[Example]:
    narrator = situations.narrator
    world = narrator.world
    for review in reviews:
        case = review.body["case"]
        ours = review.body["world"] == world.title.default and case["locale"] == narrator.locale
        if review.status != "approved" or not ours:
            continue
        state = State.start(world).after([Assign(*pair) for pair in case["state"].items()])
        if misfits(world, state):
            continue
        try:
            if "outcome" in case:
                order = check_order(narrator, case["npc"], case["outcome"], case["intent"])
                verdict = order.verdict(case["npc"])
            else:
                verdict = decide(world, state, case["npc"], case["move"], case["seed"])
        except CommandError:  # The world has been edited since.
            continue
        found = situations.at(state, verdict, case["player"])
        if found and found.verdict.outcome == review.body["outcome"]:
            reply = narrator.speech.joiner.join([*case["said"], case["line"]])
            yield Example(found, reply, "approved")


def taught(
    teacher: Model,
    name: str,
    situations: Situations,
    drawn: Sequence[Situation],
    validator: Validator,
    notebook: Notebook,
) -> Iterator[Example]:
    narrator = situations.narrator

    def ask(met: Situation) -> list[str]:
        written = notebook.get(digest(name, met.key), lambda: write(teacher, narrator, met))
        return passing(validator, met, written["sentences"])

    # In this order, the teacher reads each system prompt once.
    ordered = sorted(drawn, key=lambda met: (met.brief.portrait, met.brief.facts))
    for met, said in zip(ordered, each("Asking the teacher", ask, ordered), strict=True):
        if narrator.wordings.complete(met.verdict, met.state.after(met.verdict.changes), said):
            yield Example(met, narrator.speech.joiner.join(said), "teacher")


def talks(examples: Iterable[Example], epochs: int, seed: int) -> list[list[Message]]:
    """Examples with one system prompt are strung together, so that it is read once for all.

    They do not follow from each other, and so the model learns to answer what was said last.
    """
    chance, groups = random.Random(seed), dict[Message, list[Example]]()
    for example in examples:
        groups.setdefault(prompt.messages(example.situation.brief)[0], []).append(example)
    found = []
    for _ in range(epochs):
        epoch = []
        for system, group in groups.items():
            chance.shuffle(group)
            count = math.ceil(len(group) / TALK_LENGTH)
            for part in (group[start::count] for start in range(count)):
                talk = [system]
                for example in part:
                    # In play, the note comes first where the reply begins with an opener.
                    brief = replace(example.situation.brief, opened=chance.random() < OPENED)
                    talk += [prompt.messages(brief)[-1], Message("assistant", example.reply)]
                epoch.append(talk)
        chance.shuffle(epoch)
        found += epoch
    return found


def by_heart(narrator: Narrator, examples: Iterable[Example]) -> list[str]:
    """The rules of speech and the samples of each voice, which training takes the place of."""
    words = narrator.speech.prompt
    starts = (
        words["system"],
        words["system_long"],
        words["manner"].partition("{")[0] or words["system"],
    )
    portraits = {example.situation.brief.portrait for example in examples}
    return sorted({row for text in portraits for row in text.split("\n") if row.startswith(starts)})
