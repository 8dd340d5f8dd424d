"""Sharing one worker among requests, clocks and bots, by the time that each really takes.

Whatever does work runs inside a `Job`:

    with Job(peer) as job:
        job.queue_as(caller, Priority.SEAT)
        ...

It then waits for a turn at its start, at each `give_way`, and after each `parked` wait. Without
gevent the system schedules threads, so a job is only metered.
"""

import sys
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, Self

import greenlet

from app.service.live.fair_queue import FairQueue, Priority
from app.service.live.peer import Peer
from app.time_limit import OutOfTime, time_limit
from caipan.pacing import PACER, SLICE_SECONDS, under_gevent

#: The longest that queued work waits for the sockets to be drained.
_DRAIN_SECONDS = 0.02
#: While urgent work waits for the database, ordinary work rests this many times as long as it ran.
_REST_FACTOR = 8
_LONGEST_REST_SECONDS = 0.2
#: So much work may run unqueued, as long as none is waiting.
_BURST_SECONDS = 2 * SLICE_SECONDS
_SHORT_RUN_SECONDS = 0.001
_ORDINARY = Priority.ORDINARY
_NO_PEER = Peer()

_jobs: dict[greenlet.greenlet, "Job"] = {}
_turns: "_Turns | None" = None


class Job:
    """One request, or one step of background work."""

    account: Hashable = None
    priority = Priority.ORDINARY
    #: Called at each `give_way`. It may wait, or raise to end the work.
    check: Callable[[], None] | None = None
    is_queued = _is_parked = False
    _cpu_seconds = _resumed_at = 0.0

    def __init__(self, peer: Peer = _NO_PEER) -> None:
        self.peer = peer
        self._turns = _turns or _start_turns()

    def __enter__(self) -> Self:
        self._greenlet = current = greenlet.getcurrent()
        self._outer = _jobs.get(current)
        _jobs[current] = self
        self._pacer = PACER.set(self._give_way)
        self._resume()
        return self

    def __exit__(self, *_: object) -> None:
        self._stand_down()
        PACER.reset(self._pacer)
        if self._outer:
            _jobs[self._greenlet] = self._outer
            self._outer._resume()
        else:
            del _jobs[self._greenlet]

    @property
    def cpu_seconds(self) -> float:
        """So far. Only the job itself may ask."""
        run = time.perf_counter() - self._resumed_at
        # The CPU clock is a system call, which a short run is not worth.
        if run > _SHORT_RUN_SECONDS:
            run = time.thread_time() - self._cpu_at_resume
        return self._cpu_seconds + run

    def queue_as(self, caller: Hashable, priority: Priority) -> None:
        """Waits for a turn of this caller, whose share pays for the work from here on."""
        if self.account is not None:
            self._stand_down()
        self.account, self.priority = (caller, priority), priority
        if self._turns:
            self._turns.wait_for(self)

    def parked(self) -> "_Parked":
        """Around a wait that may be long. The work goes on in a new turn, if it had to wait."""
        return _Parked(self)

    def _give_way(self) -> None:
        if self.check:
            self.check()
        self._take_turn()

    def _take_turn(self) -> None:
        if self._turns:
            self._stand_down()
            self._turns.wait_for(self)

    def _stand_down(self) -> None:
        if self._turns:
            self._turns.charge(self)
            if self.priority is not _ORDINARY:
                self._turns.end(self)

    def _resume(self) -> None:
        self._resumed_at = self._charged_until = time.perf_counter()
        self._cpu_at_resume = time.thread_time()

    def _suspend(self) -> None:
        self._cpu_seconds = self.cpu_seconds
        if self._turns:
            self._turns.charge(self)


class _Parked:
    def __init__(self, job: Job) -> None:
        self._job = job

    def __enter__(self) -> None:
        job = self._job
        self._resumed_at, job._is_parked = job._resumed_at, True
        if job._turns and job.priority is not _ORDINARY:
            job._turns.end(job)

    def __exit__(self, fault: object, *_: object) -> None:
        job = self._job
        job._is_parked = False
        if job._resumed_at != self._resumed_at and not fault:
            job._take_turn()
        elif job._turns and job.priority is not _ORDINARY:
            job._turns.begin(job)


def current_job() -> Job:
    """Outside any job, one that never waits for a turn."""
    return _jobs.get(greenlet.getcurrent()) or Job()


def drain_sockets(longest_seconds: float) -> None:
    """Waits until the worker has accepted every connection and read every request that is there."""
    if under_gevent():
        with suppress(OutOfTime), time_limit(longest_seconds):
            sys.modules["gevent"].idle()


class _Turns:
    """Hands out a slice of work at a time, and drains the sockets between slices.

    So a new request waits for one slice, and not for one of each busy connection.
    """

    def __init__(self) -> None:
        self._queue: FairQueue[tuple[Job, threading.Lock]] = FairQueue()
        self._urgent: set[Job] = set()
        self._stirred = threading.Event()
        self._spent = 0.0
        self._resting_until = 0.0
        self._idle = sys.modules["gevent"].get_hub().loop.idle(ref=False)
        greenlet.settrace(_on_switch)
        threading.Thread(target=self._hand_out, daemon=True).start()

    def wait_for(self, job: Job) -> None:
        is_free = not self._queue and self._spent < _BURST_SECONDS
        if not is_free or (self._urgent and self._rest_for(job)):
            turn = threading.Lock()
            turn.acquire()
            self._queue.add(job.account, job.priority, (job, turn))
            self._stirred.set()
            job.is_queued = True
            try:
                turn.acquire()
            finally:
                job.is_queued = False
        if job.priority is not _ORDINARY and not job._is_parked:
            self.begin(job)

    def begin(self, job: Job) -> None:
        self._urgent.add(job)

    def end(self, job: Job) -> None:
        if job in self._urgent:
            self._urgent.remove(job)
            if self._queue and not self._urgent:
                self._stirred.set()

    def charge(self, job: Job) -> None:
        """Turns go by the wall clock, since a wait for the disk holds the worker as work does."""
        now = time.perf_counter()
        seconds, job._charged_until = now - job._charged_until, now
        if not self._spent:
            self._idle.start(self._start_slice)
        self._spent += seconds
        # Time that nobody else wanted is not held against the caller.
        if self._queue and job.account is not None:
            self._queue.charge(job.account, job.priority, seconds)
        if self._urgent and job.priority is _ORDINARY:
            rest = max(0, self._resting_until - now) + _REST_FACTOR * seconds
            self._resting_until = now + min(rest, _LONGEST_REST_SECONDS)

    def _start_slice(self) -> None:
        """The event loop calls it when no socket has anything left to read."""
        self._idle.stop()
        self._spent = 0

    def _rest_for(self, job: Job) -> float:
        """A move on PostgreSQL is several round trips, and must not wait a slice after each."""
        if job.priority is not Priority.ORDINARY or not self._urgent:
            return 0
        return max(0, self._resting_until - time.perf_counter())

    def _hand_out(self) -> None:
        while True:
            self._stirred.clear()
            if not self._queue:
                self._stirred.wait()
            elif self._spent >= SLICE_SECONDS:
                drain_sockets(_DRAIN_SECONDS)
                self._start_slice()
            elif rest := self._rest_for(self._queue.first()[0]):
                self._stirred.wait(rest)
            else:
                self._queue.pop()[1].release()
                # The job runs here, until it ends or waits.
                time.sleep(0)


def _start_turns() -> _Turns | None:
    """One for each worker, as there is one event loop. The arbiter runs no job."""
    global _turns
    if under_gevent():
        _turns = _Turns()
    return _turns


def _on_switch(_event: str, greenlets: Any) -> None:
    origin, target = greenlets
    if job := _jobs.get(origin):
        job._suspend()
    if job := _jobs.get(target):
        job._resume()
