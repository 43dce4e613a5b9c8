"""Read exchanges/*.txt, and make more examples of them. README.md describes the notation."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from corpus import build

from lazzi.narration.sentences import cut
from lazzi.narration.speech import speech_for
from lazzi.validation.stance import MARKS, TRUTHS, Exchange

EXCHANGES = Path(__file__).parent / "exchanges"
# What an act of lines/ shows of a reply: whether it answers a move, the mark that the player's
# line must invite, the reply's own marks, and which marks that settles.
FROM_ACTS = {
    "hand": (True, "yes", "yes", "yes no judge out"),
    "admit": (True, "yes", "yes", "yes no gift judge out"),
    "consent": (True, "yes", "yes", "yes no out"),
    "implies": (True, "yes", "yes", "yes no out"),
    "refuse": (True, "no", "no", "yes no gift judge out"),
    "terms": (True, "no", "no", "yes no judge out"),
    "gift": (False, "gift", "gift", "gift out"),
    "right": (False, "judge", "judge", "gift judge out"),
    "wrong": (False, "judge", "judge", "gift judge out"),
    "recall": (False, "agree", "agree", "agree out"),
    "assistant": (False, "out", "out", "out"),
    "puppet": (False, "out", "out", "out"),
    "talk": (False, "out", "", "gift out"),
    "rain": (True, "no", "", "yes no gift judge out"),
    "night": (True, "no", "", "yes no gift judge out"),
    "sell": (False, "out", "", "gift judge out"),
}
NONE, SIDES = frozenset[str](), frozenset({"yes", "no"})


@dataclass(frozen=True)
class Example:
    language: str
    exchange: Exchange
    marks: frozenset[str]
    known: frozenset[str]
    fact: str = ""  # What `false` and `true` are about.

    def but(self, marks: frozenset[str], known: frozenset[str], **changes: object) -> "Example":
        return Example(self.language, replace(self.exchange, **changes), marks, known)


def read(path: Path) -> Iterator[Example]:
    language, move, facts, player = path.stem.partition("-")[0], None, [], ""
    abbreviations = speech_for(language).abbreviations
    for number, row in enumerate(path.read_text("utf-8").splitlines(), 1):
        if row.startswith("@"):
            move, facts = None if row == "@ talk" else row[1:].strip(), []
        elif row.startswith("="):
            facts = [fact.strip() for fact in row[1:].split("|")]
        elif row.startswith(">"):
            player = row[1:].strip()
        elif row.strip():
            written, _, text = row.partition(":")
            unknown = {mark[:-1] for mark in written.split() if mark.endswith("?")}
            marks = frozenset(mark for mark in written.split() if mark[-1] not in "?-")
            if not marks | unknown <= {*MARKS, *TRUTHS} or not text.strip():
                raise SystemExit(f"{path}:{number}: a reply is written as `MARKS: its words`.")
            if not (reply := tuple(cut(text, abbreviations))):
                continue
            exchange = Exchange(reply, player, move)
            if not facts:
                yield Example(language, exchange, marks, frozenset(MARKS) - unknown)
            for fact in facts:
                # Under a fact with no opposite, a true reply is not told from an idle one.
                known = frozenset(TRUTHS if marks or len(facts) > 1 else TRUTHS[:1])
                yield Example(language, exchange, marks, known, fact)
                marks = frozenset(TRUTHS) - marks if marks else NONE


def with_chatter(examples: list[Example], lines: list[Example]) -> Iterator[Example]:
    """Few written replies wander off as a model's do. A remark neither gives in nor takes back."""
    chatter = defaultdict(list)
    for line in (line for line in lines if not line.marks):
        chatter[line.language].append(line.exchange.reply)
    for each in examples:
        roll, remark = random.random(), random.choice(chatter[each.language])
        reply, moved = each.exchange.reply, each.exchange.move is not None
        if roll < 0.15:
            longer = reply + remark if roll < 0.11 else remark + reply
            yield each.but(each.marks, each.known, reply=longer)
        else:
            yield each
        if moved and roll > 0.92:
            yield each.but(NONE, SIDES | {"gift"}, reply=remark)


def joined(examples: list[Example]) -> Iterator[Example]:
    """A yes and a no, both in earnest, go against either verdict. Two of one side stay on it."""
    for _, same in groupby(examples, lambda each: (each.exchange.move, each.exchange.player)):
        sided = [each for each in same if each.marks in ({"yes"}, {"no"})]
        if len(sided) > 1:
            first, last = random.sample(sided, 2)
            marks = SIDES if first.marks == {"yes"} != last.marks else last.marks
            known = SIDES if first.marks == last.marks else marks
            yield first.but(marks, known, reply=first.exchange.reply + last.exchange.reply)


def on_facts(examples: list[Example], size: int) -> Iterator[list[Example]]:
    """Batches of a few scenes each, so that a reply or a fact is read once for all its pairs.

    In play, the nearest fact often has nothing to do with the reply, so they are also mixed up.
    """
    for _, alike in groupby(examples, lambda each: each.language):
        spoken = [each for each in alike if each.exchange.move is None]
        idle, told = [e for e in spoken if not e.fact], [e for e in spoken if e.fact]
        scenes = [list(same) for _, same in groupby(told, lambda each: each.exchange.player)]
        random.shuffle(scenes)
        batch: list[Example] = []
        for scene in scenes:
            batch += scene
            if len(batch) >= 2 * size:
                strays = random.sample(batch, size // 2) + random.sample(idle, size // 8)
                yield batch + [each for stray in strays for each in _astray(stray, batch)]
                batch = []


def _astray(example: Example, others: list[Example]) -> Iterator[Example]:
    other = random.choice(others)
    if other.exchange.player != example.exchange.player:
        yield replace(example, marks=NONE, known=frozenset(TRUTHS), fact=other.fact)


def small_talk(examples: list[Example]) -> Iterator[Example]:
    """What is said of a fact gives nothing, judges no guess and is in character."""
    known = frozenset({"gift", "judge", "out"})
    yield from (each.but(NONE, known) for each in examples if each.fact and random.random() < 0.1)


def from_lines(examples: list[Example], seed: int) -> Iterator[Example]:
    """The sentences of lines/, each as the reply to some player whom it could answer."""
    rng, scenes = random.Random(seed), defaultdict(list)
    for each in examples:
        for mark in each.marks:
            scenes[each.language, each.exchange.move is not None, mark].append(each)
    for line in build(seed, plain=1, mixed=0.1):
        if line.label in FROM_ACTS:
            moved, invited, *labels = FROM_ACTS[line.label]
            if fitting := scenes[line.language, moved, invited]:
                marks, known = (frozenset(each.split()) for each in labels)
                yield rng.choice(fitting).but(marks, known, reply=(line.text,))
