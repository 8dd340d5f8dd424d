"""Statements on the path of a move."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

Values = Mapping[str, object]


class Prepared:
    """A Core statement that is built once.

    On SQLite it is also compiled once, and goes straight to the driver: there, Core's own work on
    a statement takes three times as long as the query. Flags then come back as 0 and 1.
    """

    def __init__(
        self,
        statement: Select[*tuple[Any, ...]] | Insert | Update | Delete,
        columns: Sequence[str] | None = None,
    ) -> None:
        """`columns` are those that an insert or update sets. The default is all."""
        self._statement = statement
        dialect = sqlite.dialect(paramstyle="named")
        keys = None if columns is None else list(columns)
        self._sql = str(statement.compile(dialect=dialect, column_keys=keys))

    def rows(self, connection: Connection, values: Values) -> Sequence[Sequence[Any]]:
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, values).all()
        try:
            return _driver_of(connection).execute(self._sql, values).fetchall()
        except sqlite3.Error as error:
            raise _as_core_raises(error) from None

    def run(self, connection: Connection, *each: Values) -> int:
        """Gives how many rows an update changed."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, each).rowcount
        try:
            return _driver_of(connection).executemany(self._sql, each).rowcount
        except sqlite3.Error as error:
            raise _as_core_raises(error) from None


def begin(connection: Connection, statement: str) -> None:
    """The engines leave `BEGIN` to us. `commit`, or `connection.rollback`, then ends it."""
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql(statement)
        return
    if not connection.in_transaction():
        connection.begin()
    try:
        _driver_of(connection).execute(statement)
    except sqlite3.Error as error:
        raise _as_core_raises(error) from None


def commit(connection: Connection) -> None:
    if connection.dialect.name != "sqlite":
        connection.commit()
        return
    # Core's own transaction holds nothing, and stays open for the connection's next use.
    try:
        _driver_of(connection).commit()
    except sqlite3.Error as error:
        raise _as_core_raises(error) from None


def _driver_of(connection: Connection) -> sqlite3.Connection:
    driver: Any = connection.connection.dbapi_connection
    return driver  # type: ignore[no-any-return]


def _as_core_raises(error: sqlite3.Error) -> BaseException:
    return DBAPIError.instance(None, None, error, sqlite3.Error)
