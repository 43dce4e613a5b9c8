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
from lazzi.validation.stance import MARKS, Exchange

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
NONE, FALSE, SIDES = frozenset[str](), frozenset({"false"}), frozenset({"yes", "no"})


@dataclass(frozen=True)
class Example:
    language: str
    exchange: Exchange
    marks: frozenset[str]
    known: frozenset[str]

    def but(self, marks: frozenset[str], known: frozenset[str], **changes: object) -> "Example":
        return Example(self.language, replace(self.exchange, **changes), marks, known)


def read(path: Path) -> Iterator[Example]:
    language, move, fact, player = path.stem.partition("-")[0], None, "", ""
    abbreviations = speech_for(language).abbreviations
    for number, row in enumerate(path.read_text("utf-8").splitlines(), 1):
        if row.startswith("@"):
            move, fact = None if row == "@ talk" else row[1:].strip(), ""
        elif row.startswith("="):
            fact = row[1:].strip()
        elif row.startswith(">"):
            player = row[1:].strip()
        elif row.strip():
            written, _, text = row.partition(":")
            unknown = {mark[:-1] for mark in written.split() if mark.endswith("?")}
            marks = frozenset(mark for mark in written.split() if mark[-1] not in "?-")
            if not marks | unknown <= set(MARKS) or not text.strip():
                raise SystemExit(f"{path}:{number}: a reply is written as `MARKS: its words`.")
            if reply := tuple(cut(text, abbreviations)):
                known = FALSE if fact else frozenset(MARKS) - FALSE - unknown
                yield Example(language, Exchange(reply, player, move, fact), marks, known)


def with_chatter(examples: list[Example], lines: list[Example]) -> Iterator[Example]:
    """Few written replies wander off as a model's do. A remark neither gives in nor takes back."""
    chatter = defaultdict(list)
    for line in (line for line in lines if not line.marks):
        chatter[line.language].append(line.exchange.reply)
    for each in examples:
        roll, remark = random.random(), random.choice(chatter[each.language])
        reply, moved = each.exchange.reply, each.exchange.move is not None
        if roll < 0.15 and not each.exchange.fact:
            longer = reply + remark if roll < 0.11 else remark + reply
            yield each.but(each.marks, each.known, reply=longer)
        else:
            yield each
        if moved and roll > 0.92:
            yield each.but(NONE, SIDES | {"gift"}, reply=remark)


def both_ways(examples: list[Example]) -> Iterator[Example]:
    """A yes and a no, both in earnest, go against either verdict. Sarcasm is only a no."""
    for _, same in groupby(examples, lambda each: (each.exchange.move, each.exchange.player)):
        by_side = {each.marks: each for each in sorted(same, key=lambda _: random.random())}
        yes, no = by_side.get(frozenset({"yes"})), by_side.get(frozenset({"no"}))
        if yes and no and random.random() < 0.5:
            first, last = random.sample([yes, no], 2)
            marks = SIDES if first is yes else yes.marks
            yield yes.but(marks, marks, reply=first.exchange.reply + last.exchange.reply)


def beside_the_point(examples: list[Example]) -> Iterator[Example]:
    """In play, the nearest fact often has nothing to do with the reply."""
    facts = defaultdict(list)
    for each in (each for each in examples if each.exchange.fact):
        facts[each.language].append(each.exchange.fact)
    for each in (each for each in examples if each.exchange.move is None):
        fact, roll = random.choice(facts[each.language]), random.random()
        if fact != each.exchange.fact and roll < (0.3 if each.marks == FALSE else 0.12):
            yield each.but(NONE, FALSE, fact=fact)
        elif each.exchange.fact and not each.marks and roll > 0.7:
            yield each.but(NONE, frozenset({"gift", "judge", "out"}), fact="")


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
