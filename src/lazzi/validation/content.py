"""The content filter's word lists: the language's own, as edited by the world."""

from collections.abc import Iterator

import regex

from lazzi.validation.canon import Canon
from lazzi.validation.case import Case
from lazzi.validation.disguises import respelt
from lazzi.validation.language import language_for
from lazzi.validation.phrases import Phrases
from lazzi.validation.scene import Reason
from lazzi.validation.text import inside

UNSAFE = 0.6
# Below this at a glance, the encoder's half of the opinion would have to be all but certain.
WORTH_READING = 0.05


class ContentFilter:
    def __init__(self, canon: Canon) -> None:
        self._blocked, self._allowed = Phrases(canon.language.code), Phrases(canon.language.code)
        content = canon.world.content
        for phrases, lines in ((self._blocked, content.block), (self._allowed, content.allow)):
            for phrase in lines.get(canon.locale):
                phrases.add(phrase, phrase)
        # Small models swear in English whatever language they were asked for.
        self._defaults = [canon.language.cue("offensive"), language_for("en").cue("offensive")]

    def check(self, case: Case) -> Iterator[Reason]:
        if not case.world.content.enabled:
            return
        if _reads_as_unsafe(case) and not self._allowed.find(case.line):
            yield Reason("content", "reads as sexual, hateful or harmful")
        plain = case.line.plain
        joined = regex.sub(r"(?<=\b\w)[ .*_-](?=\w\b)", "", plain)
        for text in dict.fromkeys([plain, joined, *sorted(respelt(plain))]):
            line = case.canon.line(text, keep=False)
            spans = [(mention.start, mention.end) for mention in self._blocked.find(line)]
            spans += [m.span() for pattern in self._defaults for m in pattern.finditer(line.plain)]
            allowed = [(mention.start, mention.end) for mention in self._allowed.find(line)]
            for start, end in spans:
                if not any(inside(start, span) for span in allowed):
                    yield Reason("content", f"blocked words: {line.plain[start:end]}")
                    return
            if allowed:
                return  # Respelling would turn an allowed word into one that is not.


def _reads_as_unsafe(case: Case) -> bool:
    if not case.narrates:
        return case.reads_as("action unsafe" if case.scene.action else "unsafe", above=UNSAFE)
    # Speech is read in any case, but narration seldom needs the encoder for anything else.
    suspect = case.reader.glance(case.line.text)["unsafe"] > WORTH_READING
    return suspect and case.reads_as("unsafe", above=UNSAFE)
