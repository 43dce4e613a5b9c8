"""A save's log as the steps of a scenario, which expects each verdict again."""

from collections.abc import Sequence
from typing import Any

from lazzi.errors import CommandError
from lazzi.game.fold import Fold
from lazzi.game.records import read_changes
from lazzi.game.view import view
from lazzi.store.log import Record
from lazzi.world.model import GENDER, GOLD, PLAYER, TALK, Assign, World, holding

Step = dict[str, Any]


def scenario_of(world: World, records: Sequence[Record]) -> list[Step]:
    # Each step is kept with the depth at which it was taken, so that an undo can drop it.
    fold, steps = Fold(world), list[tuple[int, Step]]()
    for record in records:
        fold.apply(record)
        while steps and steps[-1][0] > fold.depth:
            steps.pop()
        if step := _step(fold, record):
            steps.append((fold.depth, step))
    if not steps:
        raise CommandError("Nothing has been played yet. Play a few turns first.")
    state = view(world, fold.state, world.locales[0])
    player = {"gold": state.player.gold, "items": state.player.items}
    return [*(step for _, step in steps), {"expect": {"player": player, "vars": state.vars}}]


def _step(fold: Fold, record: Record) -> Step | None:
    body = record.body
    if body["kind"] == "edit" or ("tale" in body and body["move"] in (TALK, "craft", "continue")):
        raise CommandError(
            "What a game master improvised or a player corrected cannot be played again."
        )
    match body["kind"]:
        case "turn":
            npc, move = body.get("sent", (body["npc"], body["move"]))
            step = {
                "npc": npc,
                "move": move,
                "text": record.text,
                "die": (body["roll"] or {}).get("die"),
            }
            expect = {"outcome": body["outcome"]} | {
                k: body[k] for k in ("npc", "move") if "sent" in body
            }
            return {key: value for key, value in step.items() if value} | {"expect": expect}
        case "event":
            return {"event": body["name"]}
        case "visit":
            return {"approach": body["npc"]}
        case "set":
            return {"set": written} if (written := _written(fold, record)) else None
    return None


def _written(fold: Fold, record: Record) -> Step:
    world, state = fold.world, view(fold.world, fold.state, fold.world.locales[0])
    keys = {change.key for change in read_changes(record.body) if isinstance(change, Assign)}
    prices: dict[str, dict[str, Any]] = {}
    for npc, _, item in (key.partition(".price.") for key in keys if ".price." in key):
        prices.setdefault(npc, {})[item] = fold.state.get(f"{npc}.price.{item}")
    tables = {
        "vars": {k: state.vars[k] for k, v in world.variables.items() if v.slot.key in keys},
        "stats": {k: state.player.stats[k].value for k, s in world.stats.items() if s.key in keys},
        "prices": prices,
        "name": record.text,
        "gender": GENDER in keys and state.gender,
    }
    written: Step = {key: value for key, value in tables.items() if value}
    if holding(PLAYER, GOLD) in keys:
        written["gold"] = state.player.gold
    if any(holding(PLAYER, item) in keys for item in world.items):
        written["items"] = state.player.items
    return written
