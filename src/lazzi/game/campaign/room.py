"""How much of a server's context a game master's request takes, by the server's own counts."""

from dataclasses import replace

from lazzi.models import Request, Usage

# The smallest that servers commonly have.
CONTEXT = 4096
# A request allows its reply about twice what it needs, and keeps at least this share of that.
REPLY_SHARE = 0.7
# However long a world's rules are, the rest of the prompt may have this many tokens.
LEAST = 1200
# Until the server has counted. Some count only what they had not cached, and are not believed.
USUAL_BYTES, MOST_BYTES = 3, 7


class Room:
    def __init__(self) -> None:
        # The bytes of the last prompt that was counted, and its tokens for each.
        self._counted, self._rate = 0, 1 / USUAL_BYTES

    def note(self, request: Request, usage: Usage) -> None:
        if usage.prompt_tokens * MOST_BYTES >= (size := _size(request)):
            self._counted, self._rate = size, usage.prompt_tokens / size

    def fits(self, request: Request, action: str) -> bool:
        rules = self._rate * len(request.messages[0].content.encode())
        most = max(CONTEXT - REPLY_SHARE * request.max_tokens, rules + LEAST)
        return self._tokens(request, action) <= most

    def fitted(self, request: Request, action: str) -> Request:
        """Some servers refuse a request whose longest reply would not fit."""
        left = max(CONTEXT - self._tokens(request, action), REPLY_SHARE * request.max_tokens)
        return replace(request, max_tokens=min(request.max_tokens, int(left)))

    def _tokens(self, request: Request, action: str) -> int:
        """At most. New text may be denser than the old, and the player's a token to the byte."""
        size, typed = _size(request), len(action.encode(errors="replace"))
        new = max(0, size - typed - self._counted) if self._counted else 0
        return int(self._rate * (size - typed + new / 2)) + typed


def _size(request: Request) -> int:
    return sum(len(message.content.encode(errors="replace")) for message in request.messages)
