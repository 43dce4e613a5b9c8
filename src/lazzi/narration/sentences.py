"""Cut a stream of text into sentences, each as soon as it is sure to be whole."""

from collections.abc import Collection

import regex

# An asterisk before a letter opens an action.
_CLOSE = r"""(?:["'”’»」』)）]|\*(?=[^\p{L}]))*"""
_END = regex.compile(rf"(?P<wide>[。！？]+{_CLOSE})|(?P<mark>[.!?…]+){_CLOSE}|\n")
_LAST_WORD = regex.compile(r"(?r)[\p{L}.]*$")
# Joiners are part of the spelling in some scripts; the rest could only hide or reorder text.
_UNSEEN = regex.compile(r"[[\p{Cc}\p{Cf}\p{Cs}]--[\s\u200c\u200d]]", regex.V1)
LONGEST_ACTION = 200
_OPENING = regex.compile(r"\s*\*(?![*\s])")
_ACTION = regex.compile(rf"\s*\*([^*\n]{{1,{LONGEST_ACTION}}})\*(?!\*)")
_WORD_AND_MARK = regex.compile(r"\p{L}\p{Ll}[.!?]")
_QUOTING = regex.compile(r"(?<!\w)['‘]|\*")
_NEXT = regex.compile(r"\s*(\S)")


def plain(text: str) -> str:
    """One line, with nothing in it that a terminal would obey or a reader could not see."""
    return " ".join(_UNSEEN.sub("", text).split())


def action_in(segment: str) -> str:
    """The words of a segment such as "*shrugs*"; empty if it is speech."""
    found = _ACTION.fullmatch(segment) if "*" in segment else None
    return found[1].strip() if found and _OPENING.match(segment) else ""


class Cutter:
    """Its segments are sentences, and actions, which keep their asterisks."""

    def __init__(self, abbreviations: Collection[str], eager: bool = False) -> None:
        """`eager`: pieces are slow, whole tokens, so a mark after a word is not waited on."""
        self._abbreviations, self._eager = abbreviations, eager
        self.pending = ""

    def feed(self, piece: str) -> list[str]:
        text, start, found = self.pending + piece, 0, []
        if self._eager and self.pending == " " and not piece.strip(".!?"):
            return []  # More of the mark that ended the last sentence.
        if self._eager and _WORD_AND_MARK.search(text[-3:]) and not _QUOTING.search(text):
            text += " "
        while end := self._segment_end(text, start):
            found.append(text[start:end])
            start = end
        self.pending = text[start:]
        return [plain(each) for each in found if any(map(str.isalnum, each))]

    def _segment_end(self, text: str, start: int) -> int | None:
        if _OPENING.match(text, start):
            action = _ACTION.match(text, start, partial=True)
            following = _NEXT.match(text, action.end()) if action else None
            if action and not following:
                return None
            # "*Never* again" is emphasis.
            if action and following and not regex.match(r"[\p{Ll},.!?;:]", following[1]):
                return action.end()
        ends = (end for end in _END.finditer(text, start) if self._ends_sentence(text, start, end))
        return next((end.end() for end in ends), None)

    def finish(self, truncated: bool = False) -> list[str]:
        """What is left. A reply cut off in mid-thought leaves only a whole sentence."""
        rest, self.pending = plain(self.pending), ""
        ended = any(end.end() == len(rest) for end in _END.finditer(rest))
        whole = not truncated or ended or action_in(rest)
        return [rest] if whole and any(map(str.isalnum, rest)) else []

    def _ends_sentence(self, text: str, start: int, end: regex.Match[str]) -> bool:
        mark, after = end["mark"], text[end.end() : end.end() + 1]
        if mark is None:
            # A closing quote may still follow.
            return not end["wide"] or bool(after) or not _quote_open(text[start : end.end()])
        if not after or (after.isascii() and not after.isspace()):
            return False
        if mark[-1] in "!?":
            return True
        word = _LAST_WORD.search(text, max(start, end.start() - 12), end.start())
        last = word[0] if word else ""
        if mark == "." and last.casefold() in self._abbreviations:
            return False
        if mark == "." and len(last) == 1 and last.isupper() and last not in "IЯ":
            return False  # An initial.
        following = _NEXT.match(text, end.end())
        return mark == "." or (following is not None and not following[1].islower())


def cut(text: str, abbreviations: Collection[str]) -> list[str]:
    cutter = Cutter(abbreviations)
    return cutter.feed(text) + cutter.finish()


def unwrap(sentence: str, speaker: str) -> str:
    """Drop the "Name:" and the quotation marks that models like to put round speech."""
    name, colon, rest = sentence.replace("：", ":", 1).partition(":")
    if colon and name.strip().casefold() == speaker.casefold():
        sentence = rest.strip()
    inner = sentence.strip('"“”«»「」 ')
    return sentence if regex.search('["“”«»「」]', inner) else inner


def _quote_open(text: str) -> bool:
    return any(text.count(a) > text.count(b) for a, b in ("“”", "「」", "『』", "（）"))
