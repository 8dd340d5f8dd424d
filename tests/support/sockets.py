"""A WebSocket client for the real server, and a webhook receiver on loopback."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from standardwebhooks import Webhook
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

WEBHOOK_SECRET = "whsec_" + "c2VjcmV0" * 4


class Socket:
    """It says hello at once, unless there is no token."""

    def __init__(self, server, token=None, sock=None, **hello):
        url = f"ws://127.0.0.1:{server.port}/v1/socket"
        self.connection = connect(url, sock=sock, proxy=None, max_size=None, max_queue=None)
        self.connection.__enter__()
        #: All that has been received.
        self.messages = []
        if token:
            self.send(type="hello", token=token, **hello)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self, *types, seconds=10):
        """The next message, or the next of one of these types."""
        while True:
            self.messages.append(json.loads(self.connection.recv(seconds)))
            if not types or self.messages[-1]["type"] in types:
                return self.messages[-1]

    def view_when(self, condition):
        while not condition(view := self.receive("update")["view"]):
            pass
        return view

    def act(self, id, turn, action, **more):
        self.send(type="action", id=id, turn=turn, action=action, **more)
        return self.receive("answer", "problem")

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.receive("nothing")
        return closed.value.rcvd and closed.value.rcvd.code

    def updates(self):
        return [message for message in self.messages if message["type"] == "update"]

    def events(self):
        return [event for update in self.updates() for event in update["events"]]


class Receiver:
    """`answer()` gives each status. None breaks the connection. A bad signature is never taken."""

    def __init__(self, answer=lambda: 204, certificate=None):
        self.answer = answer
        #: The id of every attempt, and the id and body of each that was given a 2xx.
        self.attempts, self.taken = [], []
        self.connections = 0
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def setup(self):
                receiver.connections += 1
                super().setup()

            def do_POST(self):
                data = self.rfile.read(int(self.headers["Content-Length"]))
                body = Webhook(WEBHOOK_SECRET).verify(data, dict(self.headers))
                receiver.attempts.append(self.headers["webhook-id"])
                status = receiver.answer()
                if status is None:
                    self.close_connection = True
                    return
                if status < 300:
                    receiver.taken.append((self.headers["webhook-id"], body))
                self.send_response(status)
                self.send_header("Location", f"{receiver.url}/elsewhere")
                self.send_header("Content-Length", "0")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        # A worker that is killed leaves a broken connection, which is no fault here.
        self._server.handle_error = lambda *_: None
        scheme = "https" if certificate else "http"
        if certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{scheme}://127.0.0.1:{self._server.server_port}/hook"
        self.settings = {"webhook_url": self.url, "webhook_secret": WEBHOOK_SECRET}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def bodies(self):
        """In the order of first delivery, each once."""
        return list(dict(self.taken).values())
