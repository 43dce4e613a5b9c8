"""Read a game master's reply while it is being written."""

import json
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from lazzi.errors import ModelError
from lazzi.narration.campaign.shape import MOODS, MOST_ACTIONS, TERRAINS
from lazzi.narration.sentences import Cutter, plain
from lazzi.rules.campaign.proposal import Proposal

LONGEST_REPLY = 20_000
LONGEST_LABEL, LONGEST_FACT = 80, 300
MOST_FACTS = 2
HEAD = ("check", "changes", "failure_changes")
# Models break lines inside a string, which JSON forbids.
_SPACED = str.maketrans("\n\r\t", "   ")


class BadReply(ModelError):
    """The model answered, but not with a turn."""


@dataclass(frozen=True, slots=True)
class Tail:
    """What follows the narration. Any of it that is malformed is left out."""

    facts: list[str]
    actions: list[str]
    scene: dict[str, str]
    # The news, and the hours until it is heard.
    seeds: list[tuple[str, int]]


class Reading:
    def __init__(self, read: Callable[[], str | None]) -> None:
        """`read` gives the next piece of the reply, or None at its end."""
        self._read, self._text, self._ended = read, "", False
        self._fields: dict[str, Any] = {}

    def proposal(self) -> Proposal:
        """As soon as the check and the changes are whole. Raises BadReply."""
        while not self._has_head() and self._more():
            pass
        # Cut off, a list of changes would be half a turn.
        if not (self._has_head() or (self._is_whole() and "narration" in self._fields)):
            raise BadReply("The model's reply is not a whole turn.")
        try:
            return Proposal.model_validate({key: self._fields.get(key) for key in HEAD})
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"]))
            raise BadReply(f"The model's reply has a bad value in {where}.") from None

    def sentences(self, key: str, abbreviations: frozenset[str]) -> Iterator[list[str]]:
        """Together, those that have come since the last."""
        cutter, fed = Cutter(abbreviations), ""
        while True:
            text = self._fields.get(key, "")
            if not (isinstance(text, str) and text.startswith(fed)):
                return
            found, fed = cutter.feed(text[len(fed) :]), text
            if (closed := self.has(key)) or self._ended:
                yield found + cutter.finish(truncated=not closed)
                return
            yield found
            self._more()

    def has(self, key: str) -> bool:
        """Whether that text has come to its closing quotation mark."""
        return key in self._fields and key in (_parsed(self._text, True) or ())

    def tail(self, failed: bool) -> Tail:
        while self._more():
            pass
        fields = _parsed(self._text, True) or {}
        scene, seeds = fields.get("scene"), fields.get("seeds")
        scene = scene if isinstance(scene, dict) else {}
        known = {"terrain": TERRAINS, "mood": MOODS}
        return Tail(
            _texts(fields.get("failure_facts" if failed else "facts"), LONGEST_FACT)[:MOST_FACTS],
            _texts(fields.get("actions"), LONGEST_LABEL)[:MOST_ACTIONS],
            {key: scene[key] for key, values in known.items() if scene.get(key) in values},
            [
                (text, seed["hours"])
                for seed in (seeds[:1] if isinstance(seeds, list) else ())
                if isinstance(seed, dict) and type(seed.get("hours")) is int
                for text in _texts([seed.get("text")], LONGEST_FACT)
            ],
        )

    def _has_head(self) -> bool:
        """A field is whole once another has begun."""
        whole = list(self._fields)[:-1]
        return "narration" in self._fields and all(
            key in whole for key in (HEAD if self._fields.get("check") else HEAD[:2])
        )

    def _is_whole(self) -> bool:
        with suppress(ValueError, RecursionError):
            return bool(json.JSONDecoder().raw_decode(self._text))
        return False

    def _more(self) -> bool:
        piece = None if self._ended or len(self._text) > LONGEST_REPLY else self._read()
        if piece is None:
            self._ended = True
            return False
        # A fence or a greeting may come first.
        piece = piece if self._text else "".join(piece.partition("{")[1:])
        known, text = len(self._text), (self._text + piece.translate(_SPACED))[: LONGEST_REPLY + 1]
        if (fields := _parsed(text, "trailing-strings")) is None and text:
            # It counts up to its first fault, however it was cut into pieces.
            ends = range(known + 1, len(text))
            good = bisect(ends, False, key=lambda n: _parsed(text[:n], True) is None)
            text, self._ended = text[: known + good], True
            fields = _parsed(text, "trailing-strings")
        self._text, self._fields = text, fields or {}
        return True


def _parsed(text: str, partial: Any) -> dict[str, Any] | None:
    with suppress(ValueError):
        return dict(from_json(text.encode(errors="replace"), allow_partial=partial))
    return None


def _texts(values: object, longest: int) -> list[str]:
    texts = (plain(v) for v in (values if isinstance(values, list) else ()) if isinstance(v, str))
    return list(dict.fromkeys(text for text in texts if 0 < len(text) <= longest))
