"""A card's text, with its macros and its ways of marking speech, as lazzi's own."""

import html
from collections.abc import Iterable, Iterator
from textwrap import wrap

import regex

from lazzi.narration.sentences import LONGEST_ACTION, action_in, cut, plain
from lazzi.narration.speech import Speech

# They stand for the two speakers until it is known who will read the text.
CHAR, USER = "\ue000", "\ue001"
_NAMES = regex.compile(r"\{\{\s*(char|user)\s*\}\}|<(bot|char|user)>", regex.I)
_MACRO = regex.compile(r"\{\{([^{}]*+)\}\}")
_CHOICE = regex.compile(
    r"\s*(?:random|pick)\s*(?:::(.*?)(?:::|$)|:(.*?)(?:(?<!\\),|$))", regex.I | regex.S
)
_UNSHOWN = regex.compile(r"\s*(?://|comment:|hidden_key:|trim$|noop$|original$)", regex.I)
_MARKUP = regex.compile(
    r"!\[[^\][]*+\]\([^()]*+\)|<!--.{0,2000}?-->|^@@[^\n]*"
    r"|</?(?:img|br|hr|p|div|span|b|i|em|strong|font|center|a|h\d)\b[^<>]*+>",
    regex.I | regex.M | regex.S,
)
_ENTITY = regex.compile(r"&#?\w{1,10};")
_START = regex.compile(r"<start>|^END_OF_DIALOG", regex.I | regex.M)
_QUOTED = regex.compile(r'"([^"\n]++)"|“([^“”\n]++)”|«([^«»\n]++)»|「([^「」\n]++)」')
_SAID = regex.compile(r".[^\p{Ll}].*[,.!?…~—，。！？].")
_STARRED = regex.compile(r"\*++([^*]++)\*++")
# "*never* again": one word, in the middle of a sentence.
_STRESSED = regex.compile(
    r"(?<=[\p{L},] )\*++([\p{L}'’-]++)\*++|\*++([\p{L}'’-]++)\*++(?= ?[\p{Ll},])"
)
_BRACKETS = str.maketrans("[]{}", "()()")


class Prose:
    def __init__(self, name: str, visitor: str, speech: Speech) -> None:
        """`name` is what {{char}} stands for, and `visitor` is what the model calls {{user}}."""
        self._name, self._visitor, self._speech = name, visitor, speech
        speakers = "|".join([CHAR, USER, "You", "User", regex.escape(name)])
        self._speaker = regex.compile(rf"[ \t]*({speakers})[ \t]*[:：]")
        # What had to be dropped from the text.
        self.dropped: set[str] = set()

    def expand(self, text: str) -> str:
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
        text = "\n".join(text.replace(CHAR, "").replace(USER, "").splitlines())
        text = _NAMES.sub(lambda m: USER if (m[1] or m[2]).casefold() == "user" else CHAR, text)
        text, marks = _MARKUP.subn(" ", text)
        self.dropped.update(["pictures, markup and @@ decorators in the text"] * bool(marks))
        return _MACRO.sub(self._macro, _MACRO.sub(self._macro, text))

    def _macro(self, found: regex.Match[str]) -> str:
        if choice := _CHOICE.match(found[1]):
            self.dropped.add("all but the first choice of each {{random}} and {{pick}}")
            return (choice[1] or choice[2] or "").replace("\\,", ",")
        if not _UNSHOWN.match(found[1]):
            self.dropped.add(f"the macro {{{{{plain(found[1]).partition(':')[0][:20]}}}}}")
        return ""

    def parted(self, text: str, dialogue: bool = False) -> tuple[list[str], list[str]]:
        """The paragraphs that are not dialogue, and the character's turns in those that are."""
        paragraphs: list[str] = []
        turns: list[str] = []
        for block in _START.split(self.expand(text)):
            into, rows = paragraphs, block.split("\n")
            speakers = [self._speaker.match(row) for row in rows]
            # Without an answer it is a heading, as in "{{char}}: tall, quiet".
            talk = dialogue or len({m[1] in (CHAR, self._name) for m in speakers if m}) > 1
            for row, found in zip(rows, speakers, strict=True):
                if found and talk:
                    into = turns if found[1] in (CHAR, self._name) else []
                    into.append(row[found.end() :])
                elif (
                    into is paragraphs
                    or row.lstrip().startswith("[")
                    or (
                        # Outside the examples, more description may follow the talk.
                        not dialogue and not (into is turns and row.strip())
                    )
                ):
                    into = paragraphs
                    into.append(row)
                else:
                    into[-1] += f"\n{row}"
        return [row for row in paragraphs if plain(row)], [row for row in turns if plain(row)]

    def told(self, text: str) -> str:
        """For the model, to which brackets would mean a note of lazzi's."""
        text = plain(self._named(text, self._visitor))
        if text.startswith("["):
            # Lists of traits, as in [Body = "tall", "thin"]. The quotes only cost time.
            text = regex.sub(r" ?= ?", ": ", text.strip("[] ").replace('"', ""))
        return (text[:1].upper() + text[1:]).translate(_BRACKETS)

    def key(self, text: str) -> str:
        return plain(self._named(self.expand(text), ""))

    def said(self, turn: str) -> str:
        """Only the speech in it."""
        spoken = (segment for segment in self._segments(turn) if not action_in(segment))
        return self.told(self._speech.joiner.join(spoken))

    def gist(self, turn: str) -> str:
        """The speech in it or, if there is none, the narration."""
        return self.said(turn) or self.told(turn.replace("*", ""))

    def unlabelled(self, text: str) -> str:
        """A greeting, without the "Name:" that some begin with."""
        found = self._speaker.match(text := self.expand(text))
        return text[found.end() :] if found and found[1] in (CHAR, self._name) else text

    def line(self, turn: str, player: str) -> str:
        """As an authored line: speech without quotation marks, and each action in asterisks."""
        return self._named(" ".join(self._segments(turn)).translate(_BRACKETS), player)

    def pieces(self, text: str, longest: int) -> list[str]:
        """Whole sentences together, up to this many characters."""
        sentences = (part for s in self._cut(text) for part in wrap(s, longest))
        return list(_packed(sentences, longest, self._speech.joiner))

    def _named(self, text: str, user: str) -> str:
        return text.replace(CHAR, self._name).replace(USER, user)

    def _cut(self, text: str) -> list[str]:
        return cut(text, self._speech.abbreviations)

    def _segments(self, turn: str) -> Iterator[str]:
        turn = _STRESSED.sub(lambda found: found[1] or found[2], turn.replace(CHAR, self._name))
        # Where some speech is in quotation marks, whatever is outside them is narration.
        outside = _STARRED.sub(" ", turn)
        quotes = [found[0] for found in _QUOTED.finditer(outside)]
        quoted = sum(map(len, quotes)) * 5 > len(plain(outside)) or (
            # As in a novel, with a few words of speech among many of narration.
            outside == turn and any(map(_SAID.fullmatch, quotes))
        )
        for index, part in enumerate(_STARRED.split(turn)):
            if index % 2:
                yield from self._actions(part)
                continue
            for number, run in enumerate(_QUOTED.split(part) if quoted else ["", part]):
                if run and number % 5:
                    yield from self._spoken(run)
                elif run:
                    yield from self._actions(run)

    def _spoken(self, text: str) -> Iterator[str]:
        if (text := plain(text.replace("*", "")).rstrip(",，")) and any(map(str.isalnum, text)):
            yield self._speech.finished(text[0].upper() + text[1:])

    def _actions(self, text: str) -> list[str]:
        # With room for the player's name.
        return [f"*{part}*" for part in self.pieces(text.replace("*", ""), LONGEST_ACTION - 40)]


def _packed(parts: Iterable[str], longest: int, joiner: str) -> Iterator[str]:
    held = ""
    for part in parts:
        if held and len(held) + len(joiner) + len(part) > longest:
            yield held
            held = ""
        held += joiner * bool(held) + part
    if held:
        yield held
