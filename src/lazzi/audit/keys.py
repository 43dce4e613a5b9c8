"""Ed25519 keys, in the PEM files that OpenSSL reads and writes."""

import base64
import os
import re
from contextlib import suppress
from pathlib import Path

from nacl.signing import SigningKey, VerifyKey

from lazzi.errors import CommandError

# By RFC 8410, such a file holds these bytes and then the key's own.
_HEADS = {
    "PRIVATE": bytes.fromhex("302e020100300506032b657004220420"),
    "PUBLIC": bytes.fromhex("302a300506032b6570032100"),
}
_KEY_BYTES = 32


def make_keys(path: Path) -> Path:
    """Writes the private key, for its owner alone, and returns where the public one is."""
    key, public = SigningKey.generate(), path.with_name(f"{path.name}.pub")
    if path.exists() or public.exists():
        raise CommandError(f"{path} or its .pub exists already. Choose another name.")
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(_pem("PRIVATE", bytes(key)))
    public.write_bytes(_pem("PUBLIC", bytes(key.verify_key)))
    return public


def private_key(path: Path) -> SigningKey:
    if not (key := _read("PRIVATE", path)):
        raise CommandError(
            f"{path} is not an unencrypted Ed25519 private key in PEM form. Make one with "
            "`lazzi audit keygen FILE`."
        )
    return SigningKey(key)


def public_key(path: Path) -> VerifyKey:
    if not (key := _read("PUBLIC", path)):
        raise CommandError(f"{path} is not an Ed25519 public key in PEM form. Give the .pub file.")
    return VerifyKey(key)


def _pem(kind: str, key: bytes) -> bytes:
    text = base64.b64encode(_HEADS[kind] + key).decode()
    return f"-----BEGIN {kind} KEY-----\n{text}\n-----END {kind} KEY-----\n".encode()


def _read(kind: str, path: Path) -> bytes | None:
    with suppress(OSError, ValueError):
        block = re.search(f"-BEGIN {kind} KEY-+([^-]+)-".encode(), path.read_bytes())
        data = base64.b64decode(block[1]) if block else b""
        if data[:-_KEY_BYTES] == _HEADS[kind]:
            return data[-_KEY_BYTES:]
    return None
