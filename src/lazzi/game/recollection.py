"""Put what a character recalls at the tail of their prompt."""

from collections.abc import Iterable
from dataclasses import replace

import regex

from lazzi.game.chronicler import deed_id, talk_id
from lazzi.game.memories import Memories
from lazzi.game.played import Past
from lazzi.game.stage import Setting
from lazzi.languages.words import is_question, words
from lazzi.memory.entry import Memory
from lazzi.narration.sentences import plain
from lazzi.narration.speech import Speech, defused, fill, find

COUNT, TOKENS = 3, 160
_NAME = regex.compile(r"(?<=[\w,] )\p{Lu}\p{Ll}{2,}")


def with_memories(
    setting: Setting, memories: Memories, speech: Speech, past: Past, own: str, local: bool
) -> Setting:
    """What earlier turns recalled is still in the history, and is not said twice.

    `own` is the id of the turn itself, if it has been played.
    """
    brief, scene = setting.brief, setting.scene
    earlier = [memory for each in brief.history if each.told for memory in each.told.memories]
    recent = past.recent[len(past.recent) - len(brief.history) :]
    shown = {talk_id(own), deed_id(own), *(talk_id(each.id) for each in recent)}
    shown |= {memory.id for memory in earlier}
    npc, text = scene.verdict.npc, scene.player_text
    # A local model takes seconds to read old talk, and then says it all again.
    talk = not local or _looks_back(text, brief.portrait, speech)
    found = memories.prompted(npc, text, scene.state, COUNT, TOKENS, shown, talk=talk)
    # Only what is true may be spoken of as known. The rest is somebody's word.
    known = tuple(f"{m.when} {m.text}".strip() for m in (*earlier, *found) if m.is_true)
    recalled = speech.joiner.join(filter(None, (brief.recalled, worded(found, speech))))
    return replace(
        setting,
        brief=replace(brief, memories=tuple(found), recalled=recalled),
        scene=replace(scene, known=(*scene.known, *known)),
    )


def _looks_back(text: str, portrait: str, speech: Speech) -> bool:
    """Whether it speaks of the past, asks about the player, or has a name that is the player's."""
    said = tuple(words(text))
    own = find(speech.cues["own"], said) and is_question(speech.finished(text))
    names = (name for name in _NAME.findall(text) if name not in portrait)
    return bool(own or find(speech.cues["past"], said) or any(names))


def worded(memories: Iterable[Memory], speech: Speech) -> str:
    """Oldest first, so that the last word is the latest."""
    rows = []
    for memory in sorted(memories, key=lambda memory: memory.step):
        text = defused(plain(f"({memory.when}) " * bool(memory.when) + memory.text))
        rows.append(
            fill(speech.prompt["unproven"], {"text": text}) if memory.kind == "claim" else text
        )
    return fill(speech.prompt["recalled"], {"text": speech.joiner.join(rows)}) if rows else ""
