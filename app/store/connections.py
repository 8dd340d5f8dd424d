"""Where a piece of work gets its connection."""

from typing import Any

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError


class KeptConnections:
    """A trip through SQLAlchemy's pool takes the worker longer than a query does."""

    def __init__(self, engine: Engine, most_idle: int) -> None:
        self.engine, self._most_idle = engine, most_idle
        self._idle: list[_Kept] = []

    def connect(self) -> "_Kept":
        try:
            # Disposing of the engine replaces its pool, and ends these connections too.
            while (kept := self._idle.pop()).pool is not self.engine.pool:
                kept.close()
            return kept
        except IndexError:
            pass
        return _Kept(self)

    def take_back(self, kept: "_Kept") -> None:
        if kept.pool is self.engine.pool and len(self._idle) < self._most_idle:
            self._idle.append(kept)
        else:
            kept.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


class _Kept:
    def __init__(self, keeper: KeptConnections) -> None:
        self._keeper, self.pool = keeper, keeper.engine.pool
        self._connection = keeper.engine.connect()
        self._driver: Any = self._connection.connection.dbapi_connection
        self._connection.detach()

    def __enter__(self) -> Connection:
        return self._connection

    def __exit__(self, _kind: object, fault: BaseException | None, _trace: object) -> None:
        is_sound = False
        try:
            if fault:
                self._connection.rollback()
            is_sound = not (isinstance(fault, DBAPIError) or self._connection.invalidated)
        finally:
            if is_sound:
                self._keeper.take_back(self)
            else:
                self.close()

    def close(self) -> None:
        """Core leaves a connection open if it is detached and invalid, and so its locks held."""
        self._connection.invalidate()
        self._driver.close()
