"""The one statement that the two databases spell differently."""

from functools import cache
from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.dml import ReturningInsert


def insert_if_new(connection: Connection, table: Table) -> ReturningInsert[Any]:
    """It returns a row only if it inserted one, and waits for a rival that has yet to commit."""
    return _statement(connection.dialect.name, table)


@cache
def _statement(dialect: str, table: Table) -> ReturningInsert[Any]:
    statement = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    return statement.on_conflict_do_nothing().returning(table.c[0])
