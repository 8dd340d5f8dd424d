"""Transactions, on SQLite or PostgreSQL, that end promptly when the database cannot be used."""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.engine import URL
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from app.store import prepared
from app.store.connections import KeptConnections
from app.store.engines import (
    PATIENCE_SECONDS,
    POSTGRES_READERS,
    POSTGRES_WRITERS,
    postgres_engine,
    sqlite_engine,
)
from app.store.write_lock import write_lock
from app.time_limit import OutOfTime, time_limit
from caipan.rules.text import Text

T = TypeVar("T")

DOWN = Text("down or unreachable", "已停机或无法连接")
LOCKED = Text("locked", "被锁定")
FULL = Text("full, or its disk is failing", "已满或磁盘故障")
READ_ONLY = Text("read-only", "处于只读状态")
NOT_PERMITTED = Text("denying this service a privilege", "未授予本服务所需的权限")

#: By SQLite's primary result code, or PostgreSQL's SQLSTATE.
_STATES: dict[int | str | None, Text] = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    "55P03": LOCKED,
    "40P01": LOCKED,
    "53100": FULL,
    "58030": FULL,
    "25006": READ_ONLY,
    "42501": NOT_PERMITTED,
}
_NO_ANSWER = "the database does not answer in time"
_NOTHING = nullcontext()
_WORK_SECONDS = 4
_IDLE_ON_SQLITE = 4
_LONGEST_QUEUE_SECONDS = 18
_LONGEST_PAUSE_SECONDS = 0.004


class Unavailable(Exception):
    """The text is for the log. `state` is for anyone, so it names no host and no user."""

    def __init__(self, cause: str, state: Text = DOWN) -> None:
        super().__init__(cause)
        self.state = state


class _Passing(Unavailable):
    """Nothing was stored, and another try may succeed."""


class _Queue:
    """A queue for a few connections. Callers wait for as long as the database keeps answering."""

    def __init__(self, places: int | None) -> None:
        """None is no limit."""
        self._places: threading.Lock | threading.Semaphore | None = None
        if places:
            # A lock costs a tenth of what a semaphore does.
            self._places = threading.Lock() if places == 1 else threading.Semaphore(places)
        self._last_answer = 0.0

    def patience_left(self, arrived: float) -> float:
        since = min(max(arrived, self._last_answer), arrived + _LONGEST_QUEUE_SECONDS)
        return since + PATIENCE_SECONDS - time.monotonic()

    def enter(self, arrived: float) -> bool:
        if self._places is None or self._places.acquire(blocking=False):
            return True
        while (left := self.patience_left(arrived)) > 0:
            if self._places.acquire(timeout=left):
                return True
        return False

    def leave(self, answered: bool) -> None:
        if answered:
            self._last_answer = time.monotonic()
        if self._places:
            self._places.release()


class Database:
    """Work is passed in as a function, so that it can be run again after a passing fault."""

    def __init__(self, url: URL, foreign_keys: bool = True) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = sqlite_engine(url, foreign_keys) if self.is_sqlite else postgres_engine(url)
        most_idle = _IDLE_ON_SQLITE if self.is_sqlite else POSTGRES_READERS + POSTGRES_WRITERS
        self._kept = KeptConnections(self.engine, most_idle)
        # Readers and writers queue apart, so that a writer waiting for a lock holds up no reader.
        # On SQLite reads never wait, and only one writer in each worker tries for the lock.
        self._readers = _Queue(None if self.is_sqlite else POSTGRES_READERS)
        self._writers = _Queue(1 if self.is_sqlite else POSTGRES_WRITERS)
        # On SQLite a deferred BEGIN fails at once when a reader later wants to write. On
        # PostgreSQL a row must be read afresh once its lock is held, whatever the server's default.
        self._begin = (
            "BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN ISOLATION LEVEL READ COMMITTED"
        )
        self._folder = self.file.resolve().parent if self.file else None

    @property
    def file(self) -> Path | None:
        return Path(str(self.url.database)) if self.is_sqlite else None

    def read(self, work: Callable[[Connection], T]) -> T:
        """Each statement sees what is committed when it starts."""
        return self._queued(self._readers, work, None, limited=not self.is_sqlite)

    def write(
        self, work: Callable[[Connection], T], patient: bool = False, lock: int | None = None
    ) -> T:
        """One transaction, committed durably when this returns. `patient` lifts the time limit.

        Writes with the same 64-bit `lock` take turns, as all do on SQLite.
        """
        begin = self._begin
        if lock is not None and not self.is_sqlite:
            begin += f"; SELECT pg_advisory_xact_lock({lock:d})"
        return self._queued(self._writers, work, begin, not (self.is_sqlite or patient))

    def let_other_writers_in(self) -> None:
        """For a long run of writes: SQLite's lock has no queue, so others must find it free."""
        if self.is_sqlite:
            time.sleep(2 * _LONGEST_PAUSE_SECONDS)

    def close(self) -> None:
        self._kept.close()
        self.engine.dispose()

    def _queued(
        self, queue: _Queue, work: Callable[[Connection], T], begin: str | None, limited: bool
    ) -> T:
        arrived, pause, answered = time.monotonic(), 0.0005, True
        if not queue.enter(arrived):
            raise Unavailable(_NO_ANSWER, LOCKED if self.is_sqlite else DOWN)
        try:
            while True:
                try:
                    return self._attempt(work, begin, limited)
                except _Passing:
                    if queue.patience_left(arrived) <= 0:
                        raise
                time.sleep(pause)
                pause = min(pause * 1.5, _LONGEST_PAUSE_SECONDS)
        except Unavailable:
            answered = False
            raise
        finally:
            queue.leave(answered)

    def _attempt(self, work: Callable[[Connection], T], begin: str | None, limited: bool) -> T:
        committing, pool = False, self.engine.pool
        try:
            with (
                time_limit(_WORK_SECONDS) if limited else _NOTHING,
                self._lock_for_writing() if begin else _NOTHING,
                self._kept.connect() as connection,
            ):
                if begin:
                    prepared.begin(connection, begin)
                outcome = work(connection)
                if begin:
                    committing = True
                    prepared.commit(connection)
                return outcome
        except OutOfTime:
            # After a failover every pooled connection is as silent as this one was. The first
            # to find that out drops them all, and work that was on another of them starts again.
            is_first = self.engine.pool is pool
            if is_first:
                self.engine.dispose()
            raise (Unavailable if is_first or committing else _Passing)(_NO_ANSWER) from None
        except (IntegrityError, DataError):
            # Our own mistakes, which no retry would mend.
            raise
        except DBAPIError as error:
            state = _state_of(error)
            if state is READ_ONLY:
                # A connection stays read-only after a failover, or once the file can be written.
                self.engine.dispose()
            # After a failed commit the work may have been stored, so it is not run again.
            # PostgreSQL's lock_timeout has waited long enough already.
            is_busy = state is LOCKED and getattr(error.orig, "sqlstate", None) != "55P03"
            passing = not committing and (error.connection_invalidated or is_busy)
            raise (_Passing if passing else Unavailable)(_cause_of(error), state) from None

    def _lock_for_writing(self) -> AbstractContextManager[None]:
        try:
            return write_lock(self._folder) if self._folder else _NOTHING
        except BlockingIOError:
            raise _Passing("database is locked", LOCKED) from None
        except OSError as error:
            raise Unavailable(f"cannot lock {self._folder}: {error.strerror}") from None


def _state_of(error: DBAPIError) -> Text:
    code = getattr(error.orig, "sqlite_errorcode", None)
    return _STATES.get(code & 0xFF if code else getattr(error.orig, "sqlstate", None), DOWN)


def _cause_of(error: DBAPIError) -> str:
    """The first line only: later ones can quote a row, and so a hidden card."""
    return str(error.orig).partition("\n")[0] or type(error.orig).__name__
