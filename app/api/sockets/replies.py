"""Answering what a client sends after its hello. An action runs the HTTP route's own code."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from greenlet import getcurrent, greenlet

from app.api.allowance import Allowance
from app.api.bodies import read_json
from app.api.environ import GAME_ID, REQUEST_ID, ROUTE
from app.api.games import Acknowledgement, ActionRequest, store_action
from app.api.gate import Gate, address_of
from app.api.problems import Problem, explain
from app.api.routes import PLAYERS, Call
from app.api.sockets.channel import Channel, Closed, Received
from app.api.sockets.messages import ENVELOPE, read_envelope, stated_fields, type_of
from app.service.errors import Denied
from app.service.games.moves import Moved
from app.service.games.set_aside import blaming_damage
from app.service.keys.access import check_credential
from app.service.live.arrivals import Arrival
from app.service.live.follower import Follower, Subject
from app.service.live.scheduler import Job
from app.service.live.waiters import Place
from app.service.service import Service
from caipan.jsonio import write_json
from caipan.rules.text import Language

PATH = "/v1/socket"
#: A client that is silent for so long is pinged, and after as long again it is dropped.
QUIET_SECONDS = 20

_PONG = b'{"type":"pong"}'


class Shared(NamedTuple):
    """What all of a worker's sockets use."""

    service: Service
    gate: Gate
    #: Logs and counts an action as a request: its environment, its status and its seconds.
    record: Callable[[WSGIEnvironment, str, float], None]


def _acknowledgement_of(moved: Moved) -> Acknowledgement:
    seat, turn = moved.audience.viewer.seat, moved.stored.referee.turn
    return {"seat": seat, "turn": turn, "receipt": moved.receipt()}


def problem_message(
    id: object, problem: Problem, retry_after: int | None, language: Language
) -> bytes:
    message = {"type": "problem", "id": id if isinstance(id, str) else None, "problem": problem}
    return write_json(message | ({"retry_after": retry_after} if retry_after else {}), language)


class Replier:
    def __init__(
        self,
        shared: Shared,
        channel: Channel,
        hello: Call,
        allowance: Allowance,
        follower: Follower,
        place: Place,
    ) -> None:
        self._shared, self._channel, self._hello = shared, channel, hello
        self._allowance, self._follower, self._place = allowance, follower, place
        self._messages = 0
        self.greenlet: greenlet | None = None
        #: The seat answered a shared decision, which changes its own view and wakes nobody.
        self.has_unseen_answer = False
        #: Why the socket must close, if it is not that the client went.
        self.fault: Denied | None = None

    def run(self, subject: Subject) -> None:
        self._subject, self.greenlet, is_pinged = subject, getcurrent(), False
        try:
            with suppress(Closed):
                while (received := self._channel.receive(QUIET_SECONDS)) or not is_pinged:
                    is_pinged = received is None
                    if received is None:
                        self._channel.ping()
                    elif reply := self._reply_to(received):
                        self._channel.send(reply)
                        # It takes 4 KiB however short it is, and the socket may now idle for long.
                        del reply
        except Denied as fault:
            self.fault = fault
        finally:
            self._place.end()

    def _reply_to(self, received: Received) -> bytes | None:
        """Every frame takes a turn, and counts against the rate."""
        service, gate, _ = self._shared
        caller, environ = self._follower.caller, self._hello.environ
        with Job(self._allowance.job.peer) as job:
            allowance = self._allowance.for_job(job)
            try:
                if received.message is None:
                    allowance.queue_for_play(caller)
                    gate.rates.charge(caller, address_of(environ))
                    return None
                arrival = Arrival(job, self._follower.game_id, received.time)
                service.arrivals.add(arrival)
                allowance.at_end(service.arrivals.discard, arrival)
                allowance.queue_for_play(caller)
                call = Call(service, gate, {**environ}, caller, self._hello.language)
                call.arrived = received.time
                allowance.at_end(call.charge_work, job)
                return self._answer(call, received.message)
            finally:
                allowance.end()

    def _answer(self, call: Call, data: bytes) -> bytes | None:
        started, environ, status = time.perf_counter(), call.environ, 200
        self._messages += 1
        environ[REQUEST_ID] += f".{self._messages}"
        message: dict[str, object] = {}
        try:
            try:
                message = stated_fields(read_json({}, data))
            finally:
                call.gate.rates.charge(call.caller, address_of(environ))
            kind = type_of(message, "action", "ping", "pong")
            if kind != "action":
                return _PONG if kind == "ping" else None
            reply = self._act(call, message)
        except Exception as fault:
            problem, retry_after = explain(fault, environ[REQUEST_ID])
            reply = problem_message(message.get("id"), problem, retry_after, call.language)
            status = problem["status"]
            if problem["code"] == "unauthorized":
                self._place.wake()
        environ |= {ROUTE: PATH, "REQUEST_METHOD": "SOCKET", GAME_ID: call.id}
        self._shared.record(environ, str(status), time.perf_counter() - started)
        return reply

    def _act(self, call: Call, message: dict[str, object]) -> bytes:
        key, game_id = read_envelope(message)
        given = {name: value for name, value in message.items() if name not in ENVELOPE}
        call.id = game_id or self._follower.game_id
        if call.caller.has_key or call.caller.game_id != call.id:
            call.caller = check_credential(call.service, call.caller._replace(game_id=call.id))
        call.gate.check_access(call.caller, PLAYERS, call.id)
        if call.caller.has_key and self._subject.seat is not None and given.get("seat") is None:
            given["seat"] = self._subject.seat
        # The same key and body over HTTP are then the same request.
        call.environ["HTTP_IDEMPOTENCY_KEY"] = key
        call.environ["PATH_INFO"] = f"/v1/games/{call.id}/actions"
        call.given, body = given, ActionRequest.read(given)
        store = partial(store_action, call, body, _acknowledgement_of)
        answer, _ = blaming_damage(call.service, call.id, store)
        acknowledged = call.read_back(answer, Acknowledgement)
        if body.turn in (None, acknowledged["turn"]):
            self.has_unseen_answer = True
            self._place.wake()
        receipt = acknowledged["receipt"]
        return write_json({"type": "answer", "id": key, "receipt": receipt})
