"""Doing a request once, however often it is sent."""

import hmac
import os
import re
from collections.abc import Callable
from typing import NamedTuple

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from sqlalchemy import Connection

from app.service import clock
from app.service.keys.access import Caller
from app.service.service import Service, Transaction
from app.store import idempotency_records
from caipan.jsonio import read_typed, write_json
from caipan.rules.errors import InputError, Refusal
from caipan.rules.text import Text

KEPT_MILLISECONDS = 24 * 60 * 60 * 1000
_NONCE_BYTES = 12
_REFUSED = b"!"
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')

#: The body of the answer, or a refusal. A refusal is stored too, so it is returned, not raised.
Outcome = bytes | Refusal


def bare_key(key: str) -> str:
    """Clients send the key bare, or as a quoted string (RFC 8941). Both are the same key."""
    quoted = _QUOTED.fullmatch(key)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else key


class Retry(NamedTuple):
    """Derived from the caller's credential and key, neither of which is stored.

    So the database alone cannot open an idempotency record, which may hold seat tokens.
    """

    lookup: bytes
    seal: bytes
    request_hash: bytes
    #: Version 1.0 kept a quoted key with its quotes, and a repeat may span the upgrade.
    with_quotes: "Retry | None" = None

    @classmethod
    def of(cls, caller: Caller, key: str, request: bytes) -> "Retry":
        def derive(spelling: str) -> Retry:
            derived = hmac.digest(caller.secret.encode(), spelling.encode(), "sha512")
            seal = derived[32:]
            return cls(derived[:20], seal, hmac.digest(seal, request, "sha256")[:20])

        bare = bare_key(key)
        return derive(key) if bare == key else derive(bare)._replace(with_quotes=derive(key))


def once(service: Service, retry: Retry | None, work: Callable[[Transaction], Outcome]) -> bytes:
    """Runs `work` and keeps its outcome in one transaction, unless an outcome is kept already."""
    if retry is None:
        return _delivered(service.write(work))

    def first_or_kept(transaction: Transaction) -> Outcome:
        connection = transaction.connection
        if (first := _first_outcome(connection, retry, remove_expired=True)) is not None:
            return first
        outcome = work(transaction)
        _keep(connection, retry, outcome)
        return outcome

    return _delivered(service.write(first_or_kept, idempotency_records.lock_of(retry.lookup)))


def recall(service: Service, retry: Retry | None) -> bytes | None:
    """The first answer to this request, if any, for work that does much before it stores."""
    if retry is None:
        return None
    first = service.database.read(lambda connection: _first_outcome(connection, retry))
    return None if first is None else _delivered(first)


def _first_outcome(
    connection: Connection, retry: Retry, remove_expired: bool = False
) -> Outcome | None:
    kept = idempotency_records.find(connection, retry.lookup)
    if kept and kept.expires_at > clock.now():
        return _open(kept, retry)
    if kept and remove_expired:
        idempotency_records.remove(connection, retry.lookup)
    return _first_outcome(connection, retry.with_quotes) if retry.with_quotes else None


def _delivered(outcome: Outcome) -> bytes:
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def _keep(connection: Connection, retry: Retry, outcome: Outcome) -> None:
    if isinstance(outcome, Refusal):
        outcome = _REFUSED + write_json([outcome.code, outcome.message.en, outcome.message.zh])
    nonce = os.urandom(_NONCE_BYTES)
    sealed = nonce + AESGCM(retry.seal).encrypt(nonce, outcome, None)
    expires_at = clock.now() + KEPT_MILLISECONDS
    answer = idempotency_records.IdempotencyRecord(
        retry.lookup, retry.request_hash, expires_at, sealed
    )
    idempotency_records.add(connection, answer)


def _open(kept: idempotency_records.IdempotencyRecord, retry: Retry) -> Outcome:
    if kept.request_hash != retry.request_hash:
        raise InputError(
            "idempotency_key_reused",
            Text(
                "This Idempotency-Key was already used for a different request.",
                "这个 Idempotency-Key 已用于另一个不同的请求。",
            ),
        )
    nonce, sealed = kept.sealed[:_NONCE_BYTES], kept.sealed[_NONCE_BYTES:]
    outcome = AESGCM(retry.seal).decrypt(nonce, sealed, None)
    if not outcome.startswith(_REFUSED):
        return outcome
    code, en, zh = read_typed(outcome[1:], tuple[str, str, str])
    return Refusal(code, Text(en, zh))
