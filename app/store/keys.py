"""API keys, by their hashes, and the ids of the signing keys that have been used."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from app.store.schema import api_keys, signing_keys
from app.store.upsert import insert_if_new


class KeyRow(NamedTuple):
    id: str
    hash: str
    role: str
    name: str
    created_at: int
    expires_at: int | None = None
    revoked_at: int | None = None


_KEYS = select(*(api_keys.c[name] for name in KeyRow._fields))
_USABLE = _KEYS.where(
    api_keys.c.hash == bindparam("hash"),
    api_keys.c.revoked_at.is_(None),
    or_(api_keys.c.expires_at.is_(None), api_keys.c.expires_at > bindparam("now")),
)


def add(connection: Connection, row: KeyRow) -> None:
    connection.execute(insert(api_keys), row._asdict())


def add_if_new(connection: Connection, row: KeyRow) -> bool:
    statement = insert_if_new(connection, api_keys)
    return connection.execute(statement, row._asdict()).first() is not None


def usable(connection: Connection, key_hash: str, now: int) -> KeyRow | None:
    row = connection.execute(_USABLE, {"hash": key_hash, "now": now}).first()
    return KeyRow._make(row) if row else None


def every(connection: Connection) -> list[KeyRow]:
    return [KeyRow._make(row) for row in connection.execute(_KEYS.order_by(api_keys.c.created_at))]


def revoke(connection: Connection, key_id: str, now: int) -> bool:
    """False if there is no such key, or it was revoked already."""
    statement = update(api_keys).where(api_keys.c.id == key_id, api_keys.c.revoked_at.is_(None))
    return connection.execute(statement.values(revoked_at=now)).rowcount == 1


def remove_expired(connection: Connection, now: int) -> None:
    connection.execute(delete(api_keys).where(api_keys.c.expires_at < now))


def signing_key_ids(connection: Connection) -> Sequence[str]:
    """Oldest first."""
    statement = select(signing_keys.c.id).order_by(signing_keys.c.first_used_at)
    return connection.execute(statement).scalars().all()


def note_signing_key(connection: Connection, key_id: str, now: int) -> None:
    statement = insert_if_new(connection, signing_keys)
    connection.execute(statement, {"id": key_id, "first_used_at": now}).all()
