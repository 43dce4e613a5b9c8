"""Ed25519 keys, in the PEM files that OpenSSL reads and writes."""

import os
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from lazzi.errors import CommandError

_UNREADABLE = (OSError, ValueError, TypeError, UnsupportedAlgorithm)


def make_keys(path: Path) -> Path:
    """Writes the private key, for its owner alone, and returns where the public one is."""
    key, public = Ed25519PrivateKey.generate(), path.with_name(f"{path.name}.pub")
    if path.exists() or public.exists():
        raise CommandError(f"{path} or its .pub exists already. Choose another name.")
    secret = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(secret)
    shared = key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)
    public.write_bytes(shared)
    return public


def private_key(path: Path) -> Ed25519PrivateKey:
    try:
        key = pem.load_pem_private_key(path.read_bytes(), None)
    except _UNREADABLE:
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise CommandError(
            f"{path} is not an unencrypted Ed25519 private key in PEM form. Make one with "
            "`lazzi audit keygen FILE`."
        )
    return key


def public_key(path: Path) -> Ed25519PublicKey:
    try:
        key = pem.load_pem_public_key(path.read_bytes())
    except _UNREADABLE:
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise CommandError(f"{path} is not an Ed25519 public key in PEM form. Give the .pub file.")
    return key
