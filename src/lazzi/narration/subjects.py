"""Which of the things that players commonly bring up a line is about."""

from typing import TYPE_CHECKING

import numpy as np
from pydantic import TypeAdapter, ValidationError

from lazzi import languages
from lazzi.errors import CommandError
from lazzi.languages.words import stem, words
from lazzi.narration.speech import Speech
from lazzi.validation.stance import last_words

if TYPE_CHECKING:
    from lazzi.validation.reader import Reader

# How alike in meaning a line must be to one of a subject's: with a word in common, and without.
# The encoder finds any two short questions much alike, and a wrong opener is worse than none.
WITH_A_WORD, WITHOUT = 0.55, 0.85
# An answer is less like its question. Below this, the model has wandered off.
ANSWERS = 0.29


class Subjects:
    """A language's subjects.yaml. It matches nothing until `load` has returned."""

    def __init__(self, locale: str, speech: Speech, wanted: bool) -> None:
        self._locale, self._speech = locale, speech
        self.lines = _read(locale) if wanted else {}
        self.stems = {name: self.content(" ".join(rows)) for name, rows in self.lines.items()}
        self._reader: Reader | None = None

    def load(self) -> None:
        """Raises ModelError."""
        from lazzi.validation.reader import shared_reader

        reader, english = shared_reader(), _read("en")
        rows = [
            (name, line)
            for name, own in self.lines.items()
            for line in dict.fromkeys([*own, *english.get(name, ())])
        ]
        self._names = [name for name, _ in rows]
        self._worded = [self.content(line) for _, line in rows]
        self._meanings = np.array([reader.recall(line).meaning for _, line in rows])
        self._reader = reader if rows else None

    def content(self, text: str) -> frozenset[str]:
        said = (word for word in words(text) if word not in self._speech.common)
        return frozenset(stem(word, self._locale) for word in said)

    def is_on(self, subject: str, answer: str) -> bool:
        if not self._reader:
            return False
        own = self._meanings[[name == subject for name in self._names]]
        return bool(np.einsum("ri,i->r", own, self._reader.recall(answer).meaning).max() > ANSWERS)

    def of(self, text: str) -> str | None:
        if not self._reader:
            return None
        content = self.content(text)
        scores = np.einsum("ri,i->r", self._meanings, self._reader.recall(last_words(text)).meaning)
        scores -= [WITH_A_WORD if content & each else WITHOUT for each in self._worded]
        return self._names[scores.argmax()] if scores.max() > 0 else None


def _read(locale: str) -> dict[str, list[str]]:
    if not languages.has(locale, "subjects"):
        return {}
    written = languages.read(locale, "subjects").get("subjects")
    try:
        subjects = TypeAdapter(dict[str, list[str]]).validate_python(written)
    except ValidationError as error:
        place = ".".join(map(str, ("subjects", *error.errors()[0]["loc"])))
        raise CommandError(
            f"subjects.yaml for {locale} needs a list of lines at {place}. "
            "Put quotation marks round any line that has a colon."
        ) from error
    return {name: lines for name, lines in subjects.items() if lines}
