"""Verdicts and changes as a log holds them."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from lazzi.rules.state import Change
from lazzi.rules.verdict import Rolled, Verdict
from lazzi.world.model import Assign, Emit, Outcome, Transfer

FORMAT = 1


def written(changes: Iterable[Change]) -> list[dict[str, Any]]:
    # Not `asdict`, which copies each value and is ten times slower.
    return [{name: getattr(change, name) for name in change.__match_args__} for change in changes]


def read_changes(body: Mapping[str, Any]) -> tuple[Change, ...]:
    return tuple(
        Assign(**c) if "key" in c else Transfer(**c) if "thing" in c else Emit(**c)
        for c in body["changes"]
    )


def written_verdict(verdict: Verdict) -> dict[str, Any]:
    return {
        "npc": verdict.npc,
        "move": verdict.move,
        "outcome": verdict.outcome,
        "rule": verdict.rule,
        "roll": verdict.roll and asdict(verdict.roll),
        "changes": written(verdict.changes),
    }


def read_verdict(body: Mapping[str, Any]) -> Verdict:
    roll = Rolled(**body["roll"]) if body["roll"] else None
    outcome, changes = Outcome(body["outcome"]), read_changes(body)
    return Verdict(body["npc"], body["move"], outcome, changes, body["rule"], roll)
