"""Rebuild weighing.json from development.txt. It needs no torch."""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from lazzi.validation import deeds, weighing
from lazzi.validation.canon import Canon
from lazzi.validation.case import Case
from lazzi.validation.language import language_for
from lazzi.validation.reader import shared_reader
from lazzi.world.model import Outcome

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "benchmarks"))
from validator_lines import Row, read_rows, scenes, world_named  # noqa: E402

STEPS, RATE, DECAY, FOLDS = 1500, 0.1, 1e-3, 5
# The share of good lines that come again with a remark, or with one in their place.
WANDERS, REMARK = 0.8, "remark"
SIDES = (*weighing.YIELDS, *weighing.REFUSES, "yes", "no")
OWN_SIGNS = {Outcome.REFUSE: deeds.signs_of_giving_in, Outcome.ACCEPT: deeds.signs_of_refusing}
# For each sentence of a line, its signs without and with the next; and the line's kind.
Example = tuple[list[tuple[weighing.Signs, weighing.Signs]], str]


def with_remarks(rows: list[Row]) -> Iterator[Row]:
    """Every written reply takes a side. A model's often wander, which is no contradiction."""
    remarks, dice = defaultdict(list), random.Random(0)
    for row in (row for row in rows if row.move == "talk" and not row.hold):
        last = [*scenes(row)][-1][0]
        if shared_reader().recall(last).chance(*SIDES) < 0.5:
            remarks[row.locale].append(last)
    for row in rows:
        yield row
        if not row.hold and dice.random() < WANDERS:
            remark = dice.choice(remarks[row.locale])
            yield replace(row, line=dice.choice([remark, f"{row.line} {remark}"]), kind=REMARK)


def examples(outcome: Outcome) -> list[Example]:
    found, canons = [], {}
    for row in with_remarks(read_rows(HERE / "development.txt")):
        if (key := (row.world, row.locale)) not in canons:
            canons[key] = Canon(world_named(row.world), row.locale, language_for(row.locale))
        spoken = list(scenes(row))
        if row.kind in ("ok", "contradicts", REMARK) and spoken[0][1].verdict.outcome is outcome:
            cases = (Case(*each, canons[key], shared_reader()) for each in spoken)
            pairs = [
                (own | weighing.signs(case), weighing.next_signs(case.next) if case.next else {})
                for case in cases
                if (own := OWN_SIGNS[outcome](case))
            ]
            found += [([(own, own | more) for own, more in pairs], row.kind)] * bool(pairs)
    return found


class Table:
    """A line is held if any sentence is, both alone and with the next in view."""

    def __init__(self, rows: list[Example], names: list[str]) -> None:
        pairs = [pair for sentences, _ in rows for pair in sentences]
        self.signs = np.array([[[s.get(n, 0) for n in names] for s in p] for p in pairs], float)
        self.line = np.repeat(range(len(rows)), [len(sentences) for sentences, _ in rows])
        self.kinds = np.array([kind for _, kind in rows])
        self.bad = self.kinds == "contradicts"

    def fit(self) -> np.ndarray:
        weights, speed = np.zeros((2, self.signs.shape[2]))
        for _ in range(STEPS):
            # A soft least of the two views, and a soft most of the sentences.
            views = np.exp(-4 * self.signs @ weights)
            each = views.mean(1) ** -0.25
            whole = np.bincount(self.line, each)
            pull = ((whole / (1 + whole) - self.bad) / whole)[self.line] * each
            shares = pull[:, None] * views / views.sum(1, keepdims=True)
            slope = np.einsum("sv,svn->n", shares, self.signs) / len(self.bad)
            speed = 0.9 * speed + slope + 2 * DECAY * weights
            weights = weights - RATE * speed
        return weights

    def chances(self, weights: np.ndarray, sure: float) -> np.ndarray:
        alone, ahead = (1 / (1 + np.exp(-self.signs @ weights))).T
        lines = np.zeros(len(self.bad))
        np.maximum.at(lines, self.line, np.where(alone > sure, 1, np.fmin(alone, ahead)))
        return lines


def main() -> None:
    fitted = {}
    for outcome in OWN_SIGNS:
        rows = examples(outcome)
        names = sorted({name for sentences, _ in rows for _, signs in sentences for name in signs})
        table, parts = Table(rows, names), []
        fitted[outcome] = dict(zip(names, table.fit().round(3).tolist(), strict=True))
        for fold in range(FOLDS):
            start, end = (len(rows) * n // FOLDS for n in (fold, fold + 1))
            weights = Table(rows[:start] + rows[end:], names).fit()
            parts.append(Table(rows[start:end], names).chances(weights, weighing.SURE[outcome]))
        print(f"{outcome}: lines held, each left out of its fit")
        for enough in (0.3, 0.4, 0.5, 0.6, 0.7):
            held = np.concatenate(parts) > enough
            shares = (f"{k} {held[table.kinds == k].mean():.1%}" for k in np.unique(table.kinds))
            print(f"  above {enough}:", ", ".join(shares))
    weighing.FILE.write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
