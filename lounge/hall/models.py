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
    address = models.CharField(max_length=255)
    # Accepting takes a seat at the table. With none, the address is the sender's apartment.
    table = models.ForeignKey(
        "tables.Table", models.CASCADE, null=True, blank=True, related_name="+"
    )
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.CharField(max_length=8, choices=Answer, blank=True)

    def __str__(self) -> str:
        return f"Invitation to {self.place}"

    @property
    def place(self) -> str:
        """Ends the sentence "Ada invites you to …". It is not stored, as it may hold a name."""
        if self.table:
            return self.table.name or f"a game of {self.table.preset}"
        return f"{self.sender.name}’s place"


class Block(models.Model):
    """`user` gets no invitation, challenge or knock from `blocked`, nor a match with them."""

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
    head_to_head = models.BooleanField(default=False, db_default=False)
    rated = models.BooleanField(default=True, db_default=True)
    # When they were last offered a match while playing the house.
    asked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"User {self.user_id} waiting"


class Challenge(models.Model):
    """A wish to play one person. Accepting makes one the other way, and the two are a match."""

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    rated = models.BooleanField(default=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When the sender's page last asked for news.
    seen_at = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False)
    table = models.ForeignKey(
        "tables.Table", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"User {self.sender_id} challenges user {self.recipient_id}"


class Follow(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    followed = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "followed"], name="followed_once")]

    def __str__(self) -> str:
        return f"User {self.user_id} follows user {self.followed_id}"


class Preferences(models.Model):
    """What a person last chose in the lounge. Someone with no row has these defaults."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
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
