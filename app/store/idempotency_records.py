"""Idempotency records: the first answer to each request that had an `Idempotency-Key`."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from app.store.prepared import Prepared
from app.store.schema import kept_answers


class IdempotencyRecord(NamedTuple):
    lookup: bytes
    request_hash: bytes
    expires_at: int
    sealed: bytes


_IS_IT = kept_answers.c.lookup == bindparam("lookup")
_FIND = Prepared(
    select(*(kept_answers.c[name] for name in IdempotencyRecord._fields)).where(_IS_IT)
)
_INSERT = Prepared(insert(kept_answers))
_DELETE = delete(kept_answers).where(_IS_IT)


def lock_of(lookup: bytes) -> int:
    """For `Database.write`, so that copies of one request take turns."""
    return int.from_bytes(lookup[:8], signed=True)


def lock(connection: Connection, lookup: bytes) -> None:
    """The same lock, in a write that has begun. For programs written against version 1.0."""
    if connection.dialect.name != "sqlite":
        connection.execute(select(func.pg_advisory_xact_lock(lock_of(lookup))))


def find(connection: Connection, lookup: bytes) -> IdempotencyRecord | None:
    rows = _FIND.rows(connection, {"lookup": lookup})
    return IdempotencyRecord._make(rows[0]) if rows else None


def add(connection: Connection, answer: IdempotencyRecord) -> None:
    _INSERT.run(connection, answer._asdict())


def remove(connection: Connection, lookup: bytes) -> None:
    connection.execute(_DELETE, {"lookup": lookup})


def remove_expired(connection: Connection, now: int, limit: int) -> int:
    expired = select(kept_answers.c.lookup).where(kept_answers.c.expires_at < now).limit(limit)
    return connection.execute(
        delete(kept_answers).where(kept_answers.c.lookup.in_(expired))
    ).rowcount
