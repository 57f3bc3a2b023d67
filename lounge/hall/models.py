from __future__ import annotations

from django.conf import settings
from django.db import models
from django.utils import timezone


class Invitation(models.Model):
    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    place = models.CharField(max_length=120)
    address = models.CharField(max_length=255)
    # If the place is a table, accepting takes a seat there.
    table = models.ForeignKey(
        "tables.Table", models.CASCADE, null=True, blank=True, related_name="+"
    )
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.CharField(max_length=8, choices=Answer, blank=True)

    def __str__(self) -> str:
        return f"Invitation to {self.place}"


class Block(models.Model):
    """`user` sees no invitation from `blocked`, and quick match keeps the two apart."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="blocked_once")]

    def __str__(self) -> str:
        return f"User {self.user_id} blocks user {self.blocked_id}"


class Seeker(models.Model):
    """Someone waiting for a quick match."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # A digest of their address.
    network = models.CharField(max_length=32, blank=True, db_default="")
    since = models.DateTimeField()
    # The first and last times that their page asked for news, with no long silence between.
    steady_since = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"User {self.user_id} waiting"
