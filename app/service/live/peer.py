"""The client of a request: its address, and what the kernel knows of its connection."""

import socket
import struct
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from typing import NamedTuple

from app.service import clock
from caipan.pacing import under_gevent

#: Linux's `struct tcp_info`, up to `tcpi_last_data_recv`, which is in milliseconds.
_TCP_INFO = struct.Struct("52xI")
_READABLE = 1
_UNWATCHED = nullcontext()


class Peer(NamedTuple):
    #: The address, or the /64 of one in IPv6.
    network: str = ""
    connection: socket.socket | None = None

    def last_heard(self) -> int:
        """When the client's latest bytes reached this machine, however late they were read.

        Only Linux keeps that time, and only for TCP. Elsewhere it is now.
        """
        now, connection = clock.now(), self.connection
        if sys.platform != "linux" or connection is None:
            return now
        try:
            info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
        except OSError:
            return now
        return now - int(_TCP_INFO.unpack(info)[0])

    def watched(self, on_hangup: Callable[[], None]) -> AbstractContextManager[object]:
        """`on_hangup` is called from the event loop, so it must not wait."""
        connection = self.connection
        if connection is None or not under_gevent():
            return _UNWATCHED
        watcher = sys.modules["gevent"].get_hub().loop.io(connection.fileno(), _READABLE)

        def look() -> None:
            watcher.stop()
            if _is_closed(connection):
                on_hangup()

        watcher.start(look)
        return closing(watcher)


def _is_closed(connection: socket.socket) -> bool:
    """For a readable socket. Bytes on it are the client's next request, and are left there."""
    # A second object on the descriptor can peek beneath TLS, and without waiting.
    plain = socket.socket(fileno=connection.fileno())
    try:
        plain.setblocking(False)
        return not plain.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return False
    except OSError:
        return True
    finally:
        plain.detach()
