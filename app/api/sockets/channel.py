"""Messages over one upgraded connection. One greenlet may receive while another sends."""

import socket
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from websockets.extensions import Extension
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from app.service.live.peer import Peer
from app.service.live.scheduler import current_job
from app.time_limit import OutOfTime, time_limit

#: From a client, once it is inflated.
LARGEST_MESSAGE = 16 << 10
#: What the kernel holds for a client that does not read. Beyond that, the sender waits.
BACKLOG_BYTES = 64 << 10
SEND_SECONDS = 5

_READ_BYTES = 4096
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class Closed(Exception):
    """The connection can no longer be used."""


class Received(NamedTuple):
    #: None for a frame that completes no message, such as the protocol's own ping.
    message: bytes | None
    #: When its last byte reached this machine.
    time: int


class Channel:
    def __init__(
        self, peer: Peer, connection: socket.socket, extensions: Sequence[Extension]
    ) -> None:
        self._peer, self._connection = peer, connection
        # gunicorn has read the handshake, so this object starts after it.
        self._protocol = ServerProtocol(state=OPEN, max_size=LARGEST_MESSAGE)
        self._protocol.extensions = list(extensions)
        self._received: deque[Received] = deque()
        self._fragments = bytearray()
        #: What the kernel had no room for.
        self._unsent = b""
        self._sending = threading.Lock()
        connection.settimeout(None)
        # Linux doubles the size that it is given.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BACKLOG_BYTES // 2)

    def receive(self, seconds: float) -> Received | None:
        """The next frame, or None if none is complete in time."""
        if self._received:
            return self._received.popleft()
        # The protocol answers pings and closes by itself, and refuses bad frames.
        self.flush()
        try:
            with time_limit(seconds):
                data = self._connection.recv(_READ_BYTES) if self._is_readable() else b""
            time = self._peer.last_heard()
        except OutOfTime:
            return None
        except OSError:
            raise Closed from None
        if not data:
            raise Closed
        self._protocol.receive_data(data)
        for frame in self._protocol.events_received():
            if isinstance(frame, Frame):
                self._received.append(Received(self._completed_by(frame), time))
        return self._received.popleft() if self._received else Received(None, time)

    def send(self, message: bytes) -> None:
        self.hold(message)
        self.flush()

    def hold(self, message: bytes) -> None:
        """It goes out with the next message, or before the next `receive`."""
        if self._protocol.state is not OPEN:
            raise Closed
        self._protocol.send_text(message)

    def offer(self, message: bytes) -> bool:
        """Sends without waiting. False if some of it is left for `flush`."""
        self.hold(message)
        if not self._unsent:
            self._send_what_fits()
        return not self._unsent

    def ping(self) -> None:
        if self._protocol.state is OPEN:
            self._protocol.send_ping(b"")
            self.flush()

    def close(self, code: int = CloseCode.NORMAL_CLOSURE, reason: str = "") -> None:
        """Says so to the client, unless one side has already."""
        if self._protocol.state is OPEN:
            self._protocol.send_close(code, reason)
        with suppress(Closed):
            self.flush()

    def shut(self) -> None:
        """Ends the connection, and so any wait on it."""
        # Beneath TLS, whose own shutdown would wait for the client.
        plain = socket.socket(fileno=self._connection.fileno())
        try:
            with suppress(OSError):
                plain.shutdown(socket.SHUT_RDWR)
        finally:
            plain.detach()

    def _is_readable(self) -> bool:
        return self._protocol.close_rcvd is None and self._protocol.parser_exc is None

    def _completed_by(self, frame: Frame) -> bytes | None:
        if frame.opcode not in _DATA:
            return None
        self._fragments += frame.data
        if not frame.fin:
            return None
        message, self._fragments = bytes(self._fragments), bytearray()
        return message

    def flush(self) -> None:
        if not (self._protocol.writes or self._unsent):
            return
        try:
            # Nearly always the kernel takes it all, and then no lock or timer is needed.
            if not self._unsent:
                self._send_what_fits()
            if self._unsent:
                self._send_backlog()
        except (OutOfTime, OSError):
            self.shut()
            raise Closed from None

    def _send_what_fits(self) -> None:
        data, connection = b"".join(self._protocol.data_to_send()), self._connection
        connection.setblocking(False)
        try:
            sent = connection.send(data)
        except BlockingIOError:
            sent = 0
        finally:
            connection.setblocking(True)
        self._unsent = data[sent:]

    def _send_backlog(self) -> None:
        with current_job().parked(), self._sending, time_limit(SEND_SECONDS):
            self._unsent += b"".join(self._protocol.data_to_send())
            self._connection.sendall(self._unsent)
            self._unsent = b""
