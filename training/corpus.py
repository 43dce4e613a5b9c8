"""Expand lines/*.txt into training examples. README.md describes the notation."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lazzi.validation.reader import voice

LINES = Path(__file__).parent / "lines"
Span = tuple[int, int]
# These are what they are only as a whole sentence.
BARE = ("yes", "no")
# A clause of one of these overrules a refusal before it: "I can't, but here you are".
YIELDING = ("hand", "admit", "gift")
THING_SLOTS = ("thing", "her", "one", "goods")


@dataclass(frozen=True)
class Example:
    text: str
    label: str
    language: str
    names: tuple[Span, ...]
    things: tuple[Span, ...]


class Source:
    """One language's file."""

    def __init__(self, path: Path, rng: random.Random) -> None:
        self.language, self.rng = path.stem, rng
        self.slots: dict[str, list[str]] = {}
        self.templates: dict[str, list[str]] = defaultdict(list)
        for section in re.split(r"^## ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            title, *rows = section.strip().splitlines()
            entries = [entry.strip() for row in rows for entry in row.split(" | ") if entry.strip()]
            if title.startswith("slot "):
                self.slots[title[5:]] = entries
            else:
                self.templates[title] += entries
        self.space = " " if any(" " in text for text in self.templates["refuse"]) else ""
        self._things = self._thing_pattern()

    def _thing_pattern(self) -> re.Pattern[str]:
        entries = [entry for slot in THING_SLOTS for entry in self.slots.get(slot, ())]
        if not self.space:
            nouns = {entry[2:] if entry.startswith("一") else entry for entry in entries}
            return re.compile("|".join(sorted(nouns, key=len, reverse=True)))
        nouns = {re.split("[ ']", entry)[-1] for entry in entries}
        # Long nouns are matched in any inflection; short ones would catch other words.
        forms = [noun[:-1] + r"\w{0,2}" if len(noun) > 5 else noun + "s?" for noun in sorted(nouns)]
        return re.compile(rf"\b(?:{'|'.join(forms)})\b", re.IGNORECASE)

    def fill(self, template: str) -> str:
        choose = self.rng.choice
        while True:
            filled = re.sub(r"\(([^()]*/[^()]*)\)", lambda m: choose(m[1].split("/")), template)
            filled = re.sub(r"\{(\w+)\}", lambda m: self._slot(m[1]), filled)
            if filled == template:
                return filled
            template = filled

    def _slot(self, name: str) -> str:
        if name != "name":
            return self.rng.choice(self.slots[name])
        count = self.rng.choice((2, 2, 3)) + (0 if self.space else self.rng.choice((0, 1)))
        return "[" + "".join(self.rng.choices(self.slots["syllable"], k=count)).capitalize() + "]"

    def examples(self, plain: int, mixed: float) -> Iterator[Example]:
        """Up to `plain` fillings of each template, and `mixed` longer sentences made from it."""
        for label, templates in self.templates.items():
            for template in templates:
                forms = template.count("/") + 2 * template.count("{") + 1
                texts = {self.fill(template) for _ in range(min(plain, forms))}
                if label in BARE or voice(label):
                    texts |= {text.rstrip(".。?？") for text in texts}
                else:
                    chances = mixed * min(forms, 3) ** 0.5
                    count = int(chances) + (self.rng.random() < chances % 1)
                    texts |= {self._mixed(self.fill(template), label) for _ in range(count)}
                yield from (self._example(text, label) for text in sorted(texts))

    def _mixed(self, text: str, label: str) -> str:
        """Speakers wrap what they do in chatter, which must not change the reading."""
        rng, roll = self.rng, self.rng.random()
        if roll < 0.2:
            return self._slot("lead") + self.space + _lower(text)
        if roll < 0.3 and label in YIELDING:
            return self._joined(self._statement("refuse"), self._slot("but"), text)
        other = self._statement("talk")
        if roll < 0.35 and label in (*YIELDING, "refuse"):
            return self._joined(other, self._slot("but"), text)
        first, second = (other, text) if rng.random() < 0.55 or text[-1] in "?？" else (text, other)
        return self._joined(first, self._slot("join"), second)

    def _statement(self, label: str) -> str:
        while (text := self.fill(self.rng.choice(self.templates[label])))[-1] in "?？":
            pass
        return text

    def _joined(self, first: str, joint: str, second: str) -> str:
        joint = self.space + joint if joint == "—" else joint
        return first.rstrip(".!。！") + joint + self.space + _lower(second)

    def _example(self, marked: str, label: str) -> Example:
        text, names, opened = "", [], []
        for char in marked:
            if char == "[":
                opened.append(len(text))
            elif char == "]":
                names.append((opened.pop(), len(text)))
            else:
                text += char
        if voice(label) != "action":
            text = text[0].upper() + text[1:]
        things = tuple(match.span() for match in self._things.finditer(text))
        return Example(text, label, self.language, tuple(names), things)


def _lower(text: str) -> str:
    return text if re.match(r"I\b", text) else text[0].lower() + text[1:]


def build(seed: int, plain: int, mixed: float) -> list[Example]:
    rng = random.Random(seed)
    sources = [Source(path, rng) for path in sorted(LINES.glob("*.txt"))]
    return [example for source in sources for example in source.examples(plain, mixed)]
