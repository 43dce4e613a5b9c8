"""Lay a brief out as chat messages, so that each turn's prompt extends the last one's."""

from lazzi.models import Message
from lazzi.narration.brief import Brief

# The model sees this much of each thing a player says.
MOST_TEXT = 600
MOST_HISTORY = 2000
# Actions, stage directions, lists and markup begin with these.
NOT_SPEECH = '*_#`[]{}<>()（）【】|\\"“”«»\n'
# Only lazzi writes notes in brackets.
_DEFUSE = str.maketrans("[]【】［］", "()()()")


def messages(brief: Brief) -> tuple[Message, ...]:
    turns: list[Message] = []
    room = MOST_HISTORY
    for past in reversed(brief.history):
        asked = _ask(past.directive, past.text)
        room -= len(asked.content) + len(past.reply)
        if room < 0:
            break
        turns[:0] = [asked, Message("assistant", past.reply)]
    system = Message("system", "\n".join(filter(None, (brief.portrait, brief.facts))))
    return (system, *turns, _ask(brief.directive, brief.text))


def _ask(directive: str, text: str) -> Message:
    said = text[:MOST_TEXT].translate(_DEFUSE)
    # The directive is known before the text, so it is read while the player still types.
    return Message("user", f"[{directive}]\n{said}" if directive else said)
