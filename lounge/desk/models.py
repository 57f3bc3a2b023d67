from __future__ import annotations

from datetime import datetime, timedelta
from zlib import crc32

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import User


class DeletedAccount(models.Model):
    """What a deleted account's reports and log entries are filed under. `erasing` makes it."""

    deleted_on = models.DateField(default=timezone.localdate)
    was_guest = models.BooleanField()

    def __str__(self) -> str:
        return f"Deleted account {self.pk}"


Subject = User | DeletedAccount


class Report(models.Model):
    """One player's complaint about another. `reports` is the way to change it."""

    class Reason(models.TextChoices):
        NAME = "name", gettext_lazy("An offensive name")
        STALLING = "stalling", gettext_lazy("Stalling")
        CHEATING = "cheating", gettext_lazy("Cheating")
        PESTERING = "pestering", gettext_lazy("Pestering")
        NIGHT = "night", gettext_lazy("An offensive night name")
        CLUB = "club", gettext_lazy("An offensive club name")

    class Outcome(models.TextChoices):
        ACTED = "acted", "Acted on"
        NO_ACTION = "no-action", "No action needed"

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Takes the place of `player` once they have deleted their account.
    deleted = models.ForeignKey(DeletedAccount, models.PROTECT, null=True, related_name="reports")
    # A guest can change an offensive name before staff get to it.
    name_then = models.CharField(max_length=80)
    reason = models.CharField(max_length=10, choices=Reason)
    game = models.ForeignKey("tables.Game", models.PROTECT, null=True, related_name="+")
    # A report of a night is about its organiser.
    night = models.ForeignKey("nights.Night", models.SET_NULL, null=True, related_name="+")
    # A report of a club is about its owner.
    club = models.ForeignKey("clubs.Club", models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["player"], condition=models.Q(closed_at=None), name="open_reports")
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Note(models.Model):
    """What staff want each other to know about a player."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Note {self.pk}"


def in_an_hour() -> datetime:
    return timezone.now() + timedelta(hours=1)


class Announcement(models.Model):
    text = models.CharField(max_length=160, help_text="Keep it short: it shows on every page.")
    starts_at = models.DateTimeField("starts", default=timezone.now)
    ends_at = models.DateTimeField("ends", default=in_an_hour, db_index=True)

    def __str__(self) -> str:
        return self.text

    @property
    def key(self) -> str:
        """What the dismissal cookie stores. It changes with the text, so an edit is shown again."""
        return f"{self.pk}-{crc32(self.text.encode()):x}"

    @property
    def is_up(self) -> bool:
        return self.starts_at <= timezone.now() < self.ends_at

    def clean(self) -> None:
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": "It must end after it starts."})


class Operator(models.Model):
    """Who runs this lounge, for /about/ and /privacy/. A migration makes the only row."""

    name = models.CharField(max_length=100, blank=True, help_text="A person or an organisation.")
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=30, blank=True)
    about = models.TextField(
        max_length=2000, blank=True, help_text="Anything else, such as an address or prizes."
    )

    class Meta:
        verbose_name = verbose_name_plural = "contact details"

    def __str__(self) -> str:
        return self.name or "Who runs the lounge"


class DayCount(models.Model):
    """One day's totals, so that the front page never counts games. `days` keeps them."""

    day = models.DateField(primary_key=True)
    players = models.PositiveIntegerField(default=0)
    games_with_people = models.PositiveIntegerField(default=0)
    games_with_the_house = models.PositiveIntegerField(default=0)
    sign_ups = models.PositiveIntegerField(default=0)
    newcomers = models.PositiveIntegerField(default=0)
    # How many came back for the first time, of the newcomers of 1, 2 … 7 days before.
    first_returns = models.JSONField(default=list)
    # Games by the name of their preset.
    presets = models.JSONField(default=dict)
    counted_at = models.DateTimeField(null=True)
    # When to count it again. None once the day is over and its count is final.
    due_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Totals for {self.day}"


class Headcount(models.Model):
    """The people using one process. The row is ignored unless it was renewed recently."""

    process = models.UUIDField(primary_key=True)
    # A digest for each person, so that one who is on two processes counts once.
    people = models.JSONField(default=list)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{len(self.people)} people"
