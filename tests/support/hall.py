"""Being in the lounge."""

import uuid
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.models import Notice
from lounge.hall.models import Request
from lounge.hall.presence import LOUNGE
from lounge.realtime import presence
from tests.support.members import client_of
from tests.support.tables import make_user
from tests.support.visitors import Page, Tab


def put_in_the_lounge(*users):
    presence.store(uuid.uuid4(), {(LOUNGE, user.pk) for user in users})


def in_the_room(name=None, **fields):
    """Someone whom another process has in the room."""
    user = make_user(name, **fields)
    put_in_the_lounge(user)
    return user


def make_request(kind, sender, recipient, **fields):
    """One that was sent with no checks and no notice, and that outlasts any test."""
    later = timezone.now() + timedelta(days=1)
    fields |= {"sent_at": later, "seen_at": later, "expires_at": later, "details": {"rated": True}}
    return Request.objects.create(kind=kind, sender=sender, recipient=recipient, **fields)


def notice_for(user):
    """The notice on this person's pages, if there is one."""
    return Notice.objects.unread().filter(user=user).first()


def put_aside(user):
    """Press Later on it."""
    url = reverse("accounts:read_notice")
    client_of(user).post(url, {"notice": notice_for(user).pk})


class LoungeTab(Tab):
    """The lounge page with its socket open."""

    def __init__(self, visitor):
        self.frames = [visitor.get("/").text]
        Page.__init__(self, self.frames[0])
        self.socket = visitor.connect(self.all("[data-socket]")[0]["data-socket"])
        assert self.read(60)

    def shows(self, selector, text):
        return self.until(lambda tab: tab.text(selector) == text)
