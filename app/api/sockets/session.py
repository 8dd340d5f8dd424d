"""One socket's life: its hello, the updates that it is pushed, and its close."""

import threading
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from wsgiref.types import WSGIEnvironment

from greenlet import getcurrent
from websockets.frames import CloseCode

from app.api.allowance import SMALL_ANSWER, Allowance
from app.api.answers import language_of
from app.api.bodies import read_json
from app.api.dispatch import queue_for_lookup
from app.api.environ import REQUEST_ID
from app.api.problems import Problem, explain
from app.api.routes import WATCHERS, Call
from app.api.sockets.channel import Channel, Closed
from app.api.sockets.messages import Hello, stated_fields, type_of
from app.api.sockets.replies import Replier, Shared, problem_message
from app.service.errors import Denied
from app.service.games.stored import StoredGame
from app.service.keys.access import ANYONE
from app.service.live.follower import Follower
from app.service.live.locks import NamedLocks
from app.service.live.long_polls import place_for
from app.service.live.peer import Peer
from app.service.live.scheduler import Job
from app.service.live.waiters import Place
from app.store.database import Unavailable
from caipan.jsonio import write_json
from caipan.rules.text import Language, Text

HELLO_SECONDS = 10
#: How often a key is looked up again while its table is quiet.
RECHECK_SECONDS = 20
#: After the end, for a client that repeats its last action to learn the answer.
LINGER_SECONDS = 60

_LOOK_FOR_SHUTDOWN_SECONDS = 0.5
_RETRY_SECONDS = 0.5
_GOODBYE_SECONDS = 1
#: A problem closes the socket with this plus its HTTP status.
_PROBLEM_CODES = 4000
_CLOSE_CODES = {503: CloseCode.TRY_AGAIN_LATER, 500: CloseCode.INTERNAL_ERROR}
_NO_HELLO = Text(
    f'Send a "hello" within {HELLO_SECONDS} seconds.', f"请在 {HELLO_SECONDS} 秒内发送“hello”。"
)

#: By session, so that its updates go out in order. A lock of gevent's would cost each far more.
_pushing = NamedLocks()


class Session:
    """It runs in the connection's greenlet. After the hello, a `Replier` reads in a second."""

    def __init__(
        self, shared: Shared, channel: Channel, environ: WSGIEnvironment, upgrade: Allowance
    ) -> None:
        self._shared, self._channel, self._environ = shared, channel, environ
        self._service = shared.service
        self._language: Language = language_of(environ)
        # With no connection, so that a wait does not take the client's next message for a hang-up.
        self._allowance = upgrade.for_job(Job(Peer(upgrade.job.peer.network)))
        self._reader: threading.Thread | None = None
        #: An update that `_push_at_once` made, and found too large to send unaccounted.
        self._left: list[bytes] = []

    def run(self) -> None:
        try:
            with self._allowance.job:
                self._serve()
            is_stopping = self._service.waiters.closed
            self._channel.close(CloseCode.SERVICE_RESTART if is_stopping else 1000)
        except Closed:
            pass
        except Exception as fault:
            self._refuse(*explain(fault, self._environ[REQUEST_ID]))
        finally:
            self._hang_up()

    def _serve(self) -> None:
        given = self._await_hello()
        if given is None:
            return
        call, hello = self._admit(given)
        subject = hello.subject(call.language)
        with place_for(self._service, call.caller, hello.match or hello.game) as place:
            follower = Follower(self._service, call.caller, place, subject)
            self._push(follower, afresh=True)
            call.charge_work(self._allowance.job)
            replier = Replier(self._shared, self._channel, call, self._allowance, follower, place)
            self._reader = threading.Thread(target=replier.run, args=(subject,), daemon=True)
            self._reader.start()
            place.serve = partial(self._push_at_once, follower, replier)
            self._push_changes(follower, place, replier)

    def _await_hello(self) -> bytes | None:
        """None if the worker is stopping."""
        give_up, job = time.monotonic() + HELLO_SECONDS, self._allowance.job
        queue_for_lookup(job)
        with place_for(self._service, ANYONE, None) as place:
            while not place.is_ended:
                if time.monotonic() > give_up:
                    raise Denied(HTTPStatus.REQUEST_TIMEOUT, "hello_too_slow", _NO_HELLO)
                with job.parked():
                    received = self._channel.receive(_LOOK_FOR_SHUTDOWN_SECONDS)
                if received and received.message is not None:
                    return received.message
                if received:
                    self._shared.gate.admit_anyone(self._environ, self._allowance.queue)
        return None

    def _admit(self, data: bytes) -> tuple[Call, Hello]:
        message = stated_fields(read_json({}, data))
        type_of(message, "hello")
        hello = Hello.read(message)
        if hello.language:
            self._language = language_of({"HTTP_ACCEPT_LANGUAGE": hello.language})
        gate, queue = self._shared.gate, self._allowance.queue_for_play
        as_sent = {**self._environ, "HTTP_AUTHORIZATION": f"Bearer {hello.token}"}
        caller = gate.admit(as_sent, WATCHERS, hello.game, queue, hello.match)
        return Call(self._service, gate, self._environ, caller, self._language), hello

    def _push_changes(self, follower: Follower, place: Place, replier: Replier) -> None:
        close_at, is_behind = None, False
        while not place.is_ended:
            if follower.is_finished:
                close_at = close_at or time.monotonic() + LINGER_SECONDS
                if time.monotonic() >= close_at:
                    return
            must_look = follower.caller.has_key or follower.is_finished
            place.wait(_RETRY_SECONDS if is_behind else RECHECK_SECONDS if must_look else None)
            if not place.is_ended:
                afresh, replier.has_unseen_answer = replier.has_unseen_answer or is_behind, False
                try:
                    self._push(follower, afresh)
                    is_behind = False
                except Unavailable:
                    # Closing would only bring every client back at once, to the same outage.
                    is_behind = True
        if replier.fault:
            raise replier.fault

    def _push(self, follower: Follower, afresh: bool) -> None:
        _pushing.acquire(self)
        try:
            self._channel.flush()
            while self._left:
                self._send(self._left.pop())
            for message in follower.news(afresh):
                self._send(write_json(message, self._language))
        finally:
            _pushing.release(self)

    def _send(self, data: bytes) -> None:
        try:
            self._allowance.hold_answer(len(data), may_refuse=True)
            self._channel.send(data)
        finally:
            self._allowance.release_answer()

    def _push_at_once(self, follower: Follower, replier: Replier, stored: StoredGame) -> bool:
        """In the greenlet that committed. On any fault `_push` takes over, and meets it again."""
        if self._left or not _pushing.acquire_if_free(self):
            return False
        try:
            if not (update := follower.news_at_hand(stored)):
                return False
            data = write_json(update, self._language)
            if len(data) > SMALL_ANSWER:
                self._left.append(data)
                return False
            if getcurrent() is not replier.greenlet:
                return self._channel.offer(data)
            # The move is this socket's own, and its answer is about to follow.
            self._channel.hold(data)
            return True
        except Exception:
            return False
        finally:
            _pushing.release(self)

    def _refuse(self, problem: Problem, retry_after: int | None) -> None:
        with suppress(Closed):
            self._channel.send(problem_message(None, problem, retry_after, self._language))
        status = problem["status"]
        self._channel.close(_CLOSE_CODES.get(status, _PROBLEM_CODES + status), problem["code"])

    def _hang_up(self) -> None:
        """The client gets a moment to answer the close. A move that is under way is finished."""
        if self._reader:
            self._reader.join(_GOODBYE_SECONDS)
        else:
            with suppress(Closed):
                self._channel.receive(_GOODBYE_SECONDS)
        self._channel.shut()
        if self._reader:
            self._reader.join()
