"""Waiting for a game, a match or a feed to change."""

import time
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeVar

from app.service.keys.access import Caller, check_credential
from app.service.live.waiters import Place
from app.service.service import Service
from app.store.changes import FEEDS
from app.store.feeds import Feed

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 25
#: The spectators of one table have one seat's share of the waiting places.
_SPECTATORS = -1


class Seen(NamedTuple):
    """What a waiter has already loaded."""

    topic: int
    #: That of the waiters, from before the load.
    mark: int
    seq: int = 0


def place_for(service: Service, caller: Caller, table: Hashable) -> AbstractContextManager[Place]:
    seat = caller.seat if caller.chair is None else caller.chair
    holder = _SPECTATORS if seat is None else seat
    return service.waiters.waiting(table, None if caller.has_key else holder)


def await_change(
    service: Service,
    caller: Caller,
    seen: Seen,
    load: Callable[[], T],
    has_news: Callable[[T], bool],
    seconds: float,
) -> T:
    """The latest that `load` gave, once it has news or the time is up.

    Waiters that a change wakes together share one load.
    """
    give_up, waiters = time.monotonic() + min(seconds, LONGEST_WAIT_SECONDS), service.waiters
    with place_for(service, caller, seen.topic) as place:
        waiters.follow(place, *seen)
        while (left := give_up - time.monotonic()) > 0 and place.wait(left) and not place.is_ended:
            loaded = waiters.latest(seen.topic, load)
            if has_news(loaded):
                return loaded
        return load()


def await_feed(
    service: Service, caller: Caller, feed: Feed[Any], cursor: int, seconds: float
) -> None:
    """Until the feed has gone past the cursor, or the time is up."""

    def load() -> int:
        return service.database.read(feed.end)

    seen = Seen(FEEDS[feed.counter], service.waiters.mark)
    if seconds and load() == cursor:
        await_change(service, caller, seen, load, lambda end: end != cursor, seconds)
        check_credential(service, caller)
