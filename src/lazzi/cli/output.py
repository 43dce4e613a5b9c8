"""Standard output and error, for programs and for people."""

import json
import logging
import sys
import threading
from collections.abc import Mapping
from typing import Any

import regex

_LOCK = threading.Lock()
_CONTROL = regex.compile(r"[[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]--\n]", regex.V1)


class HungUp(Exception):
    """Standard output is closed or full."""


def emit(message: Mapping[str, Any]) -> None:
    """One line of UTF-8 JSON, whatever the console's encoding."""
    line = json.dumps(message, ensure_ascii=False)
    # Some readers of lines split on these too.
    line = _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
    try:
        with _LOCK:
            sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")
            sys.stdout.buffer.flush()
    except OSError as error:
        raise HungUp(error) from error


def tame(text: object) -> str:
    """Without the characters that a terminal would obey."""
    return _CONTROL.sub(" ", str(text))


def complain(text: object) -> None:
    print(tame(text), file=sys.stderr, flush=True)


class Complaints(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(f"lazzi: {record.getMessage()}")
