"""Pacing long work. Under gevent, code that never waits stalls every other request."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

#: How long one request may keep the worker to itself.
SLICE_SECONDS = 0.004


def under_gevent() -> bool:
    monkey = sys.modules.get("gevent.monkey")
    return monkey is not None and bool(monkey.is_module_patched("socket"))


def poll_sockets() -> None:
    # A sleep of 0 would come back without polling the sockets.
    if under_gevent():
        time.sleep(1e-6)


#: What giving way means for the work in hand. A service puts its scheduler here.
PACER: ContextVar[Callable[[], None]] = ContextVar("pacer", default=poll_sockets)


def give_way() -> None:
    """Lets other work run. A service may raise here, to end work that has passed its limit."""
    PACER.get()()


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, giving way to other requests every few milliseconds."""
    started = time.perf_counter()
    for item in items:
        yield item
        # It may be large, and so may the next.
        del item
        if time.perf_counter() - started > SLICE_SECONDS:
            give_way()
            started = time.perf_counter()
