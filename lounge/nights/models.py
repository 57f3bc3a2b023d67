from __future__ import annotations

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from lounge.tables import codes
from lounge.tables.models.presets import read_rules
from whot import Rules

MOST_ROUNDS, USUAL_ROUNDS = 10, 5
MOST_PLAYERS = 500
FINALISTS = 4
FORMER_PLAYER = gettext_lazy("A former player")


class NightQuerySet(models.QuerySet["Night"]):
    def unfinished(self) -> NightQuerySet:
        return self.filter(ended_at=None)

    def with_players(self) -> NightQuerySet:
        stays = models.Q(entrants__user__is_active=True) | models.Q(ended_at__isnull=False)
        counted = models.Q(entrants__status=Entrant.Status.IN) & stays
        return self.annotate(players=models.Count("entrants", filter=counted))


class Night(models.Model):
    """An evening of rounds and a final. `changes.changing` is the way to change it."""

    class Phase(models.TextChoices):
        WAITING = "waiting", "Not started"
        PLAYING = "playing"
        BREAK = "break", "Between rounds"
        OVER = "over", pgettext_lazy("a night", "Over")
        CANCELLED = "cancelled", pgettext_lazy("a night", "Cancelled")

    class Repeat(models.TextChoices):
        ONCE = "", "Once"
        DAILY = "daily"
        WEEKLY = "weekly"

    code = models.CharField(
        max_length=codes.LENGTH, unique=True, default=codes.new_code, editable=False
    )
    name = models.CharField(max_length=60)
    # The key of a class in `kinds.KINDS`.
    kind = models.CharField(max_length=20, blank=True, editable=False)
    # None for a night that staff or a club made, or whose organiser has deleted their account.
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    starts_at = models.DateTimeField(
        "start", null=True, blank=True, help_text="With none, it starts when somebody says."
    )
    # The time zone that it was made in, where its hour stays the same from week to week.
    zone = models.CharField(max_length=64, default=timezone.get_default_timezone_name)
    # Its usual local time in a series, which does not change when this one night is moved.
    slot_day = models.DateField(null=True, blank=True)
    slot_time = models.TimeField(null=True, blank=True)
    rounds = models.PositiveSmallIntegerField(
        default=USUAL_ROUNDS, validators=[MinValueValidator(1), MaxValueValidator(MOST_ROUNDS)]
    )
    listed = models.BooleanField(default=False, help_text="Shown in the lounge.")
    rated = models.BooleanField(default=False, help_text="Its rounds move members’ ratings.")
    time_limit = models.DurationField(default=timedelta(minutes=10))

    preset = models.ForeignKey("tables.RulePreset", models.PROTECT, related_name="+")
    # Its own copy, so that an edit to the preset changes nothing halfway through.
    settings = models.JSONField()
    rules_name = models.CharField(max_length=60)
    # As `Table.local_words`, for each of its tables.
    local_words = models.BooleanField(default=False)

    repeat = models.CharField(max_length=6, choices=Repeat, blank=True)
    follows = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="following"
    )

    phase = models.CharField(max_length=10, choices=Phase, default=Phase.WAITING)
    # The last round dealt. The final is the one after `last_round`.
    round = models.PositiveSmallIntegerField(default=0)
    # Set when the organiser cuts the night short.
    cut_to = models.PositiveSmallIntegerField(null=True, blank=True)
    has_final = models.BooleanField(default=True)
    paused = models.BooleanField(default=False)
    # When the next round is to be seated. None during a round, or with no start time.
    due_at = models.DateTimeField(null=True, blank=True)

    # Its calendar entry's number. A calendar replaces an entry only with one that is higher.
    revision = models.PositiveIntegerField(default=0, editable=False)

    made_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = NightQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(ended_at=None), name="unfinished_nights"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("nights:night", args=[self.code])

    @property
    def topic(self) -> str:
        """Its topic on the bus, which is also its place in `Presence`."""
        return f"night.{self.code}"

    @property
    def rules(self) -> Rules:
        return read_rules(self.settings)

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @property
    def slot(self) -> datetime:
        """The time, in its own zone, from which the next night is counted."""
        if self.slot_day and self.slot_time is not None:
            return datetime.combine(self.slot_day, self.slot_time, self.tzinfo)
        at = self.local(self.starts_at or self.started_at or self.made_at)
        return at.replace(second=0, microsecond=0)

    def local(self, at: datetime) -> datetime:
        return at.astimezone(self.tzinfo)

    @property
    def last_round(self) -> int:
        return self.cut_to or self.rounds

    @property
    def in_final(self) -> bool:
        return self.round > self.last_round

    @property
    def final_is_next(self) -> bool:
        return self.round == self.last_round and self.has_final

    @property
    def has_more_to_deal(self) -> bool:
        return self.ended_at is None and (self.round < self.last_round or self.final_is_next)

    @property
    def is_running(self) -> bool:
        return self.phase in (self.Phase.PLAYING, self.Phase.BREAK)

    @property
    def takes_players(self) -> bool:
        """Until the last round is dealt."""
        return self.ended_at is None and self.round < self.last_round


class Entrant(models.Model):
    """Somebody who has joined a night."""

    class Status(models.TextChoices):
        IN = "in"
        WITHDRAWN = "withdrawn"
        REMOVED = "removed"

    night = models.ForeignKey(Night, models.CASCADE, related_name="entrants", db_index=False)
    # None once they have deleted their account. Other people's places do not move.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)
    # Whether they had left when they were last removed, so that undoing it restores that.
    had_left = models.BooleanField(default=False)
    # Whether they have been told that the night starts soon.
    reminded = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    # A top place that is settled: by the final or, for the winner, by the night ending without one.
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "user"], name="in_a_night_once")]

    def __str__(self) -> str:
        return self.user.name if self.user else str(FORMER_PLAYER)


class RoundGame(models.Model):
    """The game at one table of one round. The unique key stops a round being seated twice."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="round_games", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField("tables.Game", models.PROTECT, related_name="+")
    scored = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "round", "number"], name="seated_once")
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"


class Score(models.Model):
    """An entrant's seat in one RoundGame and, once it is scored, their place and points.

    The standings are sums of these, so that nothing is ever added twice.
    """

    round_game = models.ForeignKey(RoundGame, models.CASCADE, related_name="scores", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="scores")
    seat = models.PositiveSmallIntegerField()
    # None until the game has ended, and for good if it ended with no places.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    sixths = models.PositiveSmallIntegerField(default=0)
    won = models.BooleanField(default=False)
    left_in_hand = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round_game", "seat"], name="scored_once")]

    def __str__(self) -> str:
        return f"Seat {self.seat + 1} of round game {self.round_game_id}"
