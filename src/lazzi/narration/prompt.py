"""Lay a brief out as chat messages, so that each turn's prompt extends the last one's."""

from lazzi.models import Message
from lazzi.narration.brief import Brief
from lazzi.narration.speech import Speech, fill

# The model sees this many characters of each thing a player says.
MOST_TEXT = 600
# Actions, stage directions, lists and markup begin with these.
NOT_SPEECH = '*_#`[]{}<>()（）【】|\\"“”«»\n'
# Only lazzi writes notes in brackets, or closes the quotation.
_DEFUSE = str.maketrans('[]【】［］"“”«»', "()()()" + "'" * 5)


def messages(brief: Brief, speech: Speech) -> tuple[Message, ...]:
    turns: list[Message] = []
    for past in brief.history:
        asked = _ask(past.told, speech) if past.told else _quote(past.text, speech)
        turns += [Message("user", asked), Message("assistant", past.reply)]
    facts = brief.facts if brief.standing is None else brief.standing
    system = Message("system", "\n".join(filter(None, (brief.portrait, facts))))
    return (system, *turns, Message("user", _ask(brief, speech)))


def _ask(brief: Brief, speech: Speech) -> str:
    parts = [_quote(brief.text, speech), brief.directive and f"[{brief.directive}]"]
    # A small model obeys best what it read last. With an opener to hold it to the verdict,
    # the directive can go first instead, and be read before the player has typed.
    parts = [brief.news and f"[{brief.news}]", *(reversed(parts) if brief.opened else parts)]
    return "\n".join(filter(None, parts))


def _quote(text: str, speech: Speech) -> str:
    return fill(speech.prompt["says"], {"text": text[:MOST_TEXT].translate(_DEFUSE)})
