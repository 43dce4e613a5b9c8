"""Read JSON Lines from standard input into typed commands."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from lazzi.errors import CommandError
from lazzi.game.commands import explain

MOST_BYTES = 1_000_000
T = TypeVar("T", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    fields: dict[str, Any]
    problem: str = ""

    @property
    def id(self) -> dict[str, Any]:
        """For an answer to carry, if the row had one."""
        given = self.fields.get("id")
        return {"id": given} if isinstance(given, str | int) and len(str(given)) <= 200 else {}

    def parse(self, shape: type[T]) -> T:
        if self.problem:
            raise CommandError(self.problem)
        try:
            return shape.model_validate({k: v for k, v in self.fields.items() if k != "do"})
        except ValidationError as error:
            faults = (explain(each, shape.model_fields) for each in error.errors()[:3])
            raise CommandError(" ".join(faults)) from None


def rows() -> Iterator[Row]:
    # Its own buffer: one that Python closes at exit must not be held by a reading thread.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    for number, line in enumerate(iter(lambda: stream.readline(MOST_BYTES + 1), b""), 1):
        if len(line) > MOST_BYTES:
            while not line.endswith(b"\n") and (line := stream.readline(MOST_BYTES)):
                pass
            yield Row(number, {}, f"Line {number} is over the limit of {MOST_BYTES:,} bytes.")
        elif line.strip(b"\xef\xbb\xbf \t\r\n"):
            yield _row(number, line)


def _row(number: int, line: bytes) -> Row:
    try:
        fields = json.loads(line.decode("utf-8-sig"), strict=False)
    except (ValueError, RecursionError) as error:
        return Row(number, {}, f"Line {number} is not UTF-8 JSON: {error}. Send one object a line.")
    if not isinstance(fields, dict):
        return Row(number, {}, f"Line {number} is not a JSON object. Send one object a line.")
    return Row(number, fields)
