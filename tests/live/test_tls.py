"""Sockets and webhooks through the real server, with TLS on loopback and without."""

import http.client
import ipaddress
import json
import random
import socket
import ssl
import sys
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.sync.client import connect

from tests.support.matches import resign
from tests.support.server import Server
from tests.support.sockets import Receiver
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """One file with a key, and a certificate for 127.0.0.1 that it signed itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=loopback")
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1)
    draft = draft.not_valid_before(now - timedelta(1)).not_valid_after(now + timedelta(1))
    signed = draft.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    path = tmp_path_factory.mktemp("tls") / "loopback.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(secret + signed.public_bytes(pem))
    return path


class TlsServer(Server):
    def __init__(self, folder, certificate):
        self.context = ssl.create_default_context(cafile=certificate)
        program = [sys.executable, "-m", "gunicorn", "wsgi:app", f"--certfile={certificate}"]
        super().__init__(folder, workers=1, program=program)

    def connect(self, timeout=40):
        address = "127.0.0.1", self.port
        return http.client.HTTPSConnection(*address, timeout=timeout, context=self.context)


@pytest.mark.parametrize("scheme", ["ws", "wss"])
def test_a_client_that_falls_behind_and_catches_up_misses_nothing(tmp_path, certificate, scheme):
    is_secure, chance = scheme == "wss", random.Random(0)
    with TlsServer(tmp_path, certificate) if is_secure else Server(tmp_path, workers=1) as server:
        game, narrow = server.new_game("mahjong", rules="mcr", seed="deaf"), socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        url, context = f"{scheme}://127.0.0.1/v1/socket", server.context if is_secure else None
        with connect(url, sock=narrow, ssl=context, compression=None, max_queue=1) as client:
            client.send(json.dumps({"type": "hello", "token": game.tokens[0], "game": game.id}))
            end = game.play_out(lambda view: chance.choice(view["legal_actions"]))
            # Its answer has to wait behind the update that is half sent.
            client.send('{"type": "ping"}')
            updates, pongs = [], 0
            while not (pongs and updates[-1]["view"]["seq"] == end["seq"]):
                message = json.loads(client.recv(10))
                pongs += message["type"] == "pong"
                updates += [message] * (message["type"] == "update")
    seqs = [event["seq"] for update in updates for event in update["events"]]
    assert seqs == list(range(1, end["seq"] + 1))
    assert len(updates[-1]["events"]) > 20, "it never fell behind"


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_webhook_goes_only_to_a_trusted_receiver(tmp_path, certificate, monkeypatch, is_trusted):
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with (
        Receiver(certificate=certificate) as receiver,
        Server(tmp_path, workers=1, **receiver.settings) as server,
    ):
        resign(server.new_game("wuzifei"))
        eventually(lambda: receiver.taken or "certificate is not trusted" in server.log())
    assert [body["type"] for body in receiver.bodies()] == ["game.ended"] * is_trusted
