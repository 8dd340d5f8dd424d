"""Where a piece of work gets its connection."""

from sqlalchemy import Connection, Engine, Pool
from sqlalchemy.exc import DBAPIError

_MOST_IDLE = 4


class KeptConnections:
    """For SQLite, where a trip through SQLAlchemy's pool takes longer than a query does."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._idle: list[_Kept] = []

    def connect(self) -> "_Kept":
        try:
            # Disposing of the engine replaces its pool, and ends these connections too.
            while (kept := self._idle.pop()).pool is not self._engine.pool:
                kept.connection.close()
            return kept
        except IndexError:
            return self._opened()

    def _opened(self) -> "_Kept":
        pool, connection = self._engine.pool, self._engine.connect()
        connection.detach()
        return _Kept(connection, pool, self._idle)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().connection.close()


class _Kept:
    def __init__(self, connection: Connection, pool: Pool, idle: list["_Kept"]) -> None:
        self.connection, self.pool, self._idle = connection, pool, idle

    def __enter__(self) -> Connection:
        return self.connection

    def __exit__(self, _kind: object, fault: BaseException | None, _trace: object) -> None:
        is_sound = not isinstance(fault, DBAPIError) and not self.connection.invalidated
        if is_sound and len(self._idle) < _MOST_IDLE:
            if fault:
                self.connection.rollback()
            self._idle.append(self)
        else:
            self.connection.close()
