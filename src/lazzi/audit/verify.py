"""Name the first record of each log that was edited, dropped, reordered or wrongly decided."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from nacl.signing import VerifyKey

from lazzi.audit.replay import Replay, Wrong
from lazzi.audit.seals import Sealed, mark
from lazzi.audit.sources import Row, Source
from lazzi.errors import LazziError
from lazzi.store.log import digest
from lazzi.world.load import stored_world
from lazzi.world.model import World


@dataclass(frozen=True, slots=True)
class Fault:
    log: str
    record: int | None
    # edited, dropped, inserted, reordered, undecided or unsigned.
    kind: str
    message: str

    def __str__(self) -> str:
        where = "" if self.record is None else f", record {self.record}"
        return f"{self.log}{where}: {self.message}" if self.log else self.message


class Verifier:
    def __init__(self, source: Source, key: VerifyKey | None) -> None:
        self._source, self._key = source, key
        self.worlds: dict[str, World] = {}
        self.logs = self.records = self.decisions = self.signed = 0
        self._seals: dict[str, list[Sealed]] = {}
        for seal in source.seals():
            for name, log in (seal.opened(key) or {}).items():
                self._seals.setdefault(name, []).append(log)

    def everything(self, whole: bool) -> list[Fault]:
        """`whole`: nothing may stand beyond what was signed, as in an export."""
        faults = []
        if self._key and not self._seals:
            faults.append(Fault("", None, "unsigned", "Nothing here was signed with that key."))
        # A database's own seals cannot be trusted without a key, and an erased save is no fault.
        sealed = self._seals if self._key or whole else ()
        for name in dict.fromkeys([*self._source.names(), *sealed]):
            rows, before = self._source.rows(name), self.signed
            fault = self.log(name, rows, bool(sealed))
            if not fault and whole and self._seals and (extra := self.signed - before) < len(rows):
                fault = Fault(name, extra, "inserted", "it was added after the signing.")
            faults += [fault] if fault else []
        return faults

    def log(self, name: str, rows: Sequence[Row], sealed: bool = True) -> Fault | None:
        self.logs, self.records = self.logs + 1, self.records + len(rows)
        seals = self._seals.get(name, []) if sealed else []
        self.signed += max((len(seal.each) for seal in seals), default=0)
        found = [*(_against(seal, rows) for seal in seals), _chained(rows)]
        # Of two faults at one record, a seal knows better which it is.
        if first := min(filter(None, found), key=lambda fault: fault[0], default=None):
            return Fault(name, *first, _TOLD[first[1]])
        replay = Replay(self._world)
        for number, row in enumerate(rows):
            try:
                self.decisions += replay.check(json.loads(row.body))
            except Wrong as error:
                return Fault(name, number, "undecided", str(error))
            except (LazziError, LookupError, TypeError, ValueError, AttributeError, RecursionError):
                return Fault(name, number, "undecided", "it is not a record that can be replayed.")
        return None

    def _world(self, version: str) -> World:
        if version not in self.worlds:
            source = self._source.world(version)
            if source is None or hashlib.sha256(source.encode()).hexdigest() != version:
                raise Wrong("the world that it was played in is missing or was edited.")
            self.worlds[version] = stored_world(source)
        return self.worlds[version]


_TOLD = {
    "edited": "it was edited.",
    "dropped": "it was dropped.",
    "inserted": "it was put in afterwards.",
    "reordered": "it was moved, and another stands in its place.",
}


def _against(seal: Sealed, rows: Sequence[Row]) -> tuple[int, str] | None:
    signed, found = seal.each, [mark(row.body) for row in rows]
    for at, wanted in enumerate(signed):
        if at == len(found):
            return at, "dropped"
        if found[at] != wanted:
            # Records can be alike, so it is by their number that one is known to be missing.
            rest, due = found[at : len(signed)], signed[at:]
            if sorted(rest) == sorted(due):
                return at, "reordered"
            if found[at + 1 : at + 2] == due[:1] and found[at + 1 : len(signed) + 1] == due:
                return at, "inserted"
            return at, "dropped" if found[at] in due[1:] and found[at + 1 : at + 2] != due[
                1:2
            ] else "edited"
    return (
        None
        if not signed or rows[len(signed) - 1].hash == seal.head
        else (len(signed) - 1, "edited")
    )


def _chained(rows: Sequence[Row]) -> tuple[int, str] | None:
    last = ""
    for at, row in enumerate(rows):
        if digest(last, str(row.body)) != row.hash or row.number != at:
            later = rows[at + 1 :]
            if any(digest(last, str(other.body)) in (other.hash, row.hash) for other in later):
                return at, "reordered"
            # With its number changed too, a missing record looks like an edit to the next.
            return at, "dropped" if row.number != at else "edited"
        if (
            row.text is not None
            and f'"text":"{digest(str(row.salt), str(row.text))}"' not in row.body
        ):
            return at, "edited"
        last = row.hash
    return None
