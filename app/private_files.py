"""Files that their owner alone may read: keys, and databases, which hold live games' seeds."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def create_empty(path: Path) -> None:
    """Unless it exists. SQLite gives its `-wal` and `-shm` files the same mode."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Closing any handle on a SQLite file would drop this process's locks on it.
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


@contextmanager
def drafted(path: Path, replace: bool = True) -> Iterator[Path]:
    """A file to fill, which then becomes `path`, whole and on disk, or not at all."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        _sync(draft)
        if replace:
            draft.replace(path)
        else:
            with suppress(FileExistsError):
                path.hardlink_to(draft)
        _sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def write_secret(path: Path, text: str, replace: bool = True) -> None:
    with drafted(path, replace) as draft:
        draft.write_text(text + "\n", "utf-8")


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
