"""What each worker last reported, and the times at which none could."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select, update

from app.store.prepared import Prepared
from app.store.schema import outages, workers
from app.store.upsert import insert_if_new


class WorkerRow(NamedTuple):
    id: str
    reported_at: int
    #: Every request that arrived before this is answered, or in `holding`. None once it has left.
    read_until: int | None
    #: JSON: for each game with an unanswered request, when the first arrived.
    holding: str
    waiters: int


class Outage(NamedTuple):
    began_at: int
    ended_at: int


_EVERY = select(*(workers.c[name] for name in WorkerRow._fields))
_UPDATE = Prepared(update(workers).where(workers.c.id == bindparam("worker")))
_NEWEST = select(func.max(workers.c.reported_at))
_LAST_REPORT = Prepared(_NEWEST)
_LAST_OUTAGE = select(outages.c.ended_at).order_by(outages.c.ended_at.desc()).limit(1)


def every(connection: Connection) -> list[WorkerRow]:
    return [WorkerRow._make(row) for row in connection.execute(_EVERY)]


def last_report(connection: Connection) -> int | None:
    last: int | None = _LAST_REPORT.rows(connection, {})[0][0]
    return last


def put(connection: Connection, row: WorkerRow) -> None:
    values = row._asdict()
    if not _UPDATE.run(connection, {**values, "worker": row.id}):
        connection.execute(insert_if_new(connection, workers), values)


def add_outage(connection: Connection, outage: Outage) -> bool:
    """False if another worker has added it."""
    return bool(connection.execute(insert_if_new(connection, outages), outage._asdict()).all())


def last_outage_end(connection: Connection) -> int | None:
    return connection.execute(_LAST_OUTAGE).scalar()


def outages_after(connection: Connection, time: int) -> list[Outage]:
    ending_later = select(outages.c.began_at, outages.c.ended_at).where(outages.c.ended_at > time)
    return [Outage._make(row) for row in connection.execute(ending_later.order_by("began_at"))]


def remove_silent(connection: Connection, before: int) -> None:
    """The newest report stays, since the next outage is measured from it."""
    newest = _NEWEST.scalar_subquery().correlate(None)
    reported = workers.c.reported_at
    connection.execute(delete(workers).where(reported < before, reported < newest))
