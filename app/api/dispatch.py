"""Serving a declared route: queue, admit, read, call, answer."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from wsgiref.types import WSGIEnvironment

from flask import Response, request

from app.api import compression
from app.api.allowance import Allowance, allowance_of
from app.api.answers import PlainResponse, language_of, written_answer
from app.api.bodies import MEBIBYTE, read_bytes, read_json
from app.api.environ import GAME_ID, ROUTE
from app.api.gate import Gate
from app.api.queries import read_query
from app.api.routes import Call, Route
from app.service.games.set_aside import blaming_damage
from app.service.keys.access import Caller
from app.service.live.arrivals import Arrival
from app.service.live.fair_queue import Priority
from app.service.live.scheduler import Job
from app.service.service import Service
from caipan.questions.request import Request

LARGEST_BODY = MEBIBYTE
LARGEST_FILE_WITH_KEY = 8 * MEBIBYTE
_LONGEST_GAME_ID = 64
_NO_ARRIVAL = nullcontext()


def endpoint(route: Route, service: Service, gate: Gate) -> Callable[..., Response]:
    names_game = route.path.startswith("/v1/games/")
    names_match = route.path.startswith("/v1/matches/")
    holds_clock = names_game and route.is_play and route.stores
    body_seconds = service.settings.body_seconds

    def serve(id: str = "") -> Response:
        environ = request.environ
        environ[ROUTE] = route.path
        if names_game:
            environ[GAME_ID] = id
        allowance = allowance_of(environ)
        job, arrival = allowance.job, None
        if holds_clock:
            arrival = Arrival(job, id[:_LONGEST_GAME_ID], job.peer.last_heard())
            service.arrivals.add(arrival)
            allowance.at_end(service.arrivals.discard, arrival)
        caller = admit(environ, allowance, id)
        call = Call(service, gate, environ, caller, language_of(environ), id)
        allowance.at_end(call.charge_work, job)

        arguments: dict[str, Request] = {}
        if route.query:
            arguments["query"] = read_query(route.query, environ.get("QUERY_STRING", ""))
        data = b""
        if route.takes_file or route.body:
            has_more_room = route.takes_file and caller.has_key
            largest = LARGEST_FILE_WITH_KEY if has_more_room else LARGEST_BODY
            with job.parked(), arrival.completing() if arrival else _NO_ARRIVAL:
                data = read_bytes(environ, largest, body_seconds, allowance.make_room_for_body)
        if arrival:
            call.arrived = arrival.time
        if route.waits:
            route.waits(call, **arguments)
        allowance.start_work(None if route.is_play else route.path, len(data))
        if route.stores and not route.is_play:
            # Once it is stored, its answer can no longer be refused.
            allowance.wait_for_answer_room()
        if route.takes_file:
            call.file, data = data, b""
        elif route.body:
            call.given = read_json(environ, data)
            arguments["body"] = route.body.read(call.given)

        view = partial(route.view, call, **arguments)
        if names_game:
            view = partial(blaming_damage, service, id, view)
        if route.stores:
            # What is stored must be acknowledged, whatever the size of the answer.
            written = written_answer(view(), call.language, bounded=False)
        else:
            written = written_answer(allowance.restarting(view), call.language, bounded=True)
        headers: tuple[tuple[str, str], ...] = ()
        if len(written) >= compression.SHORTEST_COMPRESSED:
            if route.stores:
                job.check = None
            if packed := compression.compressed(environ, written):
                written, headers = packed, compression.HEADERS
        allowance.hold_answer(len(written), may_refuse=not route.stores)
        return PlainResponse(written, route.status, "application/json", *headers)

    def admit(environ: WSGIEnvironment, allowance: Allowance, id: str) -> Caller:
        queue = allowance.queue_for_play if route.is_play else allowance.queue
        if route.checks_token and (seat := gate.admit_known_seat(environ, id, queue)):
            return seat
        if environ.get("HTTP_AUTHORIZATION"):
            queue_for_lookup(allowance.job)
        if route.who:
            return gate.admit(
                environ, route.who, id if names_game else None, queue, id if names_match else None
            )
        return gate.admit_anyone(environ, queue)

    return serve


def queue_for_lookup(job: Job) -> None:
    """Until a credential is looked up, it waits only behind the others from its address."""
    job.queue_as(("credentials", job.peer.network), Priority.SEAT)
