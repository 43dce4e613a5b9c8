"""Keep a model's reasoning out of a stream of text, wherever the pieces happen to be cut."""

import re

_NAMES = ("think", "thinking", "thought", "reasoning")
OPENING_TAGS = (*(f"<{name}>" for name in _NAMES), "[think]")
_CLOSING_TAGS = (*(f"</{name}>" for name in _NAMES), "[/think]")
_TAGS = OPENING_TAGS + _CLOSING_TAGS
_TAG = re.compile("|".join(map(re.escape, _TAGS)), re.IGNORECASE)


class ReasoningFilter:
    """Set `may_start_inside` for a server whose template opens the block in the prompt."""

    def __init__(self, may_start_inside: bool = False) -> None:
        # A block ended that never began, so what was passed on before it was reasoning.
        self.leaked = False
        self._unsure = may_start_inside
        self._inside = False
        self._passed_text = False
        self._just_closed = False
        self._held = ""

    def feed(self, piece: str) -> str:
        self._held += piece
        shown = ""
        while tag := _TAG.search(self._held):
            before, self._held = self._held[: tag.start()], self._held[tag.end() :]
            opens = tag[0].lower() in OPENING_TAGS
            if opens:
                shown += self._show(before)
            elif not self._inside and self._passed_text:
                self.leaked = True
            self._inside, self._just_closed, self._unsure = opens, not opens, False
        if self._unsure:
            return shown
        cut = self._start_of_unfinished_tag()
        ready, self._held = self._held[:cut], self._held[cut:]
        return shown + self._show(ready)

    def finish(self, truncated: bool) -> str:
        """What was held back in case it was a tag. A cut-off reply may still be reasoning."""
        return "" if truncated else self._show(self._held)

    def _show(self, text: str) -> str:
        if self._inside:
            return ""
        if self._just_closed and not self._passed_text:
            text = text.lstrip()
        self._passed_text |= bool(text.strip())
        return text

    def _start_of_unfinished_tag(self) -> int:
        start = max(self._held.rfind("<"), self._held.rfind("["))
        if start >= 0 and any(tag.startswith(self._held[start:].lower()) for tag in _TAGS):
            return start
        return len(self._held)
