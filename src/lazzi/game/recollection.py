"""Put what a character recalls at the tail of their prompt."""

from collections.abc import Iterable
from dataclasses import replace

from lazzi.game.chronicler import deed_id, talk_id
from lazzi.game.memories import Memories
from lazzi.game.played import Past, Played
from lazzi.game.stage import Setting
from lazzi.memory.entry import Memory
from lazzi.narration.sentences import plain
from lazzi.narration.speech import Speech, defused, fill

COUNT, TOKENS = 3, 160


def with_memories(
    setting: Setting, memories: Memories, speech: Speech, played: Played, past: Past
) -> Setting:
    """What earlier turns recalled is still in the history, and is not said twice."""
    brief, scene = setting.brief, setting.scene
    earlier = [memory for each in brief.history if each.told for memory in each.told.memories]
    recent = past.recent[len(past.recent) - len(brief.history) :]
    shown = {talk_id(each.id) for each in (*recent, played.of or played)}
    shown |= {deed_id((played.of or played).id), *(memory.id for memory in earlier)}
    npc, text = scene.verdict.npc, played.text or ""
    found = memories.prompted(npc, text, played.before, COUNT, TOKENS, shown)
    # Only what is true may be spoken of as known. The rest is somebody's word.
    known = tuple(f"{m.when} {m.text}".strip() for m in (*earlier, *found) if m.is_true)
    recalled = speech.joiner.join(filter(None, (brief.recalled, worded(found, speech))))
    return replace(
        setting,
        brief=replace(brief, memories=tuple(found), recalled=recalled),
        scene=replace(scene, known=(*scene.known, *known)),
    )


def worded(memories: Iterable[Memory], speech: Speech) -> str:
    """Oldest first, so that the last word is the latest."""
    rows = []
    for memory in sorted(memories, key=lambda memory: memory.step):
        text = defused(plain(f"({memory.when}) " * bool(memory.when) + memory.text))
        rows.append(
            fill(speech.prompt["unproven"], {"text": text}) if memory.kind == "claim" else text
        )
    return fill(speech.prompt["recalled"], {"text": speech.joiner.join(rows)}) if rows else ""
