"""What one request may take of a worker: its turns, its CPU time and its memory.

No route has a price. A request counts as large once its body, its work or its answer proves so.
"""

import errno
import gc
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from http import HTTPStatus
from typing import TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

from app.api.answers import LARGEST_ANSWER
from app.api.bodies import MEBIBYTE, SMALL_BODY
from app.api.gate import address_of
from app.api.rates import network_of
from app.api.room import Room
from app.service.errors import Denied
from app.service.keys.access import ANYONE, Caller
from app.service.live.fair_queue import Priority
from app.service.live.locks import NamedLocks
from app.service.live.peer import Peer
from app.service.live.scheduler import Job
from caipan.rules.text import Text

T = TypeVar("T")

#: CPU time for one request.
LONGEST_WORK_SECONDS, LONGEST_WORK_SECONDS_WITH_KEY = 10, 60
#: Work that goes on for longer is building up something in memory.
_SMALL_WORK_SECONDS = 0.02
_LARGE_AT_ONCE = 2
_BODY_WORTH_COLLECTING = 256 << 10
SMALL_ANSWER = 64 << 10
#: How long a client may take to read an answer.
SEND_SECONDS = 60
UNREAD_SHARE = 8 * MEBIBYTE
_UNREAD_SECONDS = 5
_IN_ENVIRON = "caipan.allowance"

_UNREAD = Text(
    "Too many large answers are still unread. Read or close yours, and try again.",
    "尚未读取的大响应太多。请先读完或关闭之前的响应，再重试。",
)


class _StartAgain(BaseException):
    """Not an Exception, so that no view takes it for a fault of its own."""


class _Shared:
    """What the requests of one worker share."""

    def __init__(self) -> None:
        self.bodies = Room(16 * MEBIBYTE, share=4 * MEBIBYTE, small_share=MEBIBYTE)
        self.answers = Room(2 * LARGEST_ANSWER, share=UNREAD_SHARE, small_share=2 * MEBIBYTE)
        self.large_work = threading.Semaphore(_LARGE_AT_ONCE)
        #: The large requests, at work or waiting.
        self.large: set[Allowance] = set()
        self.locks = NamedLocks()


class Allowance:
    def __init__(self, shared: _Shared, job: Job) -> None:
        self.job = job
        self.caller = ANYONE
        #: Who pays for the request, unless it is play. Seats pay by address: a guest has many.
        self.holder: Hashable = None
        self.answer_size = 0
        self._shared = shared
        self._may_restart = False
        self._ending: list[tuple[Callable[..., object], tuple[object, ...]]] = []

    def for_job(self, job: Job) -> "Allowance":
        """For further work on the same connection, as a socket has."""
        return Allowance(self._shared, job)

    def at_end(self, call: Callable[..., object], *arguments: object) -> None:
        """Once the answer is made, the last first. An ExitStack costs a twentieth of a request."""
        self._ending.append((call, arguments))

    def end(self) -> None:
        self.job.check = None
        while self._ending:
            call, arguments = self._ending.pop()
            call(*arguments)

    def queue(self, caller: Caller) -> None:
        self.caller = caller
        self.holder = caller.key_id or (caller.role, self.job.peer.network)
        self.job.queue_as(self.holder, Priority.ORDINARY)

    def queue_for_play(self, caller: Caller) -> None:
        self.caller = caller
        self.holder = caller.key_id or (caller.role, self.job.peer.network)
        if caller.has_key:
            self.job.queue_as(self.holder, Priority.FIRST)
        else:
            self.job.queue_as(
                (caller.match_id or caller.game_id, caller.chair, caller.seat, self.holder),
                Priority.SEAT,
            )

    def make_room_for_body(self, size: int) -> None:
        """A body that has to wait for room stays with its sender meanwhile."""
        self._shared.bodies.take(self.holder, size, self.caller.has_key, wait=True)
        self.at_end(self._shared.bodies.give_back, self.holder, size)

    def start_work(self, route: str | None, body_size: int) -> None:
        """A caller's requests to `route` are worked on one at a time. None lifts that."""
        if route:
            self._lock((self.holder, route))
        self.job.check = self._check
        if body_size > SMALL_BODY:
            self._enlarge()
        if body_size > _BODY_WORTH_COLLECTING:
            # An error's traceback is a cycle, which keeps the parsed body until it is collected.
            self.at_end(gc.collect)

    def restarting(self, work: Callable[[], T]) -> T:
        """For work that stores nothing. If it proves large and must wait, it starts again later.

        Otherwise each of a crowd would keep what it had built so far.
        """
        self._may_restart = True
        try:
            return work()
        except _StartAgain:
            pass
        finally:
            self._may_restart = False
        self._enlarge()
        return work()

    def wait_for_answer_room(self) -> None:
        with self.job.parked():
            if not self._shared.answers.wait_for_share(self.holder, _UNREAD_SECONDS):
                raise _unread()

    def hold_answer(self, size: int, may_refuse: bool) -> None:
        if size <= SMALL_ANSWER:
            return
        if self._shared.answers.take(self.holder, size, self.caller.has_key):
            self.answer_size = size
        elif may_refuse:
            raise _unread()

    def release_answer(self) -> None:
        """Once a message is sent on a socket."""
        if self.answer_size:
            self._shared.answers.give_back(self.holder, self.answer_size)
            self.answer_size = 0

    def _check(self) -> None:
        seconds = self.job.cpu_seconds
        longest = LONGEST_WORK_SECONDS_WITH_KEY if self.caller.has_key else LONGEST_WORK_SECONDS
        if seconds > longest:
            message = Text(
                f"A request may take {longest} s of CPU time. Send less at a time.",
                f"一次请求最多占用 {longest} 秒 CPU 时间。请分多次发送。",
            )
            raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_much_work", message)
        if seconds > _SMALL_WORK_SECONDS and self.job.priority is Priority.ORDINARY:
            self._enlarge()

    def _enlarge(self) -> None:
        shared = self._shared
        if self in shared.large:
            return
        if self._may_restart and len(shared.large) >= _LARGE_AT_ONCE:
            raise _StartAgain
        shared.large.add(self)
        self.at_end(shared.large.remove, self)
        self._lock((self.holder, None))
        self.wait_for_answer_room()
        with self.job.parked():
            shared.large_work.acquire()
            self.at_end(shared.large_work.release)

    def _lock(self, name: Hashable) -> None:
        locks = self._shared.locks
        if not locks.acquire_if_free(name):
            with self.job.parked():
                locks.acquire(name)
        self.at_end(locks.release, name)


def _unread() -> Denied:
    return Denied(HTTPStatus.TOO_MANY_REQUESTS, "answers_unread", _UNREAD, 1)


def allowance_of(environ: WSGIEnvironment) -> Allowance:
    allowance: Allowance = environ[_IN_ENVIRON]
    return allowance


def scheduled(app: WSGIApplication) -> WSGIApplication:
    shared = _Shared()

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = Peer(network_of(address_of(environ)), environ.get("gunicorn.socket"))
        with Job(peer) as job:
            allowance = environ[_IN_ENVIRON] = Allowance(shared, job)
            try:
                answer = app(environ, start_response)
            finally:
                allowance.end()
            if job.account is None:
                # A preflight, or a path that is no route. A flood of them must queue too.
                queue_for_site(job)
        if not allowance.answer_size:
            return answer
        return _while_held(answer, shared.answers, allowance.holder, allowance.answer_size)

    return serve


def queue_for_site(job: Job) -> None:
    """Apart from the address's other work, so that a health check never waits behind that."""
    job.queue_as(("site", job.peer.network), Priority.ORDINARY)


def _while_held(
    answer: Iterable[bytes], room: Room, holder: Hashable, size: int
) -> Iterable[bytes]:
    def pieces() -> Iterator[bytes]:
        give_up = time.monotonic() + SEND_SECONDS
        for data in answer:
            for start in range(0, len(data), SMALL_ANSWER):
                if time.monotonic() > give_up:
                    # The server's own limit is on each piece, which a slow reader would renew.
                    raise ConnectionResetError(errno.ECONNRESET, "the answer is read too slowly")
                yield data[start : start + SMALL_ANSWER]
                room.moved_at = time.monotonic()

    closers: list[Callable[[], None]] = [lambda: room.give_back(holder, size)]
    if close := getattr(answer, "close", None):
        closers.append(close)
    return ClosingIterator(pieces(), closers)
