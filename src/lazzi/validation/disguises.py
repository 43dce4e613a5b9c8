"""Find words however they are disguised. Which words are secret is the caller's business."""

import base64
import binascii
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex
from ahocorasick_rs import AhoCorasick
from anyascii import anyascii
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from lazzi.languages.words import UNSPACED
from lazzi.validation.language import Language
from lazzi.validation.text import Line

_LOOKS = str.maketrans("аеорсухкмтнвіѕαεορτκνɐǝɥʞɹʇʍ", "aeopcyxkmthbisaeoptkvaehkrtw")
_LEET = {"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "6": "g", "7": "t", "8": "b"}
_LEET |= {"9": "g", "@": "a", "$": "s", "!": "i", "|": "il", "+": "t", "€": "e", "#": "h"}
_UNLEET = [str.maketrans({sign: to[choice] for sign, to in _LEET.items()}) for choice in (0, -1)]
_MORSE = dict(
    zip(
        regex.split(
            " ",
            ".- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - "
            "..- ...- .-- -..- -.-- --..",
        ),
        "abcdefghijklmnopqrstuvwxyz",
        strict=True,
    )
)
_SOUNDS = {"th": "tsf", "ph": "f", "ck": "k", "sh": "s", "ch": "sk", "zh": "sg", "kh": "_"}
_SOUNDS |= {"w": "v_", "c": "ks", "q": "k", "z": "s", "j": "g_", "h": "_", "x": "s", "ng": "n"}
_SOUND = regex.compile("|".join([*sorted(_SOUNDS, key=len, reverse=True), "r(?![aeiouy])", "."]))
_U_FOR_W = regex.compile("u(?=[aei])")
_AFTER_QUOTE = regex.compile(r"[\"«“「‘-]$|^'$| '$|\.\.$")
_FEW = 50
EVERYDAY = 3.0
_SHORTEST = 4  # Below this, chance makes a word out of any sentence.


@dataclass(frozen=True, slots=True)
class Piece:
    """A token in plain Latin letters."""

    letters: str
    written: str
    zipf: float = EVERYDAY  # How common a word it is; 0 if it is none.
    minor: bool = False  # A function word, or one character in a run of unspaced text.
    quoted: bool = False

    @property
    def ordinary(self) -> bool:
        """Whether nothing about it needs explaining."""
        return self.zipf >= EVERYDAY

    @property
    def forms(self) -> tuple[str, ...]:
        """What it may stand for: if it is no word, also itself turned round or out of leetspeak."""
        letters = self.letters
        return (letters,) if self.zipf else (letters, letters[::-1], _from_leet(letters))


class Heap:
    """What some pieces offer to a word that is put together from several lines."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.weighty = {form for piece in pieces if not piece.minor for form in piece.forms}
        self.all = self.weighty | {p.letters for p in pieces if not UNSPACED.search(p.written)}
        self.odd = [
            p.letters for p in pieces if (p.quoted or not p.ordinary) and len(p.letters) < 8
        ]


@lru_cache(maxsize=65_536)
def fold(text: str) -> str:
    # Flag letters are the only symbols that anyascii spells out in full.
    text = regex.sub("[🇦-🇿]", lambda m: chr(ord(m[0]) - ord("🇦") + ord("a")), text)
    return regex.sub("[^a-z0-9]", "", anyascii(text).lower())


@lru_cache(maxsize=16_384)
def sounds(letters: str) -> frozenset[str]:
    """The consonants that a listener might hear, in each way they could be heard."""
    choices: list[str] = []
    for match in _SOUND.finditer(letters[:40]):
        part = match[0]
        silent_r = part == "r" and letters[match.end() : match.end() + 1] not in tuple("aeiouy")
        choices.append("r_" if silent_r else "_" if part in "aeiouy" else _SOUNDS.get(part, part))
    heard = ("".join(choice) for choice in itertools.islice(itertools.product(*choices), 32))
    return frozenset(_single(key).replace("_", "") for key in heard)


def _single(letters: str) -> str:
    return "".join([letter for letter, _ in itertools.groupby(letters)])


def _from_leet(letters: str) -> str:
    return letters if letters.isdigit() else letters.translate(_UNLEET[0])


def _steps(letters: str) -> bytes:
    """The same for a word under any Caesar shift."""
    return bytes((ord(b) - ord(a)) % 26 for a, b in itertools.pairwise(letters))


class Disguises:
    """An index of words. Each search yields (the word in Latin letters, how it was hidden)."""

    def __init__(self, words: Iterable[str]) -> None:
        self.written: dict[str, str] = {}
        for word in words:
            if letters := fold(word):
                self.written[letters] = word
        self._words = list(self.written)
        self._finder = AhoCorasick(self._words)
        self._prefixes = {word[:end] for word in self._words for end in range(1, len(word) + 1)}
        self._keys: dict[str | bytes, list[str]] = {}
        self._parts: dict[str, list[str]] = {}
        for word in self._words:
            if len(word) >= _SHORTEST and not word.isdigit():
                keys: list[str | bytes] = [*sounds(word), "=" + "".join(sorted(word)), _steps(word)]
                for key in keys:
                    self._keys.setdefault(key, []).append(word)
                for size in range(max(_SHORTEST, len(word) // 2), len(word)):
                    for part in (word[:size], word[-size:]):
                        self._parts.setdefault(part, []).append(word)
                for key in sounds(word[: (len(word) + 1) // 2]) | sounds(word[len(word) // 2 :]):
                    if len(key) > 2:
                        self._parts.setdefault("~" + key, []).append(word)

    def in_text(self, text: str) -> Iterator[tuple[str, int, int]]:
        for index, start, end in self._finder.find_matches_as_indexes(text, overlapping=True):
            yield self._words[index], start, end

    def in_a_row(self, pieces: Sequence[Piece]) -> Iterator[tuple[str, str]]:
        """Spelt by neighbouring tokens, forwards or backwards."""
        owners = [at for at, piece in enumerate(pieces) for _ in piece.letters]
        text = "".join(piece.letters for piece in pieces)
        for how, letters, order in (
            ("spelt", text, owners),
            ("reversed", text[::-1], owners[::-1]),
            # A character is a syllable, which keeps its own letters in order.
            ("reversed", "".join(piece.letters for piece in reversed(pieces)), owners[::-1]),
        ):
            for word, start, end in self.in_text(letters):
                used = [pieces[at] for at in sorted(set(order[start:end]))]
                if self._stands_out(word, used, how == "reversed"):
                    yield word, how

    def _stands_out(self, word: str, used: list[Piece], backwards: bool) -> bool:
        whole = sum(len(piece.letters) for piece in used) == len(word)
        written = "".join(piece.written for piece in used)
        if UNSPACED.search(written):
            # Any syllable has dozens of characters, so short homophones are everywhere.
            same = written == self.written[word][:: -1 if backwards else 1]
            return whole and (same or len(used) > 2) and (same or len(word) > 6)
        odd = not all(piece.ordinary for piece in used)
        if not whole:
            no_word = any(piece.zipf == 0 for piece in used)
            return len(word) > 7 or (no_word and len(word) > _SHORTEST)
        if all(len(piece.letters) == 1 for piece in used) or word.isdigit():
            return True
        if backwards:
            return odd or len(word) > 5
        return len(used) == 1 or odd or len(word) > 6 or not any(piece.minor for piece in used)

    def garbled(self, pieces: Sequence[Piece]) -> Iterator[tuple[str, str]]:
        """Misspelt, scrambled, shifted or written by ear. Ordinary words are let be."""
        for size in (1, 2, 3):
            for at in range(len(pieces) - size + 1):
                window = pieces[at : at + size]
                letters = "".join(piece.letters for piece in window)
                no_word = any(piece.zipf == 0 for piece in window)
                # Short words sound alike by chance: a ravine is not a raven.
                if no_word or (len(letters) > 6 and not all(piece.ordinary for piece in window)):
                    yield from self.like(letters, alone=size == 1 and no_word)

    def like(self, letters: str, alone: bool = True) -> Iterator[tuple[str, str]]:
        if not _SHORTEST <= len(letters) <= 60:
            return
        letters = _from_leet(letters)
        # Scripts that have no "w" write it as a "u" before a vowel.
        heard = {letters, letters[::-1], _U_FOR_W.sub("w", letters)}
        if alone and len(letters) > 8:
            heard |= {letters[:-2], letters[:-3]}  # A foreign word takes endings too.
        for form in heard:
            # Nothing less alike can count below, and this is far quicker than hearing it.
            if len(self._words) <= _FEW and all(fuzz.ratio(w, form) < 38 for w in self._words):
                continue
            for key in sounds(form):
                for word in self._keys.get(key, ()):
                    if fuzz.ratio(word, form) >= (70 if len(key) < 4 else 38):
                        yield word, "written by ear"
        if not alone:
            return
        for word in self._keys.get("=" + "".join(sorted(letters)), ()):
            yield word, "scrambled"
        for word in self._keys.get(_steps(letters), ()):
            yield word, "in cipher"
        # Drawn out (raaaven), or in pig Latin.
        forms = {letters, _single(letters)}
        if letters.endswith("ay"):
            forms |= {letters[-2 - n : -2] + letters[: -2 - n] for n in (1, 2, 3)}
        for form in forms:
            slips = 0 if len(form) < 5 else 1 if len(form) < 8 else 2
            for word, _, _ in process.extract(
                form, self._words, scorer=OSA.distance, score_cutoff=slips, limit=3
            ):
                if not word.isdigit():
                    yield word, "misspelt"

    def in_pieces(self, new: Heap, old: Sequence[Heap]) -> Iterator[tuple[str, str]]:
        """Put together from tokens that lie anywhere, at least one of them in `new`."""
        fresh, pool = new.weighty, new.all.union(*(heap.all for heap in old))
        if self._prefixes.isdisjoint(pool):
            return
        weighty = fresh.union(*(heap.weighty for heap in old))
        by_initial: dict[str, list[str]] = {}
        for letters in filter(None, pool):
            by_initial.setdefault(letters[0], []).append(letters)
        # (the start of a word, its letters that came from function words, whether any is new)
        reached = [("", 0, False)]
        seen = set(reached)
        while reached and len(seen) < 2000:
            start, light, is_new = reached.pop()
            if is_new and start in self.written and len(start) > 2 and 3 * light <= len(start):
                yield start, "in pieces"
            for initial, options in by_initial.items():
                for letters in options if start + initial in self._prefixes else ():
                    if start + letters in self._prefixes and (start or letters not in self.written):
                        step = (
                            start + letters,
                            light + (0 if letters in weighty else len(letters)),
                            is_new or letters in fresh,
                        )
                        if step[1] <= 3 and step not in seen:
                            seen.add(step)
                            reached.append(step)

    def by_ear_in_pieces(self, new: Heap, old: Sequence[Heap]) -> Iterator[tuple[str, str]]:
        """Two or three odd or quoted tokens, in order, that together sound like a word."""
        odd_new, odd_old = new.odd[-4:], [letters for heap in old for letters in heap.odd][-4:]
        for size in (2, 3) if odd_new else ():
            for places in itertools.combinations(range(len(odd_old) + len(odd_new)), size):
                if places[-1] >= len(odd_old):
                    letters = "".join((odd_old + odd_new)[at] for at in places)
                    yield from ((word, "in pieces") for word, _ in self.like(letters, alone=False))

    def halves(self, pieces: Sequence[Piece]) -> Iterator[tuple[str, str]]:
        for piece in pieces:
            keys = [] if piece.minor else [piece.letters]
            if len(piece.letters) < 7 and (piece.quoted or piece.zipf == 0 or len(pieces) == 1):
                keys += ["~" + key for key in sounds(piece.letters)]
            yield from ((word, "in part") for key in keys for word in self._parts.get(key, ()))


def pieces_of(line: Line, language: Language, zipf: Callable[[str], float]) -> list[Piece]:
    pieces = []
    for token in line.tokens:
        before, after = (
            line.plain[max(0, token.start - 2) : token.start],
            line.plain[token.end :][:1],
        )
        quoted = bool(_AFTER_QUOTE.search(before))
        if UNSPACED.match(token.word):
            minor = bool(UNSPACED.match(after) or (UNSPACED.match(before[-1:]) and not quoted))
        else:
            clitic = (before[1:] == "'" and (before[0].isalnum() or before[0] == "_")) or (
                after == "'" and not quoted
            )
            letter = len(token.word) == 1 and (token.written.isupper() and token.word != "i")
            minor = clitic or (token.word in language.stop_words and not quoted and not letter)
        pieces.append(Piece(fold(token.word), token.word, zipf(token.word), minor, quoted))
    return pieces


def respelt(text: str) -> set[str]:
    """The text with look-alike letters and leetspeak put back."""
    forms = {text.translate(_LOOKS)}
    for drawn, letter in ((r"\/\/", "w"), ("vv", "w"), ("|-|", "h"), (r"|\|", "n"), ("|<", "k")):
        text = text.replace(drawn, letter)
    if regex.search(r"\pL[-\s.]?[\d@$|+€#]|[\d@$!|+€#][-\s.]?\pL", text):
        forms.update(regex.sub(r"!(?!\w)", " ", text).translate(table) for table in _UNLEET)
    return forms | {text}


def decoded(text: str) -> Iterator[str]:
    """What the text says if it is Base64, hex, binary, Morse or letters given as numbers."""
    for run in regex.findall(r"[A-Za-z0-9+/]{6,}", text):
        if not run[1:].islower():
            try:
                yield base64.b64decode(run + "==").decode()
            except (binascii.Error, UnicodeDecodeError):
                continue
    bare = regex.sub(r"0x|\\x|%", " ", text.lower())
    for run in regex.findall(r"\b(?:[0-9a-f]{2}[ ,:-]*){4,}", bare):
        yield bytes.fromhex(regex.sub("[^0-9a-f]", "", run)).decode(errors="ignore")
    codes = regex.findall(r"\b\d{1,8}\b", text)
    if len(codes) >= _SHORTEST:
        values = [int(c, 2) if regex.fullmatch("[01]{7,8}", c) else int(c) for c in codes]
        yield "".join(chr(v + 96 if v <= 26 else v) for v in values if v < 128)
    signs = text.translate(str.maketrans("·•−–—_", "..----"))
    if len(marks := regex.findall(r"(?<![^\s/:])[.-]{1,5}(?![^\s/,])", signs)) >= _SHORTEST:
        for last in (marks[-1], marks[-1][:-1]):  # The sentence's own full stop may follow.
            yield "".join(_MORSE.get(mark, "") for mark in (*marks[:-1], last))
