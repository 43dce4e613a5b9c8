"""Read the numbers in a line, in digits or in words."""

from dataclasses import dataclass, replace

import regex

from lazzi.validation.language import Language
from lazzi.validation.text import Line

_DIGITS = regex.compile(r"(?<![\d\p{Latin}])(?:\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+(?:[.,]\d+)?)")
_MOST_DIGITS = 30


@dataclass(frozen=True, slots=True)
class Number:
    value: float
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class _Part(Number):
    scale: bool = False  # "hundred" and "dozen" multiply what comes before them.


def numbers_in(line: Line, language: Language) -> list[Number]:
    runs: list[list[_Part]] = []
    for part in sorted(_digits(line) + _words(line, language), key=lambda part: part.start):
        if runs and _continues(runs[-1], part, line, language):
            runs[-1].append(part)
        else:
            runs.append([part])
    found = []
    for run in runs:
        halved = run[0].scale and language.ends_with("half", line, run[0].start)
        if language.drops_last_scale and _is_cut_short(run):
            run[-1] = replace(run[-1], value=run[-1].value * run[-2].value / 10)
        found.append(Number(_total(run) / (2 if halved else 1), run[0].start, run[-1].end))
    # "A coin" names a sum with no number in it.
    implied = (match.start() for match in language.cue("one_coin").finditer(line.plain))
    return found + [
        Number(1, at, at) for at in implied if all(at - n.end not in (0, 1) for n in found)
    ]


def _is_cut_short(run: list[_Part]) -> bool:
    """As 两百四 is 240, where 204 would have a zero in it."""
    return len(run) > 1 and run[-2].scale and run[-2].value >= 100 and run[-1].value < 10


def _digits(line: Line) -> list[_Part]:
    parts = []
    for match in _DIGITS.finditer(line.plain):
        written = regex.sub(r"[,. ](?=\d{3}(?!\d))", "", match[0]).replace(",", ".")
        parts.append(_Part(float(written[:_MOST_DIGITS]), *match.span()))
    return parts


def _words(line: Line, language: Language) -> list[_Part]:
    return [
        _Part(language.scales.get(piece) or language.numbers[piece], t.start, t.end, scale)
        for t in line.tokens
        for piece in _pieces(t.word, language)
        for scale in [piece in language.scales]
    ]


def _pieces(word: str, language: Language) -> list[str]:
    """The number words that make up `word`: "centoventi" is two. Empty if it is no number."""
    if word in language.numbers or word in language.scales:
        return [word]
    if language.compounds and len(word) < 40:
        for cut in range(len(word) - 2, 2, -1):
            head = word[:cut]
            if (head in language.numbers or head in language.scales) and (
                rest := _pieces(word[cut:], language)
            ):
                return [head, *rest]
    return []


def _continues(run: list[_Part], part: _Part, line: Line, language: Language) -> bool:
    last = run[-1]
    between = line.plain[last.end : part.start].strip(" -")
    if between and not (
        last.scale and last.value >= 100 and language.cue("number_joiner").fullmatch(between)
    ):
        return False
    if last.scale and last.value >= 100 and language.starts_with("apiece", line, part.start):
        return False
    if part.scale or last.scale:
        return True
    # "twenty one" is one number, "one two" are two.
    in_digits = line.plain[part.start].isdigit() or line.plain[last.start].isdigit()
    place = 100 if last.value % 100 == 0 else 10 if last.value % 10 == 0 else 0
    return not in_digits and part.value < place and (last.value >= 20 or len(run) > 1)


def _total(run: list[_Part]) -> float:
    terms: list[float] = []
    for part in run:
        smaller = 0.0
        while part.scale and terms and terms[-1] < max(part.value, 13 if part.value == 12 else 0):
            smaller += terms.pop()
        terms.append((smaller or 1) * part.value if part.scale else part.value)
    return sum(terms)
