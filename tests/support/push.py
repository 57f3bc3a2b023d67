"""A stand-in push service on loopback. It checks the signature and decrypts."""

import json
import secrets
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

from lounge.alerts import push
from tests.support.members import client_of
from tests.support.services import make_certificate


def zone_where_it_is(hour):
    """The name of a zone in which it is now about this hour: never before it, nor an hour after."""
    ahead = (hour - timezone.now().hour + 12) % 24 - 12
    return f"Etc/GMT{-ahead:+d}"


class Push(NamedTuple):
    endpoint: str
    message: dict
    ttl: int
    topic: str


class PushService:
    def __init__(self, folder):
        self.pushes, self.asked, self.answers = [], [], []
        """`answers` are statuses to give, one each time, before taking messages again."""
        self.awake = threading.Event()
        self.awake.set()
        self._browsers = {}
        self.certificate, key = make_certificate(folder)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate, key)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._server.service = self
        self.host = f"127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.awake.set()
        self._server.shutdown()
        self._server.server_close()

    def subscribe(self, lounge_key):
        """What a browser would get. Only the lounge with this key may send to it."""
        path, auth = f"/push/{secrets.token_hex(8)}", secrets.token_bytes(16)
        key = ec.generate_private_key(ec.SECP256R1())
        self._browsers[path] = key, auth, lounge_key
        endpoint = f"https://{self.host}{path}"
        return {"endpoint": endpoint, "p256dh": encode(_point(key)), "auth": encode(auth)}

    def turn_on(self, user, client=None, **fields):
        """Sign this user in to a new device that has alerts, and give its client."""
        client = client or client_of(user)
        answer = client.post("/alerts/on/", self.subscribe(push.public_key()) | fields)
        assert answer.status_code == 204
        return client

    @property
    def bodies(self):
        return [one.message["body"] for one in self.pushes]

    def take(self, path, headers, body):
        self.asked.append(path)
        if not self.awake.is_set():
            self.awake.wait(60)
            return 503
        if self.answers:
            return self.answers.pop(0)
        key, auth, lounge_key = self._browsers[path]
        claims = _verified_claims(headers["Authorization"], lounge_key)
        assert claims["aud"] == f"https://{self.host}"
        assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60
        assert claims["sub"].startswith("https://")
        assert headers["Content-Encoding"] == "aes128gcm"
        message = json.loads(_decrypt(body, key, auth))
        endpoint = f"https://{self.host}{path}"
        self.pushes.append(Push(endpoint, message, int(headers["TTL"]), headers["Topic"]))
        return 201


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.server.service.take(self.path, self.headers, body))
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


def _verified_claims(authorization, lounge_key):
    parts = dict(
        one.strip().split("=", 1) for one in authorization.removeprefix("vapid").split(",")
    )
    assert parts["k"] == lounge_key
    signed, _, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    _public(decode(lounge_key)).verify(
        utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256())
    )
    return json.loads(decode(signed.split(".")[1]))


def _decrypt(body, key, auth):
    salt, sender, sealed = body[:16], body[21:86], body[86:]
    shared = key.exchange(ec.ECDH(), _public(sender))
    secret = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + _point(key) + sender).derive(shared)
    cipher = AESGCM(HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret))
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    return cipher.decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


def _point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
