"""Doing the outbox's job in a test that has no server."""

from django.utils import timezone

from lounge.lib.outbox import sending
from lounge.lib.outbox.models import Outgoing


def send_all():
    for kind in sending.KINDS.values():
        while sending.send_next(kind):
            pass


def come_due():
    Outgoing.objects.update(due_at=timezone.now())
