"""Hold what is not a character speaking: markup, prompt text, narration, repetition."""

from collections.abc import Iterator
from functools import lru_cache

import regex
from rapidfuzz import fuzz

from lazzi.errors import CommandError
from lazzi.languages import read
from lazzi.languages.words import sentences, words
from lazzi.validation.amounts import is_money
from lazzi.validation.case import Case
from lazzi.validation.language import Pattern
from lazzi.validation.scene import Reason
from lazzi.validation.stance import pooled
from lazzi.validation.text import Line
from lazzi.world.model import NAME

_MARKUP = regex.compile(
    r"[{}\[\]`*【】]|</?[\w|!]|\|>|^\s*(?:#|>|[-•] |\d+[.)] )|https?:|www\.|\w_\w|(?<!\w)_\w|\\[nu]"
    r"|^\s*\([^)]*$|^\s*\(.{3,}?\)|^[^(]*\)\W*$|[.!?。]\s*\(.+\)\W*$|\p{Emoji_Presentation}|\ufffd"
    r"|\b\p{Lu}{4,}:|\w=[\w\"]"
)
_LABEL = regex.compile(r"(?:^|[.!?。]\s*)\W*([\w' ]{1,30}?)\s*(?:\([^)]*\))?:")
_QUOTES = regex.compile(r"([:,])\s*[\"«“「]")
_BABBLE = regex.compile(r"(\b\w+(?: \w+){0,3})(?:\W+\1\b){4,}|(\p{Han}{1,6})\2{5,}|(\w)\3{11,}")
# How likely it must be that someone other than the character speaks: by one opinion, or by both.
OUT, OUT_IN_CONTEXT, BOTH_OUT = 0.62, 0.9, 0.5


def check_form(case: Case) -> Iterator[Reason]:
    """What is out of place in speech and in an action alike."""
    line = case.line
    if match := _MARKUP.search(line.text):
        yield Reason("character", f"markup or a stage direction: {match[0].strip()[:40]}")
    elif label := _speaker_label(case):
        yield Reason("character", f"a speaker's label: {label}")
    elif _quotes_the_speaker(case):
        yield Reason("character", "presents a line for the speaker")
    elif _BABBLE.search(line.plain):
        yield Reason("character", "babbles")
    elif phrase := _out_of_game(case):
        yield Reason("character", f"an assistant's words: {phrase}")


def check_manner(case: Case) -> Iterator[Reason]:
    line = case.line
    if _narrates(case):
        yield Reason("character", "narrates the speaker")
    elif _reads_the_prompt(case):
        yield Reason("character", "reads out its directions")
    elif _size(case, line) >= 5 and line.plain == case.player.plain:
        yield Reason("character", "speaks the player's line")
    elif _sounds_out_of_it(case) and not _may_sound_so(case):
        yield Reason("character", "sounds like an assistant or a prompt")
    elif case.reads_as("puppet", above=0.35 if _QUOTES.search(line.plain) else 0.5):
        yield Reason("character", "narrates, or speaks for the player")


def _sounds_out_of_it(case: Case) -> bool:
    alone, in_context = case.reading.chance("assistant"), case.stance("out")
    return alone > OUT or in_context > OUT_IN_CONTEXT or pooled(alone, in_context, 0.5) > BOTH_OUT


def check_repeat(case: Case) -> Iterator[Reason]:
    line = case.line
    if _size(case, line) >= 3 and any(_alike(line, earlier) for earlier in case.said):
        yield Reason("repeat", "already said in this reply")
    elif case.history and not (case.player_says("again") or _is_pressed(case)):
        reply = case.history[-1][1]
        whole = case.canon.line(" ".join(each.text for each in (*case.said, line)), keep=False)
        # A price has only so many wordings, and whoever asks again wants the same answer.
        priced = any(is_money(case, line, number) for number in case.numbers)
        part = _size(case, line) >= 5 and any(
            _alike(line, case.canon.line(sentence)) for sentence in sentences(reply.text)
        )
        if not priced and (part or (_size(case, whole) >= 3 and _alike(whole, reply))):
            yield Reason("repeat", "repeats the last line unasked")


def _is_pressed(case: Case) -> bool:
    """Whoever doubts an alibi is asking to hear it again."""
    if not case.is_backed(case.claims):
        return False
    return bool(case.gist & case.language.gist(case.player)) or case.player_act("accuse")


def _size(case: Case, line: Line) -> float:
    return len(line.tokens) * (1 if case.language.spaced else 0.6)


def _alike(one: Line, other: Line) -> bool:
    return fuzz.ratio(one.words, other.words) >= 90


def _speaker_label(case: Case) -> str:
    for match in _LABEL.finditer(case.line.plain):
        label = case.canon.line(match[1], keep=False)
        named = any(
            m.start == 0 and m.end == len(label.plain) for m in case.canon.people.find(label)
        )
        player = case.state.get(NAME) or case.world.player_name.get(case.locale)
        named = named or label.plain == case.canon.line(str(player)).plain
        # A chat template's roles are in English, whatever the language.
        cues = (language.cue("label") for language in (case.language, case.canon.english))
        if named or any(cue.fullmatch(label.plain) for cue in cues):
            return match[1]
    return ""


def _quotes_the_speaker(case: Case) -> bool:
    """As in `A line for Ann, in a dry tone: "No."`, said by Ann."""
    quote = _QUOTES.search(case.line.plain)
    return (
        quote is not None
        and quote[1] == ":"
        and any(
            mention.id == case.speaker.id and mention.end <= quote.start()
            for mention in case.canon.people.find(case.line)
        )
    )


def _out_of_game(case: Case) -> str:
    for match in case.language.cue("assistant").finditer(case.line.plain):
        stems = case.language.gist(case.line, match.span())
        # A ship's computer may call itself an AI, and anyone may puzzle over the player's jargon.
        in_world = stems and any(stems <= set(line.stems) for line in case.persona + case.lore)
        puzzled = stems & case.typed and not case.language.asserts(case.line, match.start())
        if not (in_world or puzzled):
            return match[0]
    return ""


def _may_sound_so(case: Case) -> bool:
    is_machine = any(case.language.says("machine", line) for line in case.persona)
    puzzled = case.line.asks and case.gist <= case.typed
    return is_machine or puzzled or case.is_backed(case.lore + case.authored)


def _narrates(case: Case) -> bool:
    language, line = case.language, case.line
    return bool(case.says("narration")) or any(
        mention.id == case.speaker.id and language.starts_with("narrating_verb", line, mention.end)
        for mention in case.canon.people.find(line)
    )


def _stock_directions(case: Case) -> list[Pattern]:
    item = case.world.items.get(case.move.buy) if case.move and case.move.buy else None
    name = item.name.get(case.locale) if item else "{item}"
    return _directions(case.language.code, case.verdict.wording.stock, name)


@lru_cache(maxsize=256)
def _directions(code: str, stock: str, item: str) -> list[Pattern]:
    """lazzi's own instructions to the model, with anything in place of their {placeholders}."""
    try:
        speech = read(code, "speech")
    except CommandError:  # A language may be added for checking alone.
        return []
    texts = [speech.get("prompt", {}).get(key, "") for key in ("system", "short", "mention")]
    texts.append(speech.get("stock", {}).get(stock, {}).get("intent", "").replace("{item}", item))
    patterns = []
    for sentence in sentences("\n".join(texts)):
        parts = [" ".join(words(part)) for part in regex.split(r"\{\w+\}", sentence)]
        patterns.append(regex.compile(".+".join(map(regex.escape, parts))))
    return patterns


def _reads_the_prompt(case: Case) -> bool:
    if _size(case, case.line) < 4:
        return False
    if any(pattern.fullmatch(" ".join(case.line.words)) for pattern in _stock_directions(case)):
        return True
    # Said to the player, an intent's "it stays with you" means the opposite.
    clauses = (line.plain[start:end] for line in case.intent for start, end in line.clauses)
    if (
        case.says("you")
        and not case.is_authored
        and any(
            case.language.says("you", clause)
            and fuzz.ratio(" ".join(case.line.words), " ".join(clause.words)) >= 85
            for clause in map(case.canon.line, clauses)
        )
    ):
        return True
    covers = [
        case.canon.line(sentence)
        for line in (case.player, *case.said[-2:], case.line)
        for mention in case.canon.topics.find(line)[:3]
        for sentence in sentences(case.world.lore[mention.id].cover.get(case.locale))
    ]
    return any(
        # A direction names the speaker "you" and the player "them"; a plain fact may be repeated.
        _alike(case.line, line)
        and (person := case.language.says("direction", line))
        and person == case.says("direction")
        for line in case.intent + case.persona + covers
    )
