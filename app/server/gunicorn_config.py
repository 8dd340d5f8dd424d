"""gunicorn's settings and hooks, for `caipan serve` and for `gunicorn wsgi:app` alike.

Import it before anything that opens a socket: it patches the standard library for gevent.
"""

# ruff: noqa: E402

from gevent import monkey

# psycopg picks its way of waiting when it is imported.
monkey.patch_all()

import os
import resource
import sys
from http import HTTPStatus
from typing import Any

import gevent
import gunicorn.util

from app.server import gunicorn_messages
from app.server.shared_metrics import share_metrics
from app.settings import SettingsError, load_keepalive_seconds, load_workers
from app.ticks import until_tick

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
_MOST_FILES = 65_536

bind = "127.0.0.1:8000"
worker_class = "app.server.gevent_worker.GeventWorker"
logger_class = "app.server.gunicorn_messages.Logger"
# This is well above the limit on waiters, so that moves still get into a full worker.
worker_connections = 8000
backlog = 4096
preload_app = True
graceful_timeout = 15
control_socket_disable = True
limit_request_line = gunicorn_messages.LONGEST_REQUEST_LINE
limit_request_field_size = gunicorn_messages.LONGEST_HEADER
limit_request_fields = gunicorn_messages.MOST_HEADERS
# gunicorn trusts these headers from loopback, and so from whoever a local proxy lets through.
forwarder_headers = ""
secure_scheme_headers: dict[str, str] = {}
# Worker files go in memory if they can: on a full disk, a write to a mapped file kills the worker.
worker_tmp_dir = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None

# Otherwise each connection keeps a copy of the stack that accepted it.
gevent.config.track_greenlet_tree = False
gunicorn.util.write_error = gunicorn_messages.write_problem

try:
    workers = load_workers() or min(_CORES or 1, 4)
    # The keep-alive time is also the time that a client has to send its headers.
    keepalive = load_keepalive_seconds()
    share_metrics(worker_tmp_dir)
except SettingsError as fault:
    sys.exit(f"caipan: {fault}")
# gunicorn reads this variable too, as it is imported, and takes nothing but a number.
os.environ["WEB_CONCURRENCY"] = str(workers)


def on_starting(_arbiter: Any) -> None:
    # The usual limit of 1,024 open files would be the limit on waiters.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def post_worker_init(worker: Any) -> None:
    """Clocks run from the start, before any request, and waiters are let go at a shutdown."""
    background = worker.wsgi.extensions["background"]
    background.start()

    def stop_with_worker() -> None:
        while worker.alive:
            gevent.sleep(until_tick(0.2))
        background.stop()

    gevent.spawn(stop_with_worker)


def post_request(_worker: Any, request: Any, _environ: Any, response: Any) -> None:
    # After a read was cut off, the rest of the body could be taken for another request.
    # So could a socket's last frames.
    status = getattr(response, "status_code", None)
    if status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.SWITCHING_PROTOCOLS):
        request.force_close()
