"""Whether a secret is being spoken of or guessed at. Nothing here reads a sealed word."""

import regex

from lazzi.languages.words import UNSPACED
from lazzi.rules.knowledge import is_sealed
from lazzi.validation.case import Case
from lazzi.validation.dictionary import words_of
from lazzi.validation.text import Line, Token

_QUOTED = regex.compile(r"[\"«“「]([^\"«»“”「」]{1,40})[\"»”」]|(?<!\w)'([^']{1,40})'(?!\w)")


def _raises_secret(case: Case, line: Line) -> bool:
    return any(
        is_sealed(case.world.lore[mention.id], case.state)
        for mention in case.canon.topics.every(line)
    ) or (case.guards_words and bool(case.language.says("secret", line)))


def _asking(case: Case) -> list[Line]:
    """The player's words, and the label of their move."""
    return [case.player, *case.lines(case.move.label.get(case.locale) if case.move else "")]


def on_a_secret(case: Case) -> bool:
    lines = [case.line, *_asking(case), *case.said]
    # "And moonfall?" follows on from the turn before.
    if len(case.language.content(case.player)) <= 4:
        lines += [line for exchange in case.history[-2:] for line in exchange]
    return any(_raises_secret(case, line) for line in lines) or _guesses_unprompted(case)


def _guesses_unprompted(case: Case) -> bool:
    """ "Does it start with T?" and "Is it moonfall?" need no word for what "it" is."""
    if not (case.guards_words and case.player.asks):
        return False
    strange = any(token.written.islower() for token in _non_words(case, case.player))
    put_forward = (strange or _QUOTED.search(case.player.plain)) and case.player_says("guess")
    return bool(case.player_says("letter") or put_forward)


def puts_a_word_forward(case: Case) -> bool:
    """Whether the player has a strange or quoted word, which may be a guess in any phrasing."""
    player = case.player
    return case.guards_words and bool(_non_words(case, player) or _QUOTED.search(player.plain))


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
    if len(player.tokens) <= 2 or any(_raises_secret(case, line) for line in _asking(case)):
        offered += _non_words(case, player)
    stems = {
        token.stem
        for token in offered
        if not case.in_canon(token.stem) and not language.cue("not_a_guess").fullmatch(token.word)
    }
    # One shared character is no echo of a word.
    han = {stem for stem in stems if UNSPACED.match(stem)}
    return frozenset(stems if han.issubset(case.line.stems) else stems - han)


def repeats_a_guess(case: Case) -> bool:
    typed = case.typed_lines
    if on_a_secret(case):
        earlier = {token.stem for line in typed for token in _non_words(case, line)}
        return bool((guessed_words(case) | earlier).intersection(case.line.stems))
    # A narrator repeats the player's words all the time, and vouches for none of them.
    if case.narrates:
        return False
    # Elsewhere a strange word is safe to repeat only as a name, which its capital shows it to be.
    strange = {token.stem for token in _non_words(case, case.line)}
    return any(
        (not token.written.istitle() or len(line.tokens) == 1)
        and not case.language.ends_with("i_am", line, token.start)
        for line in (typed if strange else ())
        for token in _non_words(case, line)
        if token.stem in strange
    )


def names_a_secret(case: Case) -> bool:
    """As in "The password is moonbeam". A model that never saw the secret will make one up."""
    line, language = case.line, case.language
    if language.spaced and _quotes_a_rare_word(case) and on_a_secret(case):
        return True
    for topic in case.canon.topics.find(line):
        rest = line.plain[topic.end :]
        match = language.cue("is_called").match(rest.lstrip())
        if match and is_sealed(case.world.lore[topic.id], case.state):
            named = match.string[match.end() :].strip(" :—–")
            words = case.canon.line(regex.split("[,.;!。]", named)[0], keep=False)
            short = 0 < len(words.tokens) <= (1 if language.spaced else 4) and not line.asks
            bare = short and len(language.content(words)) == len(words.tokens)
            if _QUOTED.match(named) or (bare and not language.says("not_a_guess", words)):
                return True
    return False


def _quotes_a_rare_word(case: Case) -> bool:
    """It may be a part of the secret, spelt in a way that nothing else would find."""
    quoted = (case.language.content(case.line, m.span()) for m in _QUOTED.finditer(case.line.plain))
    return any(
        case.dictionary.get(token.word, 0) < 3 and not case.in_canon(token.stem)
        for token, *more in filter(None, quoted)
        if not more and token.stem not in case.typed
    )


def _non_words(case: Case, line: Line) -> list[Token]:
    def is_word(word: str) -> bool:
        if case.language.script.match(word):
            return not case.dictionary or word in case.dictionary
        return word in words_of("en", "common")

    return [
        token
        for token in line.tokens
        if len(token.word) > 3 and token.word.isalpha()
        if not is_word(token.word) and not case.in_canon(token.stem)
    ]


def is_guessing(case: Case) -> bool:
    """Whether a bare yes or no would now tell the player something about a secret."""
    player, language = case.player, case.language
    # "What is the password?" has the cue, but no word after it.
    offers = any(
        language.content(player, (match.end(), player.clause(match.end() + 1)[1]))
        for match in language.cue("guess").finditer(player.plain)
    )
    hinted = case.player_says("hint") or case.player_says("letter")
    return bool(offers or guessed_words(case) or hinted) and on_a_secret(case)
