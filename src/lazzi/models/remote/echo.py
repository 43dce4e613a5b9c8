"""Join a server's text to the words already spoken."""

import unicodedata


class EchoFilter:
    """Drops `begun` if the model says it again, however it is punctuated or cut into pieces."""

    def __init__(self, begun: str, continues: bool) -> None:
        self._letters = _letters(begun)
        self._held = ""
        self._joined = not begun.strip()
        self._echoed = False
        self._continues = continues
        # Chinese and Japanese put no space between sentences.
        wide = not begun or unicodedata.east_asian_width(begun[-1]) in "WF"
        self._gap = "" if wide or begun[-1].isspace() else " "

    def feed(self, piece: str) -> str:
        if self._joined:
            return piece
        self._held += piece
        if not self._echoed:
            seen = _letters(self._held)
            if self._letters.startswith(seen):
                return ""
            self._drop_echo()
        if self._echoed:
            self._held = self._held.lstrip(' \n.,;:!?…"”»。，！？')
        return self._join() if self._held.strip() else ""

    def finish(self) -> str:
        if self._joined or self._echoed or _letters(self._held) in ("", self._letters):
            return ""
        return self._join()

    def _drop_echo(self) -> None:
        for end in range(1, len(self._held)):
            if _letters(self._held[:end]) == self._letters:
                # "No." is not echoed by "Nobody", nor by "No one".
                after = self._held[end]
                if not after.isalnum() and (after != " " or len(self._letters) > 12):
                    self._held, self._echoed = self._held[end:], True
                return

    def _join(self) -> str:
        self._joined = True
        if self._continues and not self._echoed:
            return self._held
        return self._gap + self._held.lstrip()


def _letters(text: str) -> str:
    return "".join(character for character in text.casefold() if character.isalnum())
