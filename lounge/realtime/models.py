from __future__ import annotations

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import models
from django.utils import timezone

LAPSES_AFTER = timedelta(seconds=20)
# Longer than a page with no JavaScript takes to load itself again.
PAGE_LOAD_LASTS = timedelta(seconds=45)
PAGE_LOAD = UUID(int=0)


class PresenceQuerySet(models.QuerySet["Presence"]):
    def at(self, place: str) -> PresenceQuerySet:
        """Who is there now. A person may have a row from each of several processes."""
        now = timezone.now()
        loaded = models.Q(process=PAGE_LOAD, seen_at__gt=now - PAGE_LOAD_LASTS)
        fresh = loaded | models.Q(seen_at__gt=now - LAPSES_AFTER)
        return self.filter(fresh, place=place, user__is_active=True)


class Presence(models.Model):
    """A process's word that someone is in a place. It lapses unless it is renewed."""

    place = models.CharField(max_length=40, db_default="lounge")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="presences")
    # PAGE_LOAD for someone who is known to be there only because they asked for the page.
    process = models.UUIDField()
    since = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    objects = PresenceQuerySet.as_manager()

    class Meta:
        db_table = "hall_presence"
        constraints = [
            models.UniqueConstraint(fields=["place", "process", "user"], name="in_a_place_once")
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} in {self.place}"
