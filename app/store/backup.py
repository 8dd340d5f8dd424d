"""Copying a SQLite database that is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.private_files import drafted


def back_up(source: Path, target: Path) -> None:
    """One consistent state, while writers go on. `target` appears only once it is whole."""
    with (
        drafted(target) as draft,
        closing(sqlite3.connect(source)) as live,
        closing(sqlite3.connect(draft)) as copy,
    ):
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
