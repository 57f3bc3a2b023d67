from __future__ import annotations

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import models
from django.utils import timezone

from lounge.lib.querysets import Ago

LAPSES_AFTER = timedelta(seconds=20)
# Longer than a page with no JavaScript takes to load itself again.
PAGE_LOAD_LASTS = timedelta(seconds=45)
CHECK_IN_LASTS = timedelta(minutes=1)
# `process` for a row that was made by a request, and not by a socket.
PAGE_LOAD = UUID(int=0)
CHECK_IN = UUID(int=1)


class PresenceQuerySet(models.QuerySet["Presence"]):
    def at(self, *topics: str) -> PresenceQuerySet:
        """Who is there now. A person may have a row from each of several processes."""
        return self.anywhere().filter(topic__in=topics)

    def anywhere(self) -> PresenceQuerySet:
        loaded = models.Q(process=PAGE_LOAD, seen_at__gt=Ago(PAGE_LOAD_LASTS))
        checked_in = models.Q(process=CHECK_IN, seen_at__gt=Ago(CHECK_IN_LASTS))
        fresh = loaded | checked_in | models.Q(seen_at__gt=Ago(LAPSES_AFTER))
        return self.filter(fresh, user__is_active=True)


class Presence(models.Model):
    """Says that someone is at the live page with this topic. It lapses unless it is renewed."""

    topic = models.CharField(max_length=40)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="presences")
    process = models.UUIDField()
    since = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    objects = PresenceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["topic", "process", "user"], name="present_once")
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} in {self.topic}"
