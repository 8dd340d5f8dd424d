"""Ed25519 signatures over JSON documents: records, receipts and rulings."""

import hashlib
import re
from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair

from caipan.jsonio import NotJson, Written, canonical, canonical_in_full
from caipan.rules.wire import JsonObject

Authenticity = Literal["verified", "unsigned", "unknown_key", "failed"]
#: Raw public keys by id.
TrustedKeys = Mapping[str, bytes]

_VALUE = re.compile("[0-9a-f]{128}")


class Signature(TypedDict):
    """Covers the RFC 8785 form of the document that holds it, less this member."""

    algorithm: Literal["ed25519"]
    key_id: str
    value: Annotated[str, "128 hex digits."]


def key_id_of(public_key: bytes) -> str:
    return hashlib.sha256(public_key).hexdigest()[:16]


class Signer:
    def __init__(self, private_key: bytes) -> None:
        # libsodium signs in two thirds of OpenSSL's time, and a move takes two to five signatures.
        self.public_key, self._key = crypto_sign_seed_keypair(private_key)
        self.key_id = key_id_of(self.public_key)

    def sign(self, document: JsonObject) -> Signature:
        value = crypto_sign(_signed_bytes(document), self._key)[:crypto_sign_BYTES].hex()
        return Signature(algorithm="ed25519", key_id=self.key_id, value=value)


def authenticity_of(document: JsonObject, trusted: TrustedKeys) -> Authenticity:
    signature = document.get("signature")
    if signature is None:
        return "unsigned"
    if not (
        isinstance(signature, dict)
        and signature.keys() == Signature.__annotations__.keys()
        and signature["algorithm"] == "ed25519"
        and all(isinstance(part, str) for part in signature.values())
        and _VALUE.fullmatch(signature["value"])
    ):
        return "failed"
    public_key = trusted.get(signature["key_id"])
    if public_key is None:
        return "unknown_key"
    try:
        value = bytes.fromhex(signature["value"])
        Ed25519PublicKey.from_public_bytes(public_key).verify(value, _signed_bytes(document))
    except (InvalidSignature, NotJson, ValueError, TypeError):
        return "failed"
    return "verified"


def _signed_bytes(document: JsonObject) -> bytes:
    covered = {name: value for name, value in document.items() if name != "signature"}
    covered = _with_metadata_written(covered)
    if isinstance(records := covered.get("records"), list):
        covered["records"] = [
            _with_metadata_written(each) if isinstance(each, dict) else each for each in records
        ]
    return canonical(covered)


def _with_metadata_written(document: dict[str, object]) -> dict[str, object]:
    """Only metadata can hold fractions or keys beyond ASCII, which need the slow encoder."""
    if not document.get("metadata"):
        return document
    return {**document, "metadata": Written(canonical_in_full(document["metadata"]))}
