"""gunicorn's gevent worker, made fair to its other clients and quick to shut down."""

import ctypes
import platform
import socket
import time
from contextlib import suppress
from typing import Any

import gevent
from gunicorn.workers import ggevent

from app.api.allowance import SEND_SECONDS
from app.service.live.fair_queue import Priority
from app.service.live.scheduler import Job, current_job
from app.ticks import until_tick
from caipan.pacing import SLICE_SECONDS, give_way, poll_sockets

_PIECE_BYTES = 8192
_IDLE_AT_SHUTDOWN_SECONDS = 0.5
_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES = -3, 256 << 10


class GeventWorker(ggevent.GeventWorker):  # type: ignore[misc]
    def run(self) -> None:
        self._between_requests: set[socket.socket] = set()
        _return_large_blocks()
        gevent.spawn(self._close_idle_connections_at_shutdown)
        super().run()

    def handle(self, listener: Any, client: socket.socket, address: Any) -> None:
        self._between_requests.add(client)
        try:
            super().handle(listener, client, address)
        finally:
            self._between_requests.discard(client)

    def handle_request(self, name: Any, request: Any, client: socket.socket, address: Any) -> None:
        # A chunked body has no length.
        if getattr(request.body.reader, "length", _PIECE_BYTES) >= _PIECE_BYTES:
            request.unreader.sock = _PacedSocket(client)
        client.settimeout(SEND_SECONDS)
        self._between_requests.discard(client)
        try:
            super().handle_request(name, request, client, address)
        finally:
            self._between_requests.add(client)
        # Yield after each request, so that one fast keep-alive client cannot starve the others.
        poll_sockets()

    def _close_idle_connections_at_shutdown(self) -> None:
        """Otherwise gunicorn waits at shutdown for each idle keep-alive connection to time out."""
        while True:
            gevent.sleep(until_tick(_IDLE_AT_SHUTDOWN_SECONDS))
            if self.alive:
                continue
            idle = set(self._between_requests)
            gevent.sleep(_IDLE_AT_SHUTDOWN_SECONDS)
            for client in idle & self._between_requests:
                # Shutting down a copy gives the socket's reader an ordinary end, and no error.
                with suppress(OSError), client.dup() as copy:
                    copy.shutdown(socket.SHUT_RD)


def _return_large_blocks() -> None:
    """Once glibc has seen large blocks freed, it keeps later ones, unless its threshold is set."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)


class _PacedSocket:
    """A read that never has to wait never gives way, so a fast sender would hold the worker.

    Small pieces matter too: gunicorn copies the rest of a piece for each KiB that it discards.
    """

    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._since = time.perf_counter()

    def recv(self, size: int) -> bytes:
        if time.perf_counter() - self._since > SLICE_SECONDS:
            if current_job().account:
                give_way()
            else:
                # The request is answered, and gunicorn is discarding the rest of its body.
                with Job() as job:
                    job.queue_as("discarded bodies", Priority.ORDINARY)
            self._since = time.perf_counter()
        return self._client.recv(min(size, _PIECE_BYTES))
