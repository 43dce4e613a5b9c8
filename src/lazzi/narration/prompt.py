"""Lay a brief out as chat messages, so that each turn's prompt extends the last one's."""

from lazzi.models import Message
from lazzi.narration.brief import Brief
from lazzi.narration.speech import Speech, fill

# The model sees this many characters of each thing a player says, and of earlier exchanges.
MOST_TEXT = 600
MOST_HISTORY = 2000
# Actions, stage directions, lists and markup begin with these.
NOT_SPEECH = '*_#`[]{}<>()（）【】|\\"“”«»\n'
# Only lazzi writes notes in brackets, or closes the quotation.
_DEFUSE = str.maketrans('[]【】［］"“”«»', "()()()" + "'" * 5)


def messages(brief: Brief, speech: Speech) -> tuple[Message, ...]:
    turns: list[Message] = []
    room = MOST_HISTORY
    for past in reversed(brief.history):
        asked = past.asked or _quote(past.text, speech)
        room -= len(asked) + len(past.reply)
        if room < 0:
            break
        turns[:0] = [Message("user", asked), Message("assistant", past.reply)]
    system = Message("system", "\n".join(filter(None, (brief.portrait, brief.facts))))
    return (system, *turns, Message("user", ask(brief, speech)))


def ask(brief: Brief, speech: Speech) -> str:
    parts = [_quote(brief.text, speech), brief.directive and f"[{brief.directive}]"]
    # A small model obeys best what it read last. With an opener to hold it to the verdict,
    # the directive can go first instead, and be read before the player has typed.
    return "\n".join(filter(None, reversed(parts) if brief.opened else parts))


def _quote(text: str, speech: Speech) -> str:
    return text and fill(speech.prompt["says"], {"text": text[:MOST_TEXT].translate(_DEFUSE)})
