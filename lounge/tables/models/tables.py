from __future__ import annotations

import json
import secrets
from contextlib import suppress
from typing import Any
from zlib import crc32

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lounge.lib import locks
from lounge.tables import codes, signals
from whot import Rules, RulesError

PUBLIC_TURN_SECONDS = 45


def new_secret() -> str:
    return secrets.token_hex(32)


def topic_of(code: str) -> str:
    """The bus topic that carries a table's messages."""
    return f"table.{code}"


class TableQuerySet(models.QuerySet["Table"]):
    def open(self) -> TableQuerySet:
        return self.filter(closed_at=None)

    def between_games(self) -> TableQuerySet:
        return self.filter(models.Q(game=None) | models.Q(game__ended_at__isnull=False))

    def touch(self, **changes: Any) -> None:
        """Make every process reload these tables in full, once the transaction commits."""
        if touched := dict(self.values_list("code", "kind")):
            version = models.F("version") + 1
            with transaction.atomic(savepoint=False):
                # An UPDATE alone would lock them in any order.
                locks.lock(Table.objects.filter(code__in=touched).only("pk"))
                self.update(version=version, touched=version, **changes)
            for kind in set(touched.values()):
                signals.tell_of_change(kind, [code for code in touched if touched[code] == kind])


class Table(models.Model):
    """A table, at which any number of games are played in turn. Change it through `seating`."""

    class Cleared(models.TextChoices):
        CLOSED = "closed", _("Staff closed it.")
        RESET = "reset", _("Staff reset this table.")
        IDLE = "idle", _("Nobody used it for a while.")
        RETIRED = "retired", _("It is no longer in use.")
        CALLED_OFF = "called-off", _("The other player stopped looking just as you were matched.")
        CANCELLED = "cancelled", _("The night was cancelled.")

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    name = models.CharField(max_length=60, blank=True)
    # The key of a class in `kinds.KINDS`.
    kind = models.CharField(max_length=20, default="opened")
    public = models.BooleanField(default=False, help_text="Listed in the lounge.")
    size = models.PositiveSmallIntegerField("seats", default=4)

    preset = models.ForeignKey("tables.RulePreset", models.PROTECT, related_name="tables")
    # Only what differs from the preset, so that an edit to the preset reaches the rest.
    house_rules = models.JSONField(default=dict, blank=True)
    rules_locked = models.BooleanField(default=False, help_text="Hosts cannot change the rules.")
    house_level = models.CharField(max_length=10, default="normal")
    rated = models.BooleanField(
        default=False, help_text="Games between members move their ratings."
    )
    # Whether it calls the circle, triangle and square a ball, an angle and a carpet.
    local_words = models.BooleanField(default=False)

    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Set for an apartment's table. Only the owner sets its rules, and hosts whenever seated.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    barred = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")

    # The game being played, or the last one while its result is still on show.
    game = models.OneToOneField(
        "tables.Game", models.PROTECT, null=True, blank=True, related_name="shown_at"
    )
    next_secret = models.CharField(max_length=64, default=new_secret, editable=False)
    # Why everyone was sent away. Its page says so until somebody sits down.
    why_cleared = models.CharField(max_length=120, choices=Cleared, blank=True)
    # A digest of the form that opened it, so that resubmitting that form redirects here.
    opened_with = models.CharField(max_length=32, blank=True, editable=False)

    version = models.PositiveIntegerField(default=0, editable=False)
    # The version of the last `touch`. A process with an older one reloads names and theme too.
    touched = models.PositiveIntegerField(default=0, editable=False)
    opened_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    host_active_at = models.DateTimeField(default=timezone.now)
    rules_changed_at = models.DateTimeField(null=True, blank=True)
    deal_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = TableQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["public", "active_at"],
                condition=models.Q(closed_at=None),
                name="open_tables",
            ),
            models.Index(fields=["kind", "owner"], name="tables_by_kind"),
        ]

    def __str__(self) -> str:
        return self.name or _("Table %(code)s") % {"code": codes.spaced(self.code)}

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.code])

    @property
    def topic(self) -> str:
        return topic_of(self.code)

    @property
    def may_be_rated(self) -> bool:
        return self.rated and self.rules == self.usual_rules

    @property
    def in_play(self) -> bool:
        return self.game is not None and self.game.ended_at is None

    @property
    def rules(self) -> Rules:
        """The rules of the next deal."""
        rules = self.preset.rules
        # An edit to the preset can leave house rules that no longer fit it; they are then ignored.
        with suppress(RulesError):
            rules = rules.but(**self.house_rules) if self.house_rules else rules
        return self._with_clock(rules)

    @property
    def usual_rules(self) -> Rules:
        """The rules without house rules, but with any turn clock that players did not choose."""
        if self.rules_locked and "turn_seconds" in self.house_rules:
            return self.preset.rules.but(turn_seconds=self.house_rules["turn_seconds"])
        return self._with_clock(self.preset.rules)

    @property
    def rules_name(self) -> str:
        return self.preset.name + (", house rules" if self.rules != self.usual_rules else "")

    @property
    def rules_digest(self) -> str:
        """A digest that forms send back, to say which rules, seats and level their page showed."""
        shown = [self.rules.to_dict(), self.size, self.house_level]
        return f"{crc32(json.dumps(shown, sort_keys=True).encode()):x}"

    def _with_clock(self, rules: Rules) -> Rules:
        if self.public and rules.turn_seconds is None:
            return rules.but(turn_seconds=PUBLIC_TURN_SECONDS)
        return rules

    def lets_set_rules(self, user_id: int | None) -> bool:
        setter = self.owner_id or self.host_id
        return setter is not None and user_id == setter and not self.rules_locked


class SeatQuerySet(models.QuerySet["Seat"]):
    def live(self) -> SeatQuerySet:
        """Seats whose person is playing or waiting to, and not just reading the last result."""
        playing = models.Q(table__game__isnull=False, table__game__ended_at=None)
        return self.filter(models.Q(ready=True) | playing)

    def in_rated_games(self) -> SeatQuerySet:
        """Those of members who are playing a rated game, and would lose rating by leaving."""
        return self.filter(
            table__game__rated=True,
            table__game__ended_at=None,
            table__game__players__user=models.F("user"),
            table__game__players__member=True,
        )


class Seat(models.Model):
    """A person's place at a table. It belongs to the user, not to a socket."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seat")
    ready = models.BooleanField(default=True, help_text="Wants to be in the next deal.")
    cut = models.CharField(max_length=64, blank=True)
    sat_at = models.DateTimeField(default=timezone.now)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_to_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.number + 1}"
