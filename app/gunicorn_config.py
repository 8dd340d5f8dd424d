"""gunicorn's settings and hooks, for `caipan serve` and for `gunicorn wsgi:app` alike.

Import it before anything that opens a socket: it patches the standard library for gevent.
"""

# ruff: noqa: E402

from gevent import monkey

# psycopg picks its way of waiting when it is imported.
monkey.patch_all()

import os
import resource
import shutil
import tempfile
from pathlib import Path
from typing import Any

import gevent

bind = "127.0.0.1:8000"
workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))
worker_class = "gevent"
# Well above the waiters, so that moves still get in when a worker is full of them.
worker_connections = 8000
backlog = 4096
preload_app = True
# Also the time that a client has to send its headers.
keepalive = 10
graceful_timeout = 15
control_socket_disable = True
logconfig_dict = {
    "version": 1,
    "disable_existing_loggers": False,
    "root": {"level": "WARNING", "handlers": ["json"]},
    "loggers": {
        "gunicorn.error": {"level": "INFO", "propagate": True},
        "gunicorn.access": {"level": "WARNING", "propagate": False},
    },
    "handlers": {"json": {"class": "app.logs.JsonHandler"}},
    "formatters": {},
}

_METRICS = "PROMETHEUS_MULTIPROC_DIR"
_METRICS_PREFIX = "caipan-metrics-"
_MOST_FILES = 65_536
if _METRICS not in os.environ:
    os.environ[_METRICS] = tempfile.mkdtemp(prefix=_METRICS_PREFIX)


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
            gevent.sleep(0.1)
        background.stop()

    gevent.spawn(stop_with_worker)


def post_request(_worker: Any, _request: Any, _environ: Any, _response: Any) -> None:
    # Or one fast client on a kept connection starves the rest.
    gevent.sleep(1e-6)


def on_exit(_arbiter: Any) -> None:
    remove_metrics_folder()


def remove_metrics_folder() -> None:
    folder = Path(os.environ[_METRICS])
    if folder.name.startswith(_METRICS_PREFIX):
        shutil.rmtree(folder, ignore_errors=True)
