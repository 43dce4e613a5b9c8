"""Key files and seals, against OpenSSL's."""

import pytest
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from lazzi.audit.keys import make_keys, private_key, public_key
from lazzi.audit.seals import PURPOSE, Seal
from lazzi.errors import CommandError


def written(key, lock=None):
    lock = pem.BestAvailableEncryption(lock) if lock else pem.NoEncryption()
    return key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, lock)


def test_openssl_reads_the_keys_and_accepts_the_seal(tmp_path):
    public = pem.load_pem_public_key(make_keys(tmp_path / "k").read_bytes())
    seal = Seal.make({}, private_key(tmp_path / "k"))

    public.verify(bytes.fromhex(seal.signature), PURPOSE + seal.signed.encode())
    assert pem.load_pem_private_key((tmp_path / "k").read_bytes(), None).public_key() == public


def test_keys_and_seals_that_openssl_made_are_read_even_as_windows_saves_them(tmp_path):
    key, own, shared = Ed25519PrivateKey.generate(), tmp_path / "k", tmp_path / "k.pub"
    own.write_bytes(b"\xef\xbb\xbf" + written(key).replace(b"\n", b"\r\n"))
    form = pem.PublicFormat.SubjectPublicKeyInfo
    shared.write_bytes(key.public_key().public_bytes(pem.Encoding.PEM, form))
    seal = Seal(signed="{}", signature=key.sign(PURPOSE + b"{}").hex())

    assert Seal.make({}, private_key(own)) == seal
    assert seal.opened(public_key(shared)) == {}
    assert Seal(signed="{}", signature="00").opened(public_key(shared)) is None


@pytest.mark.parametrize(
    "text",
    [written(X25519PrivateKey.generate()), written(Ed25519PrivateKey.generate(), b"word"), b"\xff"],
    ids=["another kind", "locked", "no key"],
)
def test_any_other_file_is_refused(text, tmp_path):
    (tmp_path / "k").write_bytes(text)
    for read in (private_key, public_key):
        with pytest.raises(CommandError, match="Ed25519"):
            read(tmp_path / "k")
