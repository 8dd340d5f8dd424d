"""One writer at a time on a SQLite file, across processes, from `BEGIN` to the checkpoint's end.

SQLite runs a checkpoint inside `COMMIT`, but after it has released its own write lock. Before
3.51.3, another connection's commit at that instant can corrupt the file (the WAL-reset bug). The
only other checkpoint is made by the last connection as it closes, when no writer exists.
"""

import fcntl
import posix
from contextlib import AbstractContextManager
from pathlib import Path


def write_lock(folder: Path) -> AbstractContextManager[None]:
    """Takes it at once, or raises BlockingIOError: waiting would stall a whole gevent worker.

    The lock is on the database's folder. A lock file could be deleted while it is held, or be
    created by root and so shut the server out.
    """
    # Each use opens its own handle: forked workers would share the lock on an inherited one.
    held = _Held(posix.open(folder, posix.O_RDONLY))
    try:
        fcntl.flock(held.handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        held.__exit__()
        raise
    return held


class _Held(AbstractContextManager[None]):
    def __init__(self, handle: int) -> None:
        self.handle = handle

    def __exit__(self, *_: object) -> None:
        # Not `os.close`, which gevent puts off until its loop next runs, with the lock still held.
        posix.close(self.handle)
