"""Copying a SQLite database that is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.store.database import create_private_file


def back_up(source: Path, target: Path) -> None:
    """One consistent state, while writers go on. `target` appears only once it is whole."""
    partial = target.with_name(target.name + ".partial")
    partial.unlink(missing_ok=True)
    create_private_file(partial)
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
