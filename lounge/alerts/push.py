"""Web Push: the lounge's key, the services that it may send to, and sending one message."""

import json
import re
import socket
from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    PublicFormat,
    load_pem_private_key,
)
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest
from django.http.request import validate_host
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from lounge.alerts.models import SigningKey, Subscription
from lounge.lib.limits import RateLimit
from lounge.lib.outbox.sending import NotSentError, UndeliverableError
from lounge.lib.queues import before_long_wait

TIMEOUT_SECONDS = 5
CHECK_EVERY_SECONDS = 10 * 60
# A service that hangs is left alone for a while, or it would take every thread from the others.
NO_ANSWER = RateLimit("push-no-answer", 3, 30)

# Strict, so that no two parsers can read different hosts from it.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+(?::[0-9]+)?)/[!-~]*")

_session = requests.Session()
_session.max_redirects = 0


def is_available(request: HttpRequest) -> bool:
    """Whether the lounge has HTTPS, which browsers require, and can reach a push service."""
    if not (request.is_secure() and settings.WHOT_PUSH_SERVICES):
        return False
    # One request finds out, and the others go on without waiting for it.
    if cache.add("push-reachable", False, CHECK_EVERY_SECONDS):
        cache.set("push-reachable", _can_connect(), CHECK_EVERY_SECONDS)
    return bool(cache.get("push-reachable"))


def service_of(endpoint: str) -> str | None:
    """Its host, if that is a push service's. A visitor could give any address."""
    found = _ENDPOINT.fullmatch(endpoint)
    return found[1] if found and validate_host(found[1], settings.WHOT_PUSH_SERVICES) else None


def public_key() -> str:
    point = _key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def send(subscription: Subscription, message: dict[str, str], lasts: timedelta) -> None:
    """It replaces an earlier message with the same `tag`, at the service and on the phone."""
    # It brings in aiohttp, which would add a third of a second to every start-up.
    from pywebpush import WebPushException, webpush

    if (service := service_of(subscription.endpoint)) is None:
        raise UndeliverableError("its service is not in WHOT_PUSH_SERVICES")
    if NO_ANSWER.reached(service):
        raise NotSentError(f"{service} is not answering")
    key, topic = _key(), sha256((subscription.auth + message["tag"]).encode()).hexdigest()[:32]
    # The service may be slow, and pages need the database's connections.
    connection.close()
    try:
        webpush(
            {
                "endpoint": subscription.endpoint,
                "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth},
            },
            json.dumps(message),
            vapid_private_key=key,
            vapid_claims={"sub": f"https://{subscription.site}"},
            ttl=int(lasts.total_seconds()),
            headers={"Topic": topic, "Urgency": "high"},
            timeout=TIMEOUT_SECONDS,
            requests_session=_session,
        )
    except WebPushException as error:
        _handle_refusal(subscription, service, error.response.status_code)
    except requests.TooManyRedirects:
        raise UndeliverableError(f"{service} answered with a redirect") from None
    except requests.RequestException as error:
        NO_ANSWER.count(service)
        # The error's own words quote the endpoint, which is a secret.
        raise NotSentError(f"{service}: {type(error).__name__}") from None


def _handle_refusal(subscription: Subscription, service: str, status: int) -> None:
    if status in (404, 410):
        Subscription.objects.filter(endpoint=subscription.endpoint).delete()
    else:
        error = NotSentError if status in (408, 429) or status >= 500 else UndeliverableError
        raise error(f"{service} answered {status}") from None


def _key() -> Vapid:
    stored, _ = SigningKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})
    private = load_pem_private_key(stored.pem.encode(), None)
    # Its own check of the sender's address refuses some real host names.
    return Vapid(private, conf={"no-strict": True})


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())


def _can_connect() -> bool:
    before_long_wait()
    first = urlsplit(f"//{settings.WHOT_PUSH_SERVICES[0].lstrip('.')}")
    try:
        socket.create_connection((first.hostname, first.port or 443), timeout=2).close()
    except (OSError, ValueError):
        return False
    return True
