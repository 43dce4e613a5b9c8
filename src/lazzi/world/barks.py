"""Build a bark: a move that the character makes, and that changes nothing."""

import re

from lazzi.world import schema
from lazzi.world.build import Builder, once
from lazzi.world.diagnostics import Code, KeyPath
from lazzi.world.model import APPROACH, NO_LINES, NO_TEXT, Bark, Effect, Move, Outcome, Rule
from lazzi.world.names import move_ids
from lazzi.world.words import build_wording, check_verbatim

_COOLDOWN = re.compile(r"(\d{1,9}(?:[.,]\d{1,2})?)\s*(s|secs?|seconds?|m|mins?|minutes?|turns?|)")


def build_bark(b: Builder, npc: str, name: str, bark: schema.Bark) -> Move:
    path = ("characters", npc, "barks", name)
    if not bark.on or not (bark.talk or bark.lines):
        fix = "Write it as {on: approach, talk: what they mean to say}, or give `lines`."
        b.report.add(path, Code.MISSING, "a bark needs on, and talk or lines", fix)
    for index, trigger in enumerate(bark.on):
        other, dot, _ = trigger.partition(".")
        known = [APPROACH, *b.file.events]
        if dot and other in b.file.characters:
            known = [f"{other}.{move}" for move in move_ids(b.file.characters[other])]
        b.report.knows((*path, "on", index), "event or move", trigger, known)
    # With no intent there is nothing to tell a model.
    written = bark if bark.talk else bark.model_copy(update={"verbatim": bool(bark.lines)})
    wording = build_wording(b, npc, written, "talk", path)
    check_verbatim(b, wording, path)
    when, effects = b.condition(bark.when, (*path, "when"), npc), tuple[Effect, ...]()
    if bark.once:
        when, effects = once(f"{npc}.{name}", when, effects)
    return Move(
        id=name,
        label=NO_TEXT,
        phrases=NO_LINES,
        rules=(Rule(f"{npc}.{name}", Outcome.TALK, wording, effects=effects, path=path),),
        when=when,
        hidden=True,
        bark=Bark(frozenset(bark.on), *_cooldown(b, bark.cooldown, (*path, "cooldown"))),
    )


def _cooldown(b: Builder, written: str, path: KeyPath) -> tuple[float, int]:
    found = _COOLDOWN.fullmatch(written.strip().casefold())
    if not found:
        fix = "Write it as 30 seconds, 2 minutes or 5 turns."
        b.report.add(path, Code.BAD_VALUE, f'"{written}" is not a length of time', fix)
        return 0, 0
    number, unit = float(found[1].replace(",", ".")), found[2][:1]
    return (0, round(number)) if unit == "t" else (number * (60 if unit == "m" else 1), 0)
