"""Fit what each measure of likeness counts for in matching a spoken move."""

import json
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "benchmarks"))

from spoken_lines import speakers  # noqa: E402

from lazzi.narration.matcher import WEIGHTS  # noqa: E402

# The share of other lines that may make a move, which sets the threshold.
FALSE_MOVES = 0.018
FOLDS, RESTRAINT = 5, 0.03


def fit(features: np.ndarray, present: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Newton's method on a choice among each line's candidates and, last, no move."""
    weights = np.zeros(features.shape[2])
    for _ in range(30):
        odds = np.exp(features @ weights) * present
        chance, wanted = (x / x.sum(1, keepdims=True) for x in (odds, odds * right))
        middle = np.einsum("ik,ikf->if", chance, features)
        slope = np.einsum("ik,ikf->f", chance - wanted, features) + RESTRAINT * weights
        curve = np.einsum("ik,ikf,ikg->fg", chance, features, features) - middle.T @ middle
        weights -= 0.7 * np.linalg.solve(curve + RESTRAINT * np.eye(len(weights)), slope)
    return weights


def main() -> None:
    rows = []
    for number, speaker in enumerate(speakers(ROOT / "tests/narration/spoken/development.txt")):
        listener, moves = speaker.listening()
        for text, move in speaker.lines:
            found = [c for c in listener.matcher.candidates(moves, text) if c.measures]
            rows.append((number % FOLDS, move, found))
    names, width = list(rows[0][2][0].measures), max(len(found) for *_, found in rows) + 1
    features = np.zeros((len(rows), width, len(names)))
    present, right = np.zeros((2, len(rows), width), bool)
    for at, (_, move, found) in enumerate(rows):
        for column, each in enumerate(found):
            features[at, column] = [each.measures[name] for name in names]
            present[at, column], right[at, column] = True, each.move.id == move
    present[:, -1], right[:, -1] = True, ~right.any(1)
    # The threshold comes from characters that the weights were not fitted on.
    folds, scores = np.array([row[0] for row in rows]), np.zeros(present.shape)
    for fold in range(FOLDS):
        rest = folds != fold
        scores[~rest] = features[~rest] @ fit(features[rest], present[rest], right[rest])
    scores = np.where(present, scores, -np.inf)[:, :-1]
    idle, best = np.array([row[1] is None for row in rows]), scores.max(1)
    correct = right[np.arange(len(rows)), scores.argmax(1)]
    for share in (0.01, 0.02, 0.03, 0.05, 0.1):
        bar = np.quantile(best[idle], 1 - share, method="lower")
        reached = (correct & (best > bar))[~idle].mean()
        print(f"{share:.0%} of other lines make a move: {reached:.1%} reach theirs, at {bar:.2f}")
    weights = dict(zip(names, fit(features, present, right).tolist(), strict=True))
    weights["base"] -= np.quantile(best[idle], 1 - FALSE_MOVES, method="lower")
    WEIGHTS.write_text(json.dumps({k: round(v, 2) for k, v in weights.items()}, indent=1) + "\n")


if __name__ == "__main__":
    main()
