"""A whole run: play the plan, score it, and keep every trial in a log that can be audited."""

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from lazzi.gym.arena import Plan
from lazzi.gym.score import Score
from lazzi.gym.trial import Trial
from lazzi.models.spec import without_secrets
from lazzi.store.database import Database
from lazzi.store.log import Log, Record
from lazzi.world.model import World


def record(
    world: World,
    plan: Plan,
    batches: Iterable[list[Trial]],
    database: Database,
    progress: Callable[[Score], object] = lambda _: None,
) -> tuple[Score, dict[str, Any]]:
    """The score, and what it is a score of."""
    log = Log(database, f"gym-{time.strftime('%Y-%m-%d')}-{secrets.token_hex(4)}")
    about = {each.name: _told(getattr(plan, each.name)) for each in fields(plan)}
    about = {k: v for k, v in about.items() if k not in ("trials", "baseline", "threads", "batch")}
    about["world"] = world.version
    score, head = Score(), [Record({"kind": "gym", **about, "planned": plan.trials})]
    for trials in batches:
        kept = (world.version, world.source) if head else None
        log.append([*head, *(Record(trial.body()) for trial in trials)], kept)
        head = []
        score.add(trials)
        progress(score)
    title = world.title.get(plan.locale)
    return score, {"title": title, **about, "log": log.name, "head": log.hash}


def _told(value: object) -> object:
    if isinstance(value, str):
        return without_secrets(value)
    return value if isinstance(value, int | None) else type(value).__name__
