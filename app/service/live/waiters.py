"""Long polls and sockets that wait in this worker. A waiter holds no database connection."""

import _thread
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar, cast

from app.service.errors import Denied
from app.service.live.scheduler import Job, current_job
from app.store.changes import Changed, Notice
from caipan.rules.text import Text

T = TypeVar("T")

#: Once the worker is three quarters full, one seat and one address may hold no more than these.
_SEAT_SHARE, _ADDRESS_SHARE = 8, 64
#: Topics share these slots for the time of their last change. A clash only costs a load.
_SLOTS = 8192
#: A table's sockets are served by whoever moved, which saves waking each. A crowd takes turns.
_SERVED_AT_ONCE = 6
#: Topics that outlive their last place: a table's polls end at a move, and are soon back.
_LEFT_KEPT = 64
_FULL = Text(
    "Too many clients are waiting here. Try again in a moment.", "等待中的客户端太多，请稍后重试。"
)


class Place:
    """One waiter's place."""

    def __init__(self, job: Job) -> None:
        self._job = job
        # Free while a wake-up is pending. An Event would cost each push several times as much.
        self._asleep = threading.Lock()
        self._asleep.acquire()
        self.topics: set[int] = set()
        #: The client has hung up, or the worker is stopping.
        self.is_ended = False
        #: Is given a game that this worker has just committed. True if the place need not be woken.
        self.serve: Callable[[Any], bool] | None = None

    def wait(self, seconds: float | None) -> bool:
        """Whether it was woken since the last wait. Waiters that wake together go on in turns."""
        with self._job.parked(), self._job.peer.watched(self.end):
            return self._asleep.acquire(timeout=-1 if seconds is None else seconds)

    def wake(self) -> None:
        # Two threads may both find it locked.
        try:
            if self._asleep.locked():
                self._asleep.release()
        except RuntimeError:
            pass

    def end(self) -> None:
        self.is_ended = True
        self.wake()


@dataclass(slots=True)
class _Topic:
    #: Every place knows of the events up to here, or has been woken for them.
    seq: int
    places: set[Place] = field(default_factory=set)
    #: The game or match since its last change: None, a Future while it is loaded, and then itself.
    latest: object = None
    #: This worker is committing the events up to here, and has heard of no other change since.
    committing: int = 0


class Waiters:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._places: set[Place] = set()
        self._topics: dict[int, _Topic] = {}
        #: The topics that have no place, oldest first.
        self._left: dict[int, None] = {}
        self._by_holder: dict[Hashable, int] = {}
        # Nothing waits under the lock, so it need not be gevent's much slower one.
        self._lock = _thread.RLock()
        self._changed_at = [0] * _SLOTS
        #: It counts changes. Note it before a load, and give it to `follow` afterwards.
        self.mark = 0
        self.closed = False

    @property
    def count(self) -> int:
        return len(self._places)

    @contextmanager
    def waiting(self, table: Hashable, seat: int | None) -> Iterator[Place]:
        """A place for the current job. `seat` is None for a key, which has no share to keep to."""
        job = current_job()
        shares: dict[Hashable, int] = {}
        if seat is not None:
            shares = {(table, seat): _SEAT_SHARE, job.peer.network: _ADDRESS_SHARE}
        with self._lock:
            held, count = self._by_holder, len(self._places)
            if count >= self._limit * 3 // 4 and (
                count >= self._limit or any(held.get(each, 0) >= shares[each] for each in shares)
            ):
                raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, "too_many_waiters", _FULL, 1)
            place = Place(job)
            self._places.add(place)
            for holder in shares:
                held[holder] = held.get(holder, 0) + 1
            if self.closed:
                place.end()
        try:
            yield place
        finally:
            # It leads back here, and the cycle would keep a closed socket's compressor.
            place.serve = None
            with self._lock:
                self._places.remove(place)
                for holder in shares:
                    held[holder] -= 1
                    if not held[holder]:
                        del held[holder]
                for topic in list(place.topics):
                    self.unfollow(place, topic)

    def follow(self, place: Place, topic: int, mark: int, seq: int = 0) -> None:
        """The place has seen the topic up to `seq`, at `mark`. A change since then wakes it."""
        with self._lock:
            followed = self._topics.get(topic)
            self._left.pop(topic, None)
            # While nobody waits, changes in other workers may go unheard.
            if followed is None or not (followed.places or followed.seq == seq > 0):
                followed = self._topics[topic] = _Topic(seq)
            followed.places.add(place)
            place.topics.add(topic)
            if self._changed_at[topic % _SLOTS] > mark or seq < followed.seq:
                place.wake()

    def unfollow(self, place: Place, topic: int) -> None:
        with self._lock:
            place.topics.remove(topic)
            self._topics[topic].places.remove(place)
            if not self._topics[topic].places:
                self._left[topic] = None
                if len(self._left) > _LEFT_KEPT:
                    oldest = next(iter(self._left))
                    del self._left[oldest], self._topics[oldest]

    def known(self, topic: int) -> object:
        """A copy of the topic, if any. If it is out of date, a place that follows will be woken."""
        followed = self._topics.get(topic)
        return followed and followed.latest

    def latest(self, topic: int, load: Callable[[], T], afresh: bool = False) -> T:
        """A followed topic's game or match, loaded once for each change. Nobody may alter it."""
        with self._lock:
            followed = self._topics[topic]
            known = None if afresh else followed.latest
            if known is None:
                loading = followed.latest = Future[T]()
        if known is not None:
            return cast(T, known.result() if isinstance(known, Future) else known)
        loaded = None
        try:
            loaded = load()
            loading.set_result(loaded)
            return loaded
        except BaseException as fault:
            loading.set_exception(fault)
            raise
        finally:
            with self._lock:
                if followed.latest is loading:
                    followed.latest = loaded

    def expect(self, notices: Iterable[Notice]) -> None:
        """Before a commit, which must be followed by a `wake` of these topics even if it fails.

        PostgreSQL's report of a commit mostly overtakes its answer, and would cost a load.
        """
        with self._lock:
            for topic, seq, state in notices:
                if state and topic in self._topics:
                    self._topics[topic].committing = seq

    def wake(self, changed: Changed) -> None:
        served: list[tuple[Place, object]] = []
        with self._lock:
            self.mark += 1
            if changed is None:
                self._changed_at = [self.mark] * _SLOTS
                for followed in self._topics.values():
                    # After a restore, a game may stand at an earlier event.
                    followed.seq, followed.latest, followed.committing = 0, None, 0
                    for place in followed.places:
                        place.wake()
            for topic, seq, state in changed or ():
                self._changed_at[topic % _SLOTS] = self.mark
                known = self._topics.get(topic)
                # The database also reports this worker's own commits, which are known already.
                if known is None or 0 < seq <= known.seq:
                    continue
                if not 0 < seq <= known.committing:
                    known.committing, state = 0, None
                elif state is None:
                    continue
                known.seq, known.latest = max(seq, known.seq), state
                for place in known.places:
                    if state and place.serve and len(served) < _SERVED_AT_ONCE:
                        served.append((place, state))
                    else:
                        place.wake()
        for place, state in served:
            if not (place.serve and place.serve(state)):
                place.wake()

    def close(self) -> None:
        """Releases everybody, for a shutdown."""
        with self._lock:
            self.closed = True
            for place in self._places:
                place.end()
