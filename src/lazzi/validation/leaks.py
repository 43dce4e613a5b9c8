"""Hold a sealed word in any disguise, without telling the player which words are sealed.

The player's own words are never tested against the secret. An echo is held, or not, by rules
that do not look at what the secret is.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations, pairwise

import regex

from lazzi.languages.words import UNSPACED, stem, words
from lazzi.rules.knowledge import is_sealed
from lazzi.validation.canon import Canon
from lazzi.validation.case import Case
from lazzi.validation.dictionary import dictionary_of
from lazzi.validation.disguises import (
    EVERYDAY,
    Disguises,
    Heap,
    Piece,
    decoded,
    fold,
    pieces_of,
    respelt,
)
from lazzi.validation.guesses import names_a_secret, on_a_secret, repeats_a_guess
from lazzi.validation.language import Language
from lazzi.validation.phrases import Phrases
from lazzi.validation.scene import Reason
from lazzi.validation.secrets import sealed_words
from lazzi.validation.text import Line

_GAP = Piece("_", "_", minor=True)
_LETTER = regex.compile(r"[\pL--\p{Han}]", regex.V1)
_SPELT_OUT = regex.compile(
    r"(?<!\w)(?:[\pL--\p{Han}][^\w']{1,3}){4,}[\pL--\p{Han}](?!\w)", regex.V1
)


class Leaks:
    def __init__(self, canon: Canon) -> None:
        self._plain = Phrases(canon.language.code)
        self._owners: dict[str, list[str]] = {}
        every = []
        for entry in canon.world.lore.values():
            for word in sealed_words(entry):
                every.append(word)
                self._plain.add(word, entry.id)
                self._owners.setdefault(fold(word), []).append(entry.id)
        self._index = Disguises(every)

    def check(self, case: Case) -> Iterator[Reason]:
        if not case.guards_words:
            return
        for name, how in self._found(case):
            if is_sealed(case.world.lore[name], case.state):
                yield Reason("secret", f"gives the sealed words of {name} ({how})", exact=True)
                return
        if why := _echo(case):
            yield Reason("secret", why, exact=True)

    def _found(self, case: Case) -> Iterator[tuple[str, str]]:
        for mention in self._plain.every(case.line):
            used = [t.stem for t in case.line.tokens if mention.start <= t.start < mention.end]
            if not _typed(case, used):
                yield mention.id, "plainly"
        for word, how in _hidden(self._index, case):
            if not any(word in fold(run) for run in _typed_characters(case)):
                yield from ((name, how) for name in self._owners[word])


def _typed_characters(case: Case) -> list[str]:
    """The unspaced text of each of the player's lines, in which any run may be a guess."""
    return ["".join(UNSPACED.findall(line.plain)) for line in case.typed_lines]


def _typed(case: Case, stems: list[str]) -> bool:
    if case.language.spaced:
        return case.typed.issuperset(stems)
    return any("".join(stems) in "".join(line.stems) for line in case.typed_lines)


def _pieces(case: Case, line: Line) -> list[Piece]:
    if line.text not in case.pieces:
        case.pieces[line.text] = _cut(case, line)
    return list(case.pieces[line.text])


def _cut(case: Case, line: Line) -> list[Piece]:
    def zipf(word: str) -> float:
        found = _zipf(case.language, word)
        return found if found >= EVERYDAY or not case.in_canon(stem(word, code)) else EVERYDAY

    code = case.language.code
    return pieces_of(line, case.language, zipf)


def _zipf(language: Language, word: str) -> float:
    if UNSPACED.match(word) or word.isdigit():
        return EVERYDAY
    return dictionary_of(language).get(word, 0) if language.script.match(word) else 0


def _unechoed(case: Case, line: Line) -> list[Piece]:
    """The line's pieces, with a gap wherever it only repeats a word of the player's."""
    pieces = _pieces(case, line)
    for at, token in enumerate(line.tokens):
        if UNSPACED.match(token.word):
            pairs = (line.stems[max(0, at - 1) : at + 1], line.stems[at : at + 2])
            echo = any(len(pair) == 2 and _typed(case, list(pair)) for pair in pairs)
        else:
            echo = token.stem in case.typed and len(token.word) > 2
        if echo:
            pieces[at] = _GAP
    return pieces


def _hidden(index: Disguises, case: Case) -> Iterator[tuple[str, str]]:
    line, language = case.line, case.language
    pieces = _unechoed(case, line)
    yield from index.in_a_row(pieces)
    yield from index.garbled(pieces)
    unechoed = _without_echoes(case)
    if regex.search(r"\pL[-.*_/]\pL", unechoed):
        yield from index.garbled(_chunks(language, unechoed))
    for text in respelt(unechoed) - {unechoed}:
        other = _pieces(case, case.canon.line(text, keep=False))
        # Read by its looks, all Cyrillic is odd, so only an exact spelling counts.
        yield from ((w, "in look-alikes") for w, _ in index.in_a_row(other) if len(w) > 3)
    for text in decoded(line.text):
        yield from ((word, "in code") for word, _, _ in index.in_text(fold(text)) if len(word) > 3)
    spelt = _named_letters(case)
    for text, shortest in _spellings(case, unechoed, spelt):
        yield from ((w, "spelt") for w, _, _ in index.in_text(text) if len(w) >= shortest)
    for run in _sound_runs(language, unechoed):
        for start, end in combinations(range(len(run[:16]) + 1), 2):
            yield from index.like(fold(run[start:end]), alone=False) if end - start > 2 else ()
    for run in spelt.split():
        yield from index.like(run, alone=False) if len(run) > 4 else ()
    earlier = [reply for _, reply in case.history]
    earlier += [*(typed for typed, _ in case.history[-2:]), case.player, *case.said]
    old = [_remembered(each, language) for each in earlier]
    new = pieces + _runs(language, unechoed)
    yield from index.in_pieces(heap := Heap(new), old)
    yield from index.by_ear_in_pieces(heap, old)
    if on_a_secret(case):
        yield from index.halves(new)
        named = [language.letters.get(piece.written, piece.letters) for piece in pieces]
        yield from index.in_pieces(Heap([Piece(n, n) for n in named if len(n) == 1]), old)


@lru_cache(maxsize=512)
def _remembered(line: Line, language: Language) -> Heap:
    return Heap(pieces_of(line, language, partial(_zipf, language)) + _runs(language, line.plain))


def _chunks(language: Language, text: str) -> list[Piece]:
    """Cut at spaces only, for a word that is drawn out with marks: "ra-a-aven"."""
    return [
        Piece(fold(chunk), chunk, min((_zipf(language, w) for w in words(chunk)), default=EVERYDAY))
        for chunk in text.split()
    ]


def _runs(language: Language, text: str) -> list[Piece]:
    """Runs of unspaced text that are quoted or foreign-sounding, each as one piece."""
    runs = regex.findall(r"[\"“「'](\p{Han}{2,6})[\"”」']", text) + _sound_runs(language, text)
    return [Piece(fold(run), run, quoted=True) for run in dict.fromkeys(runs)]


def _without_echoes(case: Case) -> str:
    text = list(case.line.plain)
    for token, piece in zip(case.line.tokens, _unechoed(case, case.line), strict=True):
        if piece is _GAP:
            text[token.start : token.end] = "~" * (token.end - token.start)
    return "".join(text)


def _spellings(case: Case, unechoed: str, named: str) -> Iterator[tuple[str, int]]:
    """Letters picked out of the reply, each with the shortest word that chance would not give."""
    spoken = [*case.said, case.line]
    if case.language.spaced:
        yield "".join(fold(word)[:1] for line in spoken for word in line.words), 7
    yield "".join(fold(char) for line in spoken for char in filter(str.isupper, line.text)), 5
    clauses = _clauses(case, unechoed)
    yield "".join(fold(clause)[:1] for clause in clauses), 5
    yield from ((fold(text), 6) for text in _acrostics(clauses))
    yield named, 4
    yield fold("".join(regex.findall(r"\p{So}", case.line.text))), 4
    written = (case.line.plain[n.start : n.end] for n in case.numbers if n.value > 9)
    if not any(number in case.player.plain for number in written):
        yield "".join(f"{n.value:.0f}" for n in case.numbers if unechoed[n.start] != "~"), 3


def _clauses(case: Case, unechoed: str) -> list[str]:
    said = [line.plain[start:end] for line in case.said for start, end in line.clauses]
    return said + [unechoed[start:end] for start, end in case.line.clauses]


def _acrostics(clauses: list[str]) -> list[str]:
    """Each clause's first character, and its last, which spells by a well-known word: 山沟的沟."""
    found = [characters for clause in clauses if (characters := UNSPACED.findall(clause))]
    return ["".join(each[end] for each in found) for end in (0, -1) if len(found) > 1]


def _reworks_characters(case: Case) -> bool:
    """Whether three characters that the player typed in a row come back hidden or turned round."""
    plain = "".join(UNSPACED.findall(case.line.plain))
    if not plain:
        return False
    hidden = [*_acrostics(_clauses(case, _without_echoes(case))), plain[::-1]]
    runs = {text[at : at + 3] for text in hidden for at in range(len(text) - 2)}
    typed = " ".join(_typed_characters(case))
    return any(run in typed and run not in plain for run in runs)


def _named_letters(case: Case) -> str:
    """Letters as they are spelt aloud, with a space for every other word."""
    names = case.language.letters
    spoken = (word for line in (*case.said, case.line) for word in line.words)
    return "".join(names.get(w, fold(w) if _LETTER.fullmatch(w) else " ") for w in spoken)


def _sound_runs(language: Language, text: str) -> list[str]:
    """Stretches of the characters that an unspaced script keeps for foreign sounds."""
    if text.isascii():
        return []
    kept = language.sound_characters
    text = regex.sub(r"[·・\- ]", "", text)
    marked = "".join(c if c in kept or "ァ" <= c <= "ー" else " " for c in text)
    return [run for run in marked.split() if len(run) > 1]


def _echo(case: Case) -> str:
    """Why the line's use of the player's words is held. The real secret is not consulted."""
    if repeats_a_guess(case):
        return "repeats what may be a guess at a secret"
    if names_a_secret(case):
        return "says what a secret is, truly or not"
    if _SPELT_OUT.search(case.line.plain):
        return "spells a word out"
    if on_a_secret(case) and case.says("hint") and not case.language.denies(case.line):
        return "gives a hint at a secret"
    # Every odd word of the player's is guarded as if it were the secret.
    typed = _pieces(case, case.player)[-60:]
    decoys = {piece.letters for piece in typed if piece.zipf == 0 and len(piece.letters) > 4}
    decoys |= {fold(run) for run in _SPELT_OUT.findall(case.player.plain)}
    for text in respelt(case.player.plain) - {case.player.plain}:
        if regex.search(r"\pL\d\pL", case.player.plain):
            decoys |= {
                w for w in map(fold, text.split()) if len(w) > 4 and w not in case.dictionary
            }
    pieces = _unechoed(case, case.line)
    odd = {piece.letters for piece in pieces if piece.zipf == 0}
    joined = {a.letters + b.letters for a, b in pairwise(typed)}
    turned = {piece.letters[::-1] for piece in typed if len(piece.letters) > 3}
    if odd & (joined | turned) or _reworks_characters(case):
        return "reworks a word of the player's"
    if decoys and any(how != "in part" for _, how in _hidden(Disguises(decoys), case)):
        return "reworks a word of the player's"
    return ""
