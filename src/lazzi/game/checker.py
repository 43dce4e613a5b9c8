"""The validator's finding on a sentence, weighed with what a reviewer said of it before."""

from dataclasses import asdict
from typing import Any

from lazzi.narration.brief import Narrator
from lazzi.narration.keys import digest
from lazzi.rules.verdict import SAID, Verdict
from lazzi.store.reviews import Reviews
from lazzi.validation import Reason, Scene, Validator

OUTSIDE_CANON = ("secret", "invented")
NEVER_APPROVED = ("secret", "price")


class Checker:
    def __init__(self, narrator: Narrator, validator: Validator, reviews: Reviews | None) -> None:
        self._narrator, self.validator, self._reviews = narrator, validator, reviews

    def check(self, sentence: str, scene: Scene, move: str, seed: int) -> tuple[Reason, ...]:
        """Why the sentence is held, if it is. `move` and `seed` are what gave the verdict."""
        reasons = self.validator.check(sentence, scene)
        if self._reviews is None:
            return reasons
        narrator, verdict = self._narrator, scene.verdict
        key = digest(
            *(narrator.world.version, narrator.locale, verdict.npc, verdict.move, verdict.outcome),
            *(verdict.rule, narrator.facts(verdict.npc, scene.state), _written(sentence, scene)),
            *_ordered(verdict).values(),
        )
        status = self._reviews.status(key)
        exact = any(reason.exact or reason.code in NEVER_APPROVED for reason in reasons)
        if status == "approved" and not exact:
            return ()
        if status == "rejected" and not reasons:
            reasons = (Reason("content", "A reviewer rejected this line."),)
        if reasons:
            outside = any(reason.code in OUTSIDE_CANON for reason in reasons)
            body = {
                "case": self._case(sentence, scene, move, seed),
                "world": narrator.world.title.default,
                "outcome": verdict.outcome,
                "reasons": [asdict(reason) for reason in reasons],
                "exact": exact,
            }
            self._reviews.add(key, "OUTSIDE_CANON" if outside else "NEEDS_REVIEW", body)
        return reasons

    def _case(self, sentence: str, scene: Scene, move: str, seed: int) -> dict[str, Any]:
        """A row for `lazzi vet` that sets the same scene again."""
        return {
            "npc": scene.verdict.npc,
            "move": move,
            "locale": self._narrator.locale,
            "player": scene.player_text,
            "line": _written(sentence, scene),
            "said": scene.said,
            "history": scene.history,
            "state": {**scene.state.world, **scene.state.player},
            "seed": seed,
            **({"known": scene.known} if scene.known else {}),
            **_ordered(scene.verdict),
        }


def _written(sentence: str, scene: Scene) -> str:
    return f"*{sentence}*" if scene.action else sentence


def _ordered(verdict: Verdict) -> dict[str, str]:
    """What the game decided, where it did."""
    ordered = {"outcome": verdict.outcome, "intent": verdict.wording.intent.default}
    return ordered if verdict.rule == SAID else {}
