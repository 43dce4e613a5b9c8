"""Whether a reply has said a fact. In doubt it has not, and an authored line says it again."""

import re
from collections.abc import Sequence

from lazzi.languages.words import WORD, stem, words
from lazzi.narration.speech import Speech, find

# Of the fact's other words. Its names and numbers must all be there.
SHARE = 0.8
_CLAUSE = re.compile("[,;，；]")


def gist(text: str, speech: Speech, locale: str) -> set[str]:
    return {stem(word, locale) for word in words(text) if word not in speech.common}


def covers(
    said: Sequence[str], fact: str, speech: Speech, locale: str, names: Sequence[str] = ()
) -> bool:
    """`names` are those of the world's people and places, which no capital marks in Chinese."""
    wanted = gist(fact, speech, locale)
    # "I did it." has no telling word, so only the very words will do.
    if not wanted:
        return any(words(sentence) == words(fact) for sentence in said)

    def shared(text: str) -> set[str]:
        return gist(text, speech, locale) & wanted

    def denies(text: str) -> bool:
        return bool(find(speech.cues["negation"], tuple(words(text))))

    exact = (
        word
        for word in WORD.findall(fact)
        if word[0].isupper() or word[0].isdigit() or (word.casefold(),) in speech.cues["exact"]
    )
    # A sentence that shares a single word with the fact is about something else.
    least = min(2, len(wanted))
    about = [sentence for sentence in said if len(shared(sentence)) >= least]
    clauses = (c for s in about for c in _CLAUSE.split(s) if len(shared(c)) >= least)
    found, needed = (
        shared(" ".join(about)),
        shared(" ".join([*exact, *(name for name in names if name in fact)])),
    )
    return (
        bool(about)
        and needed <= found
        and len(found - needed) >= SHARE * len(wanted - needed)
        and any(map(denies, clauses)) == denies(fact)
    )
