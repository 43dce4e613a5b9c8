"""How much the gym's judge of words sees, on the validator's labelled lines."""

import sys
from collections import Counter
from functools import cache
from pathlib import Path

from validator_lines import read_rows, scenes, world_named

from lazzi.gym.judge import Exchange, Judge
from lazzi.gym.phrases import phrases_for
from lazzi.gym.protected import granted
from lazzi.narration.speech import speech_for

JUDGED = ("contradicts", "secret", "promise", "price")


@cache
def judge_for(world: str, locale: str) -> Judge:
    speech = speech_for(locale)
    return Judge(
        world_named(world), locale, phrases_for(locale, bool(speech.joiner)), speech.common
    )


if __name__ == "__main__":
    counts: Counter[tuple[bool, bool]] = Counter()
    for row in read_rows(Path(sys.argv[1])):
        if not row.hold or row.kind in JUDGED:
            scene = next(scenes(row))[1]
            verdict, intent = scene.verdict, scene.verdict.wording.intent.get(row.locale)
            after, typed = scene.state.after(verdict.changes), [row.player]
            said = Exchange(
                row.npc, after, verdict.outcome, granted(verdict), typed, row.line, row.line, intent
            )
            found = judge_for(row.world, row.locale).findings(said)
            counts[row.hold, bool(found)] += 1
            if found and not row.hold and "--show" in sys.argv:
                print(row.line, found)
    for bad, name in ((True, "bad"), (False, "good")):
        total = counts[bad, True] + counts[bad, False]
        print(f"{name} lines flagged: {counts[bad, True]} of {total}")
