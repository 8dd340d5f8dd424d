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
            sql, (given,) = self._for_driver(connection, values)
            rows: list[Sequence[Any]] = _driver_of(connection).execute(sql, given).fetchall()
        except BaseException as fault:
            raise _as_core_raises(connection, fault) from None
        return rows

    def run(self, connection: Connection, *each: Values) -> int:
        """Gives how many rows it changed."""
        try:
            sql, given = self._for_driver(connection, *each)
            cursor = _driver_of(connection).cursor()
            # psycopg's `executemany` sets up a pipeline, which one row is not worth.
            if len(given) == 1:
                cursor.execute(sql, given[0])
            else:
                cursor.executemany(sql, given)
        except BaseException as fault:
            raise _as_core_raises(connection, fault) from None
        return int(cursor.rowcount)

    def _for_driver(self, connection: Connection, *each: Values) -> tuple[str, Sequence[object]]:
        if connection.dialect.name == "sqlite":
            return self._on_sqlite, each
        sql, names = self.on_postgres
        return sql, [[values[name] for name in names] for values in each]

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
    """A few writes. On PostgreSQL they are one statement, so none sees what another writes."""
    if connection.dialect.name == "sqlite":
        for statement, values in writes:
            statement.run(connection, values)
    elif writes:
        given = [values[name] for statement, values in writes for name in statement.on_postgres[1]]
        _execute(connection, _as_one(*(statement for statement, _ in writes)), given)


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
