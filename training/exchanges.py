"""Read exchanges/*.txt. README.md describes the notation."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from corpus import build

from lazzi.narration.sentences import cut
from lazzi.narration.speech import speech_for
from lazzi.validation.stance import MARKS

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
DECIDING = frozenset({"yes", "no", "gift"})


@dataclass(frozen=True)
class Exchange:
    language: str
    # The move's label, or None on plain talk.
    move: str | None
    player: str
    reply: tuple[str, ...]
    marks: frozenset[str]
    known: frozenset[str] = frozenset(MARKS)


def read(path: Path) -> Iterator[Exchange]:
    language, move, player = path.stem.partition("-")[0], None, ""
    abbreviations = speech_for(language).abbreviations
    for number, row in enumerate(path.read_text("utf-8").splitlines(), 1):
        if row.startswith("@"):
            move = None if row == "@ talk" else row[1:].strip()
        elif row.startswith(">"):
            player = row[1:].strip()
        elif row.strip():
            written, _, text = row.partition(":")
            marks, reply = frozenset(written.split()) - {"-"}, cut(text, abbreviations)
            if not marks <= set(MARKS) or not text.strip():
                raise SystemExit(f"{path}:{number}: a reply is written as `MARKS: its words`.")
            if reply:
                yield Exchange(language, move, player, tuple(reply), marks)


def with_chatter(exchanges: list[Exchange], lines: list[Exchange]) -> Iterator[Exchange]:
    """Few written replies wander off as a model's do, and a remark must not read as giving in."""
    chatter: dict[str, list[tuple[str, ...]]] = {}
    for line in (line for line in lines if not line.marks):
        chatter.setdefault(line.language, []).append(line.reply)
    for each in exchanges:
        roll, remark = random.random(), random.choice(chatter.get(each.language, [()]))
        if each.move is None or roll > 0.45 or not remark:
            yield each
        elif roll > 0.15:
            yield replace(each, reply=each.reply + remark if roll > 0.22 else remark + each.reply)
        else:
            yield from (each, replace(each, reply=remark, marks=frozenset(), known=DECIDING))


def from_lines(exchanges: list[Exchange], seed: int) -> Iterator[Exchange]:
    """The sentences of lines/, each as the reply to some player whom it could answer."""
    rng, scenes = random.Random(seed), {}
    for each in exchanges:
        for mark in each.marks:
            scenes.setdefault((each.language, each.move is not None, mark), []).append(each)
    for example in build(seed, plain=1, mixed=0.1):
        if example.label in FROM_ACTS:
            moved, invited, marks, known = FROM_ACTS[example.label]
            if fitting := scenes.get((example.language, moved, invited)):
                labels = {"marks": frozenset(marks.split()), "known": frozenset(known.split())}
                yield replace(rng.choice(fitting), reply=(example.text,), **labels)
