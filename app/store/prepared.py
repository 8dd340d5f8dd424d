"""Statements on the path of a move, which go straight to the driver.

Core's own work on a statement takes three times as long as a query does on SQLite.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from sqlalchemy import Connection, Delete, Dialect, Insert, Select, Update
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.exc import DBAPIError

Values = Mapping[str, object]

_SQLITE = SQLiteDialect_pysqlite(paramstyle="named")
_POSTGRES = PGDialect_psycopg(paramstyle="format")  # type: ignore[no-untyped-call]
#: A move has two to four. PostgreSQL plans each mixture anew, so a long log goes in parts.
_MOST_TOGETHER = 6


class Prepared:
    """A Core statement that is compiled once. On SQLite its flags come back as 0 and 1."""

    def __init__(
        self,
        statement: Select[*tuple[Any, ...]] | Insert | Update | Delete,
        columns: Sequence[str] | None = None,
    ) -> None:
        """`columns` are those that an insert or update sets. The default is all."""
        self._statement, self._columns = statement, None if columns is None else list(columns)

    def rows(self, connection: Connection, values: Values) -> Sequence[Sequence[Any]]:
        try:
            rows: list[Sequence[Any]] = self._executed(connection, values).fetchall()
        except BaseException as fault:
            raise _as_core_raises(connection, fault) from None
        return rows

    def run(self, connection: Connection, *each: Values) -> int:
        """Gives how many rows it changed."""
        try:
            return sum(self._executed(connection, values).rowcount for values in each)
        except BaseException as fault:
            raise _as_core_raises(connection, fault) from None

    def _executed(self, connection: Connection, values: Values) -> Any:
        if connection.dialect.name == "sqlite":
            return _driver_of(connection).execute(self._on_sqlite, values)
        sql, names = self.on_postgres
        return _driver_of(connection).execute(sql, [values[name] for name in names])

    @cached_property
    def _on_sqlite(self) -> str:
        return str(self._compiled(_SQLITE))

    @cached_property
    def on_postgres(self) -> tuple[str, Sequence[str]]:
        """With the names of its values, in their order."""
        compiled = self._compiled(_POSTGRES)
        return str(compiled), compiled.positiontup

    def _compiled(self, dialect: Dialect) -> Any:
        return self._statement.compile(dialect=dialect, column_keys=self._columns)


Write = tuple[Prepared, Values]


def run_together(connection: Connection, writes: Sequence[Write]) -> None:
    """On PostgreSQL they share a round trip, so none may change or read what another writes."""
    if connection.dialect.name == "sqlite":
        for statement, values in writes:
            statement.run(connection, values)
        return
    for first in range(0, len(writes), _MOST_TOGETHER):
        some = writes[first : first + _MOST_TOGETHER]
        given = [values[name] for statement, values in some for name in statement.on_postgres[1]]
        _execute(connection, _as_one(*(statement for statement, _ in some)), given)


@lru_cache(maxsize=256)
def _as_one(*statements: Prepared) -> str:
    *earlier, last = (statement.on_postgres[0] for statement in statements)
    parts = ", ".join(f"write_{place} AS ({sql})" for place, sql in enumerate(earlier))
    return f"WITH {parts} {last}" if earlier else last


def begin(connection: Connection, statement: str) -> None:
    """The engines leave `BEGIN` to us. `commit`, or `connection.rollback`, then ends it."""
    if not connection.in_transaction():
        connection.begin()
    _execute(connection, statement)


def commit(connection: Connection) -> None:
    # Core's own transaction holds nothing, and stays open for the connection's next use.
    try:
        _driver_of(connection).commit()
    except BaseException as fault:
        raise _as_core_raises(connection, fault) from None


def _execute(connection: Connection, sql: str, *values: Sequence[object]) -> None:
    try:
        _driver_of(connection).execute(sql, *values)
    except BaseException as fault:
        raise _as_core_raises(connection, fault) from None


def _driver_of(connection: Connection) -> Any:
    return connection.connection.dbapi_connection


def _as_core_raises(connection: Connection, fault: BaseException) -> BaseException:
    """Like Core, it gives up a connection that is lost, or was left waiting for an answer."""
    dialect = connection.dialect
    error = dialect.loaded_dbapi.Error
    if isinstance(fault, error):
        is_lost = dialect.is_disconnect(fault, _driver_of(connection), None)
        fault = DBAPIError.instance(None, None, fault, error, connection_invalidated=is_lost)
    else:
        is_lost = not isinstance(fault, Exception)
    if is_lost:
        connection.invalidate()
    return fault
