"""Hold a sentence that is in the wrong language."""

from collections.abc import Iterator

from lazzi.languages.words import UNSPACED
from lazzi.validation.case import Case
from lazzi.validation.dictionary import words_of
from lazzi.validation.scene import Reason

# The Zipf frequency given to a word that a word list lacks.
_UNLISTED = 1.5


def check_language(case: Case) -> Iterator[Reason]:
    language = case.language
    tokens = [token for token in case.line.tokens if token.word.isalpha()]
    own = [token for token in tokens if language.script.match(token.word)]
    alien = [token for token in tokens if not language.script.match(token.word)]
    foreign = [token for token in alien if not case.in_canon(token.stem)]
    # A word of the player's may be quoted, but not answered in kind.
    unquoted = [token for token in foreign if token.stem not in case.typed]
    if any(len(token.word) > 2 or UNSPACED.match(token.word) for token in unquoted) or (
        len(foreign) > max(1, len(own))
    ):
        if not all(token.written[0].isupper() for token in foreign) or len(foreign) >= len(own):
            yield Reason("language", f"not written in the script of {language.code}")
        return
    words = [
        token.word
        for token in own
        if len(token.word) > 1
        and not (token.written[0].isupper() and (token.start or case.in_canon(token.stem)))
    ]
    for other in language.neighbours if case.dictionary else ():
        ours, theirs = case.dictionary, words_of(other, "common")
        leads = [theirs.get(word, _UNLISTED) - ours.get(word, _UNLISTED) for word in words]
        lead = sum(leads)
        if (len("".join(words)) > 5 and lead > max(2.4, 0.6 * len(words))) or any(
            min(leads[at : at + 4]) > 1.2 for at in range(len(leads) - 3)
        ):
            yield Reason("language", f"reads as {other}, not {language.code}")
            return
