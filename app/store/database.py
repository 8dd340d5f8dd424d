"""Connections and transactions, on SQLite or PostgreSQL."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, create_engine, event
from sqlalchemy.engine import URL
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.cooperation import OutOfTime, time_limit
from app.rules.text import Text

T = TypeVar("T")

#: How long to wait for a lock or a connection before answering 503.
PATIENCE_SECONDS = 2
_WORK_SECONDS = 4
_LONGEST_PAUSE_SECONDS = 0.004
_POSTGRES_DEFAULTS = {
    "connect_timeout": PATIENCE_SECONDS,
    "application_name": "caipan",
    "keepalives_idle": 15,
    "options": f"-c lock_timeout={PATIENCE_SECONDS}s -c idle_in_transaction_session_timeout=30s",
}
_STATES = {
    ("locked", "lock timeout"): Text("locked", "被锁定"),
    ("full", "no space", "i/o error"): Text("full, or its disk is failing", "已满或磁盘故障"),
    ("readonly", "read-only"): Text("read-only", "处于只读状态"),
    ("newer",): Text("newer than this version of Caipan", "的版本比本程序更新"),
    ("upgrade",): Text(
        "not migrated: run `caipan db upgrade`", "尚未迁移，请运行 `caipan db upgrade`"
    ),
}


class Unavailable(Exception):
    """The database is down, locked or full. The text says which, and holds no secret."""

    @property
    def state(self) -> Text:
        """For anyone to read, so without the hosts and user names that the text may hold."""
        cause = str(self).lower()
        named = (state for words, state in _STATES.items() if any(word in cause for word in words))
        return next(named, Text("down or unreachable", "已停机或无法连接"))


class _TryAgain(Exception):
    pass


class Database:
    """Work is passed in as a function, so that it can be run again after a passing fault."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgres_engine(url)
        # One writer a worker tries for SQLite's lock; the others queue here, in order.
        self._writer = threading.Lock()

    def read(self, work: Callable[[Connection], T]) -> T:
        """Each statement sees what is committed when it starts."""
        return self._run(work, writing=False, limited=not self.is_sqlite)

    def write(self, work: Callable[[Connection], T], patient: bool = False) -> T:
        """One transaction, committed durably when this returns. `patient` lifts the time limit."""
        if not self.is_sqlite:
            return self._run(work, writing=True, limited=not patient)
        if not self._writer.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable("the database is locked")
        try:
            return self._run(work, writing=True, limited=False)
        finally:
            self._writer.release()

    def let_other_writers_in(self) -> None:
        """For a long run of writes: SQLite's lock has no queue, so others must find it free."""
        if self.is_sqlite:
            time.sleep(2 * _LONGEST_PAUSE_SECONDS)

    def close(self) -> None:
        self.engine.dispose()

    def _run(self, work: Callable[[Connection], T], writing: bool, limited: bool) -> T:
        give_up, pause = time.monotonic() + PATIENCE_SECONDS, 0.0005
        while True:
            try:
                if not limited:
                    return self._attempt(work, writing)
                with time_limit(_WORK_SECONDS):
                    return self._attempt(work, writing)
            except _TryAgain as fault:
                if time.monotonic() > give_up:
                    raise Unavailable(str(fault)) from None
            except (PoolTimeout, OutOfTime):
                raise Unavailable("the database does not answer in time") from None
            time.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE_SECONDS)

    def _attempt(self, work: Callable[[Connection], T], writing: bool) -> T:
        committing = False
        try:
            with self.engine.connect() as connection:
                if writing:
                    # A deferred BEGIN fails at once when a reader later wants to write.
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
                outcome = work(connection)
                if writing:
                    committing = True
                    connection.commit()
                return outcome
        except IntegrityError:
            raise
        except DBAPIError as error:
            cause = _cause_of(error)
            # After a failed commit the work may have been stored, so it is not run again.
            if not committing and (error.connection_invalidated or _is_busy(error)):
                raise _TryAgain(cause) from None
            raise Unavailable(cause) from None


def _is_busy(error: DBAPIError) -> bool:
    code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def _cause_of(error: DBAPIError) -> str:
    """The first line only: later ones can quote a row, and so a hidden card."""
    return str(error.orig).partition("\n")[0] or type(error.orig).__name__


def _sqlite_engine(url: URL) -> Engine:
    # SQLite's own busy wait would block every request in the worker, so its timeout is 0.
    engine = create_engine(
        url,
        connect_args={"timeout": 0, "isolation_level": None, "check_same_thread": False},
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _postgres_engine(url: URL) -> Engine:
    defaults = {name: value for name, value in _POSTGRES_DEFAULTS.items() if name not in url.query}
    # Reads need no transaction, and writes begin their own.
    return create_engine(
        url,
        connect_args=defaults,
        isolation_level="AUTOCOMMIT",
        pool_size=10,
        max_overflow=5,
        pool_timeout=PATIENCE_SECONDS,
        hide_parameters=True,
    )


def create_private_file(path: Path) -> None:
    """Live games' seeds are in the database, so only its owner may read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Closing any handle on a SQLite file drops this process's locks on it.
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
