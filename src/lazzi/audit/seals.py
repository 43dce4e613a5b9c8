"""A seal: one signature over which logs there are, and over every record of each."""

import hashlib
import json
from collections.abc import Iterable, Mapping

from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey
from pydantic import BaseModel, ValidationError

# So that a signature made for something else is never taken for a seal.
PURPOSE = b"lazzi audit seal 1\0"
MARK = 12


class Sealed(BaseModel):
    # The last record's hash, which covers them all.
    head: str
    # The start of each record's own hash, only to tell which one differs.
    marks: str

    @property
    def each(self) -> list[str]:
        return [self.marks[at : at + MARK] for at in range(0, len(self.marks), MARK)]


class Seal(BaseModel):
    # JSON, kept as it was signed.
    signed: str
    signature: str

    @classmethod
    def make(cls, logs: Mapping[str, Sealed], key: SigningKey) -> "Seal":
        signed = json.dumps({name: log.model_dump() for name, log in logs.items()})
        return cls(signed=signed, signature=key.sign(PURPOSE + signed.encode()).signature.hex())

    def opened(self, key: VerifyKey | None) -> dict[str, Sealed] | None:
        """What it says; None if `key` did not sign it. With no key it is taken on trust."""
        try:
            if key:
                key.verify(PURPOSE + self.signed.encode(), bytes.fromhex(self.signature))
            return {name: Sealed(**log) for name, log in json.loads(self.signed).items()}
        except (BadSignatureError, ValidationError, ValueError, TypeError, AttributeError):
            return None


def mark(body: str) -> str:
    return hashlib.sha256(body.encode(errors="replace")).hexdigest()[:MARK]


def sealed(bodies: Iterable[str], head: str) -> Sealed:
    return Sealed(head=head, marks="".join(map(mark, bodies)))
