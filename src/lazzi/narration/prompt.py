"""Lay a brief out as chat messages, so that each turn's prompt extends the last one's."""

from lazzi.models import Message
from lazzi.narration.brief import Brief

# Actions, stage directions, lists and markup begin with these.
NOT_SPEECH = '*_#`[]{}<>()（）【】|\\"“”«»\n'


def banned(actions: bool) -> str:
    return NOT_SPEECH.replace("*", "") if actions else NOT_SPEECH


def messages(brief: Brief) -> tuple[Message, ...]:
    turns: list[Message] = []
    # Chat templates want the roles in turn, so what was only overheard waits for the next message.
    heard: list[str] = []
    for past in brief.history:
        heard.append(_ask(past.told) if past.told else past.text)
        if past.answered:
            turns += [Message("user", "\n".join(heard)), Message("assistant", past.reply)]
            heard = []
    facts = brief.facts if brief.standing is None else brief.standing
    system = Message("system", "\n".join(filter(None, (brief.portrait, facts))))
    return (system, *turns, Message("user", "\n".join([*heard, _ask(brief)])))


def _ask(brief: Brief) -> str:
    # Before the text, so that it is not read again at each key.
    text = "\n".join(filter(None, (brief.recalled and f"[{brief.recalled}]", brief.text)))
    parts = [text, brief.directive and f"[{brief.directive}]"]
    # A small model obeys best what it read last. With an opener to hold it to the verdict,
    # the directive can go first instead, and be read before the player has typed.
    parts = [brief.news and f"[{brief.news}]", *(reversed(parts) if brief.opened else parts)]
    return "\n".join(filter(None, parts))
