"""The folder through which workers share their metrics. It may be removed at any time."""

import _thread
import atexit
import os
import shutil
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from app.settings import SettingsError

_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_PREFIX = "caipan-metrics-"
#: One look at the folder serves all the counts of a request.
_TRUST_SECONDS = 0.002


def share_metrics(parent: str | None) -> None:
    """Must run before any metric is made. An operator's own folder is used, and never removed."""
    given = os.environ.get(_VARIABLE, "").strip()
    if given and not Path(given).name.startswith(_PREFIX):
        folder = Path(given).absolute()
    else:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        atexit.register(_remove, folder, os.getpid())
    os.environ[_VARIABLE] = str(folder)
    keeper = _FolderKeeper(folder)
    try:
        keeper.writer()
    except OSError as error:
        raise SettingsError(f"{_VARIABLE}: cannot write in {folder}: {error.strerror}.") from None

    # The library reads the variable when it is imported.
    from prometheus_client import values

    # Nothing waits under the library's lock, so it need not be gevent's much slower one.
    values.Lock = _thread.RLock  # type: ignore[attr-defined, assignment]
    values.ValueClass = values.MultiProcessValue(keeper.writer)  # type: ignore[no-untyped-call]


def _remove(folder: Path, arbiter: int) -> None:
    if os.getpid() == arbiter:
        shutil.rmtree(folder, ignore_errors=True)


class _Writer(NamedTuple):
    """The library names a process's files by this, and opens them afresh when it changes."""

    pid: int
    generation: int

    def __str__(self) -> str:
        return str(self.pid)


class _FolderKeeper:
    """Makes the folder again if it has gone, as it does when systemd clears /dev/shm at logout."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._writer = _Writer(0, 0)
        self._marker = ""
        self._distrust()
        os.register_at_fork(after_in_child=self._distrust)

    def _distrust(self) -> None:
        self._trusted_until = 0.0

    def writer(self) -> _Writer:
        """The library calls this before each use of a file."""
        now = time.monotonic()
        if now < self._trusted_until:
            return self._writer
        pid = os.getpid()
        if pid != self._writer.pid or not os.access(self._marker, os.F_OK):
            # Each process has its own marker, since another may have made the folder again.
            marker = self._folder / f"{pid}.marker"
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            marker.touch()
            self._marker, self._writer = str(marker), _Writer(pid, self._writer.generation + 1)
        self._trusted_until = now + _TRUST_SECONDS
        return self._writer
