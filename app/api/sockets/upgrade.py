"""The route that turns a request into a WebSocket."""

from http import HTTPStatus
from wsgiref.types import WSGIEnvironment

from flask import Blueprint, Response, request
from websockets.datastructures import Headers
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request
from websockets.server import ServerProtocol

from app.api.allowance import allowance_of
from app.api.environ import REQUEST_ID, ROUTE
from app.api.sockets.channel import Channel
from app.api.sockets.replies import PATH, Shared
from app.api.sockets.session import Session
from app.service.errors import Denied
from caipan.pacing import under_gevent
from caipan.rules.text import Text

#: The window holds the last update, of which the next is mostly a copy. A larger one costs memory.
_DEFLATE = ServerPerMessageDeflateFactory(
    client_no_context_takeover=True,
    server_max_window_bits=13,
    compress_settings={"memLevel": 4},
)
_ASKED = (
    "Connection",
    "Upgrade",
    *(f"Sec-WebSocket-{x}" for x in ("Key", "Version", "Extensions")),
)
_ANSWERED = ("Connection", "Upgrade", "Sec-WebSocket-Accept", "Sec-WebSocket-Extensions")
_KEPT = ("REMOTE_ADDR", "HTTP_ACCEPT_LANGUAGE", REQUEST_ID)
_NO_HANDSHAKE = Text(
    "This route takes a WebSocket handshake (RFC 6455). A proxy must pass on the Upgrade and "
    "Connection headers.",
    "这个路径只接受 WebSocket 握手（RFC 6455）。代理必须转发 Upgrade 和 Connection 请求头。",
)
_NO_SOCKETS = Text(
    "This server cannot hold sockets. Start it with `caipan serve`, or use long polling.",
    "当前服务器不支持 WebSocket。请用 `caipan serve` 启动，或改用长轮询。",
)


def socket_blueprint(shared: Shared) -> Blueprint:
    blueprint = Blueprint("socket", __name__)

    # Flask routes a request that asks for an upgrade apart from one that does not.
    @blueprint.get(PATH)
    @blueprint.get(PATH, websocket=True)
    def open_socket() -> Response:
        environ = request.environ
        environ[ROUTE], allowance = PATH, allowance_of(environ)
        shared.gate.admit_anyone(environ, allowance.queue)
        handshake = ServerProtocol(extensions=[_DEFLATE])
        accepted = handshake.accept(Request(PATH, _headers_of(environ)))
        if accepted.status_code != HTTPStatus.SWITCHING_PROTOCOLS or request.method != "GET":
            raise Denied(HTTPStatus.BAD_REQUEST, "websocket_required", _NO_HANDSHAKE)
        peer = allowance.job.peer
        if peer.connection is None or not under_gevent():
            raise Denied(HTTPStatus.BAD_REQUEST, "websocket_required", _NO_SOCKETS)
        headers = [(name, accepted.headers[name]) for name in _ANSWERED if name in accepted.headers]
        response = Response(status=HTTPStatus.SWITCHING_PROTOCOLS, headers=headers)
        del response.headers["Content-Type"]
        kept = {name: environ[name] for name in _KEPT if name in environ}
        channel = Channel(peer, peer.connection, handshake.extensions)
        # By then the headers are sent and logged, and the request's job and context are gone.
        response.call_on_close(Session(shared, channel, kept, allowance).run)
        return response

    return blueprint


def _headers_of(environ: WSGIEnvironment) -> Headers:
    given = ((name, environ.get(f"HTTP_{name.upper().replace('-', '_')}")) for name in _ASKED)
    return Headers((name, value) for name, value in given if value and value.isascii())
