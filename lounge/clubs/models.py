from __future__ import annotations

import secrets
from datetime import date, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from lounge.nights import points
from lounge.tables import codes
from lounge.tables.models import Table

MOST_PEOPLE = 500
MOST_CLUBS_EACH = 10
GAMES_FOR_THE_TITLE = 5
BETWEEN_CALLS = timedelta(hours=1)
LONGEST_NAME = 60
LONGEST_REASON = 120


def new_calendar_key() -> str:
    return secrets.token_hex(16)


def signed(sixths: int) -> str:
    """Points as "+3", "0" or "−1.5", with the reader's decimal sign."""
    sign = "+" if sixths > 0 else "−" if sixths else ""
    return sign + points.shown(abs(sixths))


class Club(models.Model):
    """People who share one link. `changes.changing` is the way to change it, and its rows."""

    code = models.CharField(
        max_length=codes.LENGTH, unique=True, default=codes.new_code, editable=False
    )
    # The link before the last change. It still leads the club's own people to the new one.
    old_code = models.CharField(max_length=codes.LENGTH, blank=True, db_index=True, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    zone = models.CharField(max_length=64, default=timezone.get_default_timezone_name)
    approves = models.BooleanField(default=False, help_text="Organisers let each person in.")

    preset = models.ForeignKey("tables.RulePreset", models.PROTECT, related_name="+")
    # Only what differs from the preset, as at a table.
    house_rules = models.JSONField(default=dict, blank=True)
    # As `Table.local_words`, for each of its tables.
    local_words = models.BooleanField(default=False)

    made_from = models.OneToOneField(
        "nights.Night", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)
    called_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.code])

    @property
    def topic(self) -> str:
        """Its topic on the bus, which is also its place in `Presence`."""
        return f"club.{self.pk}"

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @property
    def this_month(self) -> date:
        return self.month_of(timezone.now())

    @property
    def has_just_called(self) -> bool:
        return self.called_at is not None and timezone.now() < self.called_at + BETWEEN_CALLS

    def month_of(self, at: datetime) -> date:
        """A month is written as its first day."""
        return at.astimezone(self.tzinfo).date().replace(day=1)

    def address_of(self, month: date) -> str:
        return reverse("clubs:month", args=[self.code, month])

    def new_table(self) -> Table:
        """An unsaved table that has the club's name and rules."""
        return Table(
            kind=ClubTable.KIND,
            name=self.name,
            preset=self.preset,
            house_rules=self.house_rules,
            local_words=self.local_words,
            rules_locked=True,
        )


class MembershipQuerySet(models.QuerySet["Membership"]):
    def inside(self) -> Self:
        """A club's people. Those who are suspended are among them, but cannot act."""
        return self.filter(status=Membership.Status.IN, user__isnull=False)

    def active(self) -> Self:
        return self.inside().filter(user__is_active=True)

    def asking(self) -> Self:
        return self.filter(status=Membership.Status.ASKING, user__is_active=True)

    def organisers(self) -> Self:
        return self.inside().filter(role__gte=Membership.Role.ORGANISER)

    def current(self) -> Self:
        """Those that count towards a person's limit of clubs."""
        statuses = Membership.Status.IN, Membership.Status.ASKING
        return self.filter(status__in=statuses, club__closed_at=None)


class Membership(models.Model):
    """One person in one club. It stays after they have gone, so that past months stay true."""

    class Status(models.TextChoices):
        ASKING = "asking"
        IN = "in"
        OUT = "out"
        BARRED = "barred"

    class Role(models.IntegerChoices):
        PLAYER = 0
        ORGANISER = 1
        OWNER = 2

    club = models.ForeignKey(Club, models.CASCADE, related_name="people", db_index=False)
    # None once they have deleted their account.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.PLAYER)
    joined_at = models.DateTimeField(default=timezone.now)
    # A calendar sends no cookie, so this is its way in.
    calendar_key = models.CharField(
        max_length=32, unique=True, default=new_calendar_key, editable=False
    )

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="in_a_club_once"),
            models.UniqueConstraint(fields=["club"], condition=models.Q(role=2), name="one_owner"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name if self.user else _("A former player")

    @property
    def avatar(self) -> str:
        return self.user.avatar if self.user else ""

    @property
    def is_in(self) -> bool:
        return self.status == self.Status.IN and self.user_id is not None

    @property
    def is_active(self) -> bool:
        return self.is_in and self.user is not None and self.user.is_active

    @property
    def organises(self) -> bool:
        return self.role >= self.Role.ORGANISER

    @property
    def owns(self) -> bool:
        return self.role == self.Role.OWNER


class ClubTable(models.Model):
    """Says which club a table belongs to."""

    KIND = "club"

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Table {self.table_id} of club {self.club_id}"


class ClubNight(models.Model):
    """Says which club a night belongs to."""

    KIND = "club"

    night = models.OneToOneField("nights.Night", models.CASCADE, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    # The start of which the club has been reminded. A night that is moved is due another reminder.
    reminded_of = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Night {self.night_id} of club {self.club_id}"


class ClubGame(models.Model):
    """A game that counts towards a month, unless it is struck. Its key makes it count once."""

    game = models.OneToOneField("tables.Game", models.PROTECT, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="games", db_index=False)
    month = models.DateField()
    struck_for = models.CharField(max_length=LONGEST_REASON, blank=True)
    struck_by = models.ForeignKey(
        Membership, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        indexes = [
            models.Index(fields=["club", "month", "game"], name="a_clubs_games"),
            models.Index(
                fields=["club", "month", "game"],
                condition=models.Q(struck_by__isnull=False),
                name="struck_games",
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id} of club {self.club_id}"


class Total(models.Model):
    """One person's placings in one month, added up, so that no page has to count games."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="totals", db_index=False)
    person = models.ForeignKey(Membership, models.CASCADE, related_name="totals", db_index=False)
    month = models.DateField()
    sixths = models.IntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    # Their places in their last few games, one digit each, the newest last.
    form = models.CharField(max_length=5, blank=True)
    # Whether they had left or were suspended as the month ended. None until it has.
    was_out = models.BooleanField(null=True, blank=True)
    champion = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "month"], name="one_a_month")]
        indexes = [
            models.Index(fields=["club", "month"], name="a_clubs_months"),
            models.Index(fields=["month"], condition=models.Q(was_out=None), name="open_months"),
            models.Index(
                fields=["club", "month"], condition=models.Q(champion=True), name="a_clubs_titles"
            ),
        ]

    def __str__(self) -> str:
        return f"Person {self.person_id} in {self.month:%Y-%m}"

    @property
    def points(self) -> str:
        return points.written(self.sixths)

    @property
    def signed(self) -> str:
        return signed(self.sixths)

    @property
    def order(self) -> tuple[int, int, int]:
        """Sorts the best first."""
        return -self.sixths, -self.wins, self.games

    @property
    def is_out(self) -> bool:
        """Someone who is out keeps their points, but has no place."""
        return not self.person.is_active if self.was_out is None else self.was_out


class Placing(models.Model):
    """Where one person came among the club's people in one game, and what that scored."""

    game = models.ForeignKey(ClubGame, models.CASCADE, related_name="placings")
    total = models.ForeignKey(Total, models.CASCADE, related_name="placings", db_index=False)
    place = models.PositiveSmallIntegerField()
    sixths = models.SmallIntegerField()

    class Meta:
        ordering = ["place", "pk"]
        constraints = [models.UniqueConstraint(fields=["total", "game"], name="placed_once")]

    def __str__(self) -> str:
        return f"Place {self.place} in game {self.game_id}"

    @property
    def signed(self) -> str:
        return signed(self.sixths)
