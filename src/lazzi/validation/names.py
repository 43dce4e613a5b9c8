"""Hold a name that is not in the canon."""

from collections.abc import Iterator

import regex

from lazzi.languages.words import UNSPACED
from lazzi.validation.case import Case
from lazzi.validation.scene import Reason
from lazzi.validation.text import Span, Token, inside

_OPENS = regex.compile(r"(?:^|[.!?:—–(…-]|,\s*[\"«“'])[\s\"«“'¿¡]*$")


def check_names(case: Case) -> Iterator[Reason]:
    new = [t for t in case.line.tokens if _is_capital(case, t) and _is_new(case, t)]
    if case.world.canon == "strict":
        strangers = [token.written for token in new if _is_name(case, token)]
        spans = (span for span in case.reading.names if _overlaps(span, case.reading.sure_names))
        strangers += (name for span in spans if (name := _unspaced_stranger(case, span)))
        if strangers:
            yield Reason("invented", f"not in the canon: {', '.join(dict.fromkeys(strangers))}")
        return
    # An open canon may gain names, but not one that so far only sealed lore has.
    for token in new:
        for statement in case.canon.with_stem(token.stem):
            if token.written in statement.text[1:] and _is_name(case, token):
                yield Reason("secret", f"{token.written} is only in {statement.lore}", exact=True)
                return


def _is_capital(case: Case, token: Token) -> bool:
    language, written = case.language, token.written
    usual = token.word in language.stop_words or token.stem in language.capitalised
    return len(written) > 2 and written[0].isupper() and not usual


def _is_name(case: Case, token: Token) -> bool:
    """Capitals give away most of those that the reader misses."""
    language, written, span = case.language, token.written, (token.start, token.end)
    zipf = case.dictionary.get(token.word, 0)
    is_tagged = _overlaps(span, case.reading.names)
    if written.isupper():
        return zipf < 2.5 and is_tagged
    if language.capitals_mark_names and not _OPENS.search(case.line.text[: token.start]):
        return is_tagged or zipf < 4.5
    # A word that opens a sentence has a capital anyway.
    return is_tagged and zipf < 5 and (zipf < 3 or _overlaps(span, case.reading.sure_names))


def _overlaps(span: Span, others: tuple[Span, ...]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _is_new(case: Case, token: Token) -> bool:
    if token.stem in case.typed or case.in_canon(token.stem):
        return False
    # Stemmers are made for words, and cut the cases of a name unevenly.
    stems = (token.word, token.word[:-1], token.word[:-2], token.stem[:-1])
    if case.language.inflects_names and any(
        len(stem) > 2 and (stem in case.typed or case.in_canon(stem)) for stem in stems
    ):
        return False
    return not any(token.stem in reply.stems for _, reply in case.history)


def _unspaced_stranger(case: Case, span: Span) -> str:
    name = "".join(UNSPACED.findall(case.line.plain[slice(*span)]))
    # A sum, such as "four dirhams", may sound like a name.
    if len(name) < 2 or any(inside(m.start, span) for m in case.canon.currency.find(case.line)):
        return ""
    lines = [case.player, *case.truths, *(line for turn in case.history for line in turn)]
    known = " ".join([case.canon.public_text, *(line.plain for line in lines)])
    # The tagger's edges are rough, so a name counts as known if most of it is.
    pairs = [name[at : at + 2] in known for at in range(len(name) - 1)]
    covered = {at + step for at, hit in enumerate(pairs) if hit for step in (0, 1)}
    return name if len(name) - len(covered) >= 2 else ""
