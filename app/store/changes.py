"""Telling every worker, on every instance, which games and matches have changed."""

import re
import time
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, literal_column, select

from app.store.database import Database, Unavailable
from app.store.schema import notices
from app.ticks import until_tick
from app.time_limit import OutOfTime, time_limit

_CHANNEL = "caipan"
#: On PostgreSQL. Any statement may carry it, with a notice's `payload`.
NOTIFY = func.pg_notify(literal_column(f"'{_CHANNEL}'"), bindparam("payload"))
_SELECT_NOTIFY = select(NOTIFY)
_PAYLOAD = re.compile(r"(-?[0-9]{1,19})(?: ([0-9]{1,19}))?")
_LAST_ROWS = """SELECT (SELECT coalesce(max(rowid), 0) FROM events),
    (SELECT coalesce(max(number), 0) FROM notices)"""
_SINCE = """SELECT game_number, seq FROM events WHERE rowid > ?
    UNION ALL SELECT topic, 0 FROM notices WHERE number > ?"""
_POLL_SECONDS = 0.05
_PING_SECONDS = 10
_NOTICES_KEPT = 10_000

#: The topics of the feeds, by their counters. No game or match has such a number.
FEEDS = {"ended_games": 2**62, "ended_matches": -(2**62)}


class Notice(NamedTuple):
    #: A game's number, a match's negated, or one of `FEEDS`.
    topic: int
    #: The game's last event, if the change made any.
    seq: int = 0
    #: The game as it was committed, in the worker that did so.
    state: object = None

    @property
    def payload(self) -> str:
        return f"{self.topic} {self.seq}" if self.seq else str(self.topic)


#: None means that any topic may have changed.
Changed = Collection[Notice] | None


def announce(connection: Connection, notice: Notice) -> None:
    """Takes effect at the commit. On SQLite new events are announcement enough."""
    if connection.dialect.name != "sqlite":
        connection.execute(_SELECT_NOTIFY, {"payload": notice.payload})
    elif not notice.seq:
        values = {"topic": notice.topic}
        added = connection.execute(insert(notices).returning(notices.c.number), values)
        connection.execute(
            delete(notices).where(notices.c.number <= added.scalar_one() - _NOTICES_KEPT)
        )


def watch(database: Database, wanted: Callable[[], bool]) -> Iterator[Changed]:
    """Yields at least once a second, and raises if the connection is lost."""
    pool, pooled = database.engine.pool, database.engine.raw_connection()
    driver: Any = pooled.driver_connection
    pooled.detach()
    try:
        for changed in _poll(driver, wanted) if database.is_sqlite else _listen(driver):
            yield changed
            # The pool is replaced after a failover, which leaves this connection silent too.
            if database.engine.pool is not pool:
                return
    finally:
        # The pool's own `close` would first roll back, on a connection that may be lost.
        driver.close()
        pooled.invalidate()


def _poll(connection: Any, wanted: Callable[[], bool]) -> Iterator[Changed]:
    """SQLite has one writer at a time, so row ids are in commit order."""
    seen: tuple[int, int] | None = None
    while True:
        time.sleep(until_tick(_POLL_SECONDS))
        if not wanted():
            seen = None
            yield ()
            continue
        (last,) = connection.execute(_LAST_ROWS).fetchall()
        if seen is None or last[0] < seen[0] or last[1] < seen[1]:
            yield None
        else:
            rows = () if last == seen else connection.execute(_SINCE, seen).fetchall()
            # SQLite lets an edited row hold a value of any type.
            yield [Notice(*row) for row in rows if type(row[0]) is type(row[1]) is int]
        seen = last


def _listen(connection: Any) -> Iterator[Changed]:
    _ask(connection, f"LISTEN {_CHANNEL}")
    yield None
    while True:
        for _ in range(_PING_SECONDS):
            for notice in connection.notifies(timeout=1):
                if parts := _PAYLOAD.fullmatch(notice.payload):
                    yield [Notice(int(parts[1]), int(parts[2] or 0))]
            yield ()
        # A connection that died without a word would otherwise stay silent for good.
        _ask(connection, "SELECT 1")


def _ask(connection: Any, statement: str) -> None:
    try:
        with time_limit(_PING_SECONDS):
            connection.execute(statement)
    except OutOfTime:
        raise Unavailable("the database does not answer in time") from None
