"""How each database is connected to."""

from operator import methodcaller
from typing import Any

from sqlalchemy import Engine, create_engine, event
from sqlalchemy.engine import URL

#: How long to wait for a lock or a connection before answering 503.
PATIENCE_SECONDS = 2
#: With each worker's listener, two instances of four workers fit PostgreSQL's default of 100.
POSTGRES_READERS, POSTGRES_WRITERS = 4, 6
#: The URL's query overrides these.
_POSTGRES_DEFAULTS = {
    "connect_timeout": PATIENCE_SECONDS,
    "application_name": "caipan",
    "client_encoding": "utf8",
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}
#: An instance that vanishes in the middle of a move holds its game's row for 30 s at most.
#: These are set after connecting, since PgBouncer refuses them as startup options. A value that
#: the operator gave as such an option has the source `client`, and is kept.
_SET_TIME_LIMITS = f"""
    SELECT set_config(name, ours.value, false)
    FROM (
        VALUES ('lock_timeout', '{PATIENCE_SECONDS}s'),
               ('idle_in_transaction_session_timeout', '30s')
    ) AS ours (name, value)
    JOIN pg_settings USING (name)
    WHERE source <> 'client'
"""


def sqlite_engine(url: URL, foreign_keys: bool) -> Engine:
    # SQLite's own busy wait would block every request in the worker, so its timeout is 0.
    engine = create_engine(
        url,
        connect_args={"timeout": 0, "isolation_level": None, "check_same_thread": False},
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        # By default, one row with bytes that are not UTF-8 fails every query that reads it.
        connection.text_factory = methodcaller("decode", "utf-8", "replace")
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute(f"PRAGMA foreign_keys={'ON' if foreign_keys else 'OFF'}")

    return engine


def postgres_engine(url: URL) -> Engine:
    arguments = {name: value for name, value in _POSTGRES_DEFAULTS.items() if name not in url.query}
    if options := url.normalized_query.get("options"):
        arguments["options"] = " ".join(options)
    # SQLAlchemy wants a port for each host, where libpq also takes one port for them all.
    if isinstance(port := url.query.get("port"), str):
        url, arguments["port"] = url.difference_update_query(["port"]), port
    # Reads need no transaction, and writes begin their own.
    engine = create_engine(
        url,
        connect_args=arguments,
        isolation_level="AUTOCOMMIT",
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.execute(_SET_TIME_LIMITS)

    return engine
