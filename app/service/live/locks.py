"""A lock for each name, kept only while somebody holds it."""

import _thread
import threading
from collections.abc import Hashable


class NamedLocks:
    """First come, first served. A lock that is free costs one entry in a dict."""

    def __init__(self) -> None:
        # Nothing waits under the guard, so it need not be gevent's much slower lock.
        self._guard = _thread.RLock()
        self._waiting: dict[Hashable, list[threading.Event]] = {}

    def acquire_if_free(self, name: Hashable) -> bool:
        with self._guard:
            is_free = name not in self._waiting
            if is_free:
                self._waiting[name] = []
            return is_free

    def acquire(self, name: Hashable, seconds: float | None = None) -> bool:
        with self._guard:
            if self.acquire_if_free(name):
                return True
            turn = threading.Event()
            self._waiting[name].append(turn)
        turn.wait(seconds)
        with self._guard:
            if not turn.is_set():
                self._waiting[name].remove(turn)
            return turn.is_set()

    def release(self, name: Hashable) -> None:
        with self._guard:
            if self._waiting[name]:
                self._waiting[name].pop(0).set()
            else:
                del self._waiting[name]
