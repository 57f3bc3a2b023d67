from __future__ import annotations

from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import User
from lounge.lib.querysets import Ago


class Outcome(models.TextChoices):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


class RequestQuerySet(models.QuerySet["Request"]):
    def open(self) -> Self:
        """Those that have not ended, between people who are not suspended."""
        running = self.filter(outcome="", expires_at__gt=Ago(), recipient__is_active=True)
        return running.exclude(sender__is_active=False)

    def unanswered(self) -> Self:
        return self.open().filter(declined_at=None)

    def between(self, sender: User | int | None, recipient: User | int) -> Self:
        return self.filter(sender=sender, recipient=recipient)

    def same_as(self, request: Request) -> Self:
        alike = self.filter(kind=request.kind, about=request.about)
        return alike.between(request.sender_id, request.recipient_id)


class Request(models.Model):
    """Something that a person has been asked. It is changed through `asking`."""

    kind = models.CharField(max_length=40)
    # None when the lounge itself asks.
    sender = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="+")
    # Tells apart requests of one kind between the same people: an address, or a night's code.
    about = models.CharField(max_length=255, blank=True)
    # The table that it leads to, if any.
    table = models.ForeignKey(
        "tables.Table", models.CASCADE, null=True, blank=True, related_name="+"
    )
    details = models.JSONField(default=dict)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When the sender's waiting page last polled, for a kind that has one.
    seen_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    # Declining is not stored as the outcome. The request stays open until it runs out, so that it
    # cannot be sent again at once, and so that its recipient can change their mind.
    declined_at = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    objects = RequestQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["outcome", "expires_at"], name="open_requests")]

    def __str__(self) -> str:
        return f"{self.kind} to user {self.recipient_id}"

    @property
    def asker(self) -> User:
        """The sender, for a kind that always has one."""
        if self.sender is None:
            raise ValueError(f"A {self.kind} has no sender")
        return self.sender


class Block(models.Model):
    """`user` is shown no request from `blocked`, and is never matched with them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="blocked_once")]

    def __str__(self) -> str:
        return f"User {self.user_id} blocks user {self.blocked_id}"


class Seeker(models.Model):
    """Someone waiting for a quick match."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    # A digest of their address.
    network = models.CharField(max_length=32, blank=True)
    since = models.DateTimeField()
    # The first and last times that their waiting page polled, with no long gap between.
    steady_since = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    head_to_head = models.BooleanField(default=False)
    rated = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"User {self.user_id} waiting"


class Follow(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "followed"], name="followed_once")]

    def __str__(self) -> str:
        return f"User {self.user_id} follows user {self.followed_id}"


class Preferences(models.Model):
    """What a person last chose in the lounge. Someone with no row has these defaults."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    preset = models.ForeignKey(
        "tables.RulePreset", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    seats = models.PositiveSmallIntegerField(null=True, blank=True)
    level = models.CharField(max_length=10, blank=True)
    head_to_head = models.BooleanField(default=False)
    unrated = models.BooleanField(default=False)
    takes_challenges = models.BooleanField(default=True)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of user {self.user_id}"
