"""Around every request: its id, the headers that all answers share, metrics and a log line."""

# Otherwise each request would evaluate the annotations of the inner functions.
from __future__ import annotations

import logging
import random
import re
import time
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from app.api.environ import GAME_ID, REQUEST_ID, ROUTE
from app.api.metrics import count_request
from app.server.logs import write_line

_SAFE_ID = re.compile(r"(?!cp[tkic]_)[\w.:-]{1,64}", re.ASCII)
_GAME_ID = re.compile(r"g_[0-9a-f]{20}")
_METHODS = frozenset({"GET", "POST", "HEAD", "OPTIONS", "SOCKET"})
_ALWAYS = [("X-Content-Type-Options", "nosniff")]
_API_ONLY = [*_ALWAYS, ("Cache-Control", "no-store")]

log = logging.getLogger("caipan")


def observed(app: WSGIApplication) -> WSGIApplication:
    def observe(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = (
            given if given and _SAFE_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
        )
        environ[REQUEST_ID] = request_id

        def start(
            status: str, headers: list[tuple[str, str]], exc_info: Any = None
        ) -> Callable[[bytes], object]:
            is_api = environ.get("PATH_INFO", "").startswith("/v1/")
            headers += [("X-Request-Id", request_id), *(_API_ONLY if is_api else _ALWAYS)]
            record_request(environ, status[:3], time.perf_counter() - started)
            return start_response(status, headers, exc_info)

        return app(environ, start)

    return observe


def record_request(environ: WSGIEnvironment, status: str, seconds: float) -> None:
    route, method = environ.get(ROUTE, "other"), environ["REQUEST_METHOD"]
    method = method if method in _METHODS else "OTHER"
    count_request(method, route, status, seconds)
    if log.isEnabledFor(logging.INFO):
        details = {
            "request_id": environ[REQUEST_ID],
            "method": method,
            "route": route,
            "status": int(status),
            "ms": round(100_000 * seconds) / 100,
        }
        if GAME_ID in environ and _GAME_ID.fullmatch(environ[GAME_ID]):
            details["game"] = environ[GAME_ID]
        write_line("info", "request", details)
