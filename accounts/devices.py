"""The browsers in which a person is signed in."""

import ua_parser
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Device, User
from accounts.sessions import SessionStore
from lounge.lib.idempotency import browser_id

MOST_LISTED = 50


def current(request: HttpRequest) -> Device:
    """The device of a request on which somebody is signed in."""
    if request.session.session_key is None:
        request.session.save()
    details = {
        "user_id": int(request.session[SESSION_KEY]),
        "agent": Device.agent_of(request),
        "browser": browser_id(request.COOKIES),
    }
    return Device.objects.get_or_create(session_id=request.session.session_key, defaults=details)[0]


def listed(user: User) -> list[Device]:
    """The latest used first. A session may have expired, or date from before a new password."""
    unexpired = user.devices.filter(session__expire_date__gt=timezone.now())
    latest = unexpired.select_related("session").order_by("-session__expire_date")[:MOST_LISTED]
    store, wanted = SessionStore(), user.get_session_auth_hash()
    return [
        device
        for device in latest
        if store.decode(device.session.session_data).get(HASH_SESSION_KEY) == wanted
    ]


def name_of(agent: str) -> str:
    """What to call the browser that sent this User-Agent header."""
    browser, system = ua_parser.parse_user_agent(agent), ua_parser.parse_os(agent)
    if not browser:
        return _("An unknown browser")
    if not system:
        return browser.family
    return _("%(browser)s on %(system)s") % {"browser": browser.family, "system": system.family}


def sign_out(devices: QuerySet[Device]) -> None:
    Session.objects.filter(pk__in=devices.values("session")).delete()


def keep_signed_in(user: User) -> None:
    """A session holds a digest of the password, so a guest's first one would end them all."""
    store = SessionStore()
    for device in user.devices.select_related("session"):
        data = store.decode(device.session.session_data)
        signed = store.encode(data | {HASH_SESSION_KEY: user.get_session_auth_hash()})
        Session.objects.filter(pk=device.session_id).update(session_data=signed)
