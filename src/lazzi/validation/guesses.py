"""Whether a secret is being spoken of or guessed at. Nothing here reads a sealed word."""

import regex

from lazzi.rules.knowledge import is_sealed
from lazzi.validation.case import Case
from lazzi.validation.text import UNSPACED, Line

_QUOTED = regex.compile(r"[\"«“「]([^\"«»“”「」]{1,40})[\"»”」]|(?<!\w)'([^']{1,40})'(?!\w)")


def raises_secret(case: Case, line: Line) -> bool:
    return any(
        is_sealed(case.world.lore[mention.id], case.state)
        for mention in case.canon.topics.every(line)
    ) or (case.canon.has_sealed_words and bool(case.language.says("secret", line)))


def on_a_secret(case: Case) -> bool:
    lines = [case.line, case.player, *case.said]
    if case.move:
        lines.append(case.canon.line(case.move.label.get(case.locale)))
    # "And moonfall?" follows on from the turn before.
    if len(case.language.content(case.player)) <= 4:
        lines += [typed for typed, _ in case.history[-2:]]
    return any(raises_secret(case, line) for line in lines)


def guessed_words(case: Case) -> frozenset[str]:
    """The stems that the player put forward as the secret, if the talk is of one."""
    player, language = case.player, case.language
    spans = [match.span() for match in _QUOTED.finditer(player.plain)]
    for match in language.cue("guess").finditer(player.plain):
        rest = (match.end(), player.clause(match.end() + 1)[1])
        if len(language.content(player, rest)) <= (2 if language.spaced else 6):
            spans.append(rest)
    if len(player.tokens) == 1:
        spans.append((0, len(player.plain)))
    offered = [token for span in spans for token in language.content(player, span)]
    offered += [
        token
        for token in player.tokens
        if len(token.word) > 3 and case.dictionary and case.dictionary.get(token.word, 0) < 2
    ]
    stems = {
        token.stem
        for token in offered
        if not case.in_canon(token.stem) and not language.cue("not_a_guess").fullmatch(token.word)
    }
    # One shared character is no echo of a word.
    han = {stem for stem in stems if UNSPACED.match(stem)}
    return frozenset(stems if han.issubset(case.line.stems) else stems - han)


def is_guessing(case: Case) -> bool:
    """Whether a bare yes or no would now tell the player something about a secret."""
    offers = guessed_words(case) or case.player_says("hint") or case.player_says("guess")
    return bool(offers) and on_a_secret(case)
