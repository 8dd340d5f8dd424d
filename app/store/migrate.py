"""Running the Alembic migrations, once, however many instances start together."""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from functools import cache

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from app.private_files import create_empty
from app.resources import MIGRATIONS
from app.store.database import LOCKED, Database, Unavailable

_LOCK_ID = 0x63616970616E  # "caipan"
_LOCK_PATIENCE_SECONDS = 600

log = logging.getLogger("caipan")


class NewerDatabase(Exception):
    def __init__(self, revision: str) -> None:
        super().__init__(
            f"The database is at revision {revision!r}, which is newer than this version of "
            f"Caipan knows ({latest_revision()!r}). Upgrade Caipan, or restore a backup."
        )


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@cache
def known_revisions() -> list[str]:
    """Newest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def latest_revision() -> str:
    return known_revisions()[0]


def current_revision(connection: Connection) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in known_revisions():
        raise NewerDatabase(revision)
    return revision


def upgrade(database: Database) -> None:
    if database.file:
        create_empty(database.file)
    if database.read(current_revision) != latest_revision():
        migrate(database, lambda config: command.upgrade(config, "head"))


def downgrade(database: Database, revision: str) -> None:
    migrate(database, lambda config: command.downgrade(config, revision))


def migrate(database: Database, run: Callable[[Config], None]) -> None:
    """In one transaction, after any other instance that is migrating."""

    def work(connection: Connection) -> None:
        if not database.is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK_ID})")
        current_revision(connection)
        run(alembic_config(connection))

    # SQLite alters a table by copying and dropping it, which would cascade to every game's log.
    unchecked = Database(database.url, foreign_keys=False)
    give_up = time.monotonic() + _LOCK_PATIENCE_SECONDS
    with closing(unchecked):
        while True:
            try:
                return unchecked.write(work, patient=True)
            except Unavailable as fault:
                if fault.state is not LOCKED or time.monotonic() > give_up:
                    raise
                log.warning("Waiting to migrate: the database is locked")
