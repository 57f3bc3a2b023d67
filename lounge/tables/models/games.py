from __future__ import annotations

import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

import whot
from lounge.lib.querysets import compiled_once
from lounge.tables.models.presets import read_rules
from lounge.tables.values import entries
from lounge.tables.values.results import Result, by_seat
from whot import house, shuffle

ENDINGS = {
    "won": pgettext_lazy("how a game ended", "Won"),
    "abandoned": pgettext_lazy("how a game ended", "Abandoned"),
    "closed": pgettext_lazy("how a game ended", "Stopped"),
    "stalled": pgettext_lazy("how a game ended", "Stalled"),
}


def new_key() -> str:
    return secrets.token_urlsafe(12)


def newest_edition() -> int:
    return house.EDITION


class HousePlayer(models.Model):
    name = models.CharField(max_length=24, unique=True)
    avatar = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Game(models.Model):
    """What a game was dealt with and how it ended. Everything between is in its moves."""

    Ending = entries.Ending

    # Names the game in links. It is unguessable, so having it is the right to see the replay.
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="games")
    public = models.BooleanField(default=False)
    # Used only to link to the preset's rules page. The game was played under `settings`.
    preset = models.ForeignKey(
        "tables.RulePreset", models.SET_NULL, null=True, related_name="+", db_index=False
    )
    rules_name = models.CharField(max_length=60)
    settings = models.JSONField()
    house_level = models.CharField(max_length=10, default="normal")
    house_edition = models.PositiveSmallIntegerField(default=newest_edition)
    shuffle_version = models.PositiveSmallIntegerField(default=shuffle.VERSION)
    secret = models.CharField(max_length=64, editable=False)
    prepared = models.BooleanField(
        default=False, help_text="The same deal for everyone who plays it."
    )
    sealed_until = models.DateTimeField(
        null=True, blank=True, help_text="Its secret, replay and record open then."
    )
    cuts = models.JSONField(default=list)
    rated = models.BooleanField(default=False)
    # These three are as in games.state.GameState. `speeds` has one for each seat.
    speeds = models.JSONField(null=True, blank=True)
    waits_a_day = models.BooleanField(default=False)
    time_limit = models.PositiveIntegerField(null=True, blank=True)
    first_step = models.PositiveIntegerField()
    dealt_at = models.DateTimeField(default=timezone.now)

    # The sweep skips the game until then. It is set when a process unloads or claims the game, and
    # when `game_ended` has failed and must be retried.
    due_at = models.DateTimeField(null=True, blank=True)

    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=10, choices=ENDINGS, blank=True)
    last_step = models.PositiveIntegerField(null=True, blank=True)
    announced = models.BooleanField(default=False, help_text="Every listener has the outcome.")
    failed_announcements = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "first_step"], name="steps_never_repeat"),
            models.UniqueConstraint(
                fields=["secret"], condition=models.Q(prepared=False), name="a_secret_serves_once"
            ),
        ]
        indexes = [
            models.Index(
                fields=["ended_at"], condition=models.Q(announced=False), name="unsettled"
            ),
            models.Index(fields=["rules_name", "id"], name="games_by_rules"),
            models.Index(fields=["dealt_at"], name="games_by_date"),
            models.Index(fields=["table", "id"], name="games_by_table"),
            # Listed one by one, since SQLite would not use an index on `ending != "won"` for them.
            models.Index(
                fields=["ending", "id"],
                condition=models.Q(ending="abandoned")
                | models.Q(ending="closed")
                | models.Q(ending="stalled"),
                name="games_not_won",
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    @property
    def rules(self) -> whot.Rules:
        return read_rules(self.settings)

    @cached_property
    def dealt_in(self) -> list[Player]:
        """Its players by seat, with their users, as they were when first asked for."""
        players = _players_of(self.pk)
        for player in players:
            player.game = self
        return players

    @cached_property
    def results(self) -> dict[int, Result]:
        """Once it has ended, how it went for each person, by seat."""
        return by_seat(self.dealt_in)

    @property
    def sealed(self) -> bool:
        return self.sealed_until is not None and timezone.now() < self.sealed_until

    def deal(self, players: int) -> whot.Game:
        """The engine's game as first dealt, using the shuffle version that it was dealt with."""
        return whot.Game.deal(
            self.rules,
            players,
            secret=self.secret,
            cuts=self.cuts,
            shuffle_version=self.shuffle_version,
        )


class Player(models.Model):
    """Who was dealt into a seat and, once the game has ended, how they did."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="players")
    seat = models.PositiveSmallIntegerField()
    # With neither of these, it was a person who has since deleted their account.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="plays",
        db_index=False,
    )
    house = models.ForeignKey(HousePlayer, models.PROTECT, null=True, blank=True, related_name="+")

    member = models.BooleanField(default=False, help_text="When it was dealt.")

    # False for a person who had left, though the house went on to win with their cards.
    won = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Left in hand.")
    hints = models.PositiveIntegerField(default=0)
    turn_moves = models.PositiveIntegerField(default=0, help_text="Made for this seat by anyone.")
    own_moves = models.PositiveIntegerField(default=0, help_text="Turn moves made in person.")
    left = models.BooleanField(default=False, help_text="Handed the seat to the house.")
    stayed = models.BooleanField(default=False, help_text="Neither gone nor away at the end.")

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_to_a_hand")]
        # With `won` in it, a profile's totals are counted from the index alone.
        indexes = [models.Index(fields=["user", "game", "won"], name="a_users_games")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_person(self) -> bool:
        return self.house_id is None

    @property
    def name(self) -> str:
        who = self.house or self.user
        return who.name if who else _("A former player")

    @property
    def avatar(self) -> str:
        who = self.house or self.user
        return who.avatar if who else ""


def prefetch_players(lookup: str = "players") -> models.Prefetch[Any]:
    """Fills in `dealt_in`, and so `results`, for many games in one query."""
    players = Player.objects.select_related("user", "house")
    return models.Prefetch(lookup, players, to_attr="dealt_in")


class Move(models.Model):
    """An entry in a game's log. Rows are never updated, and the unique key decides any race."""

    By = entries.By

    game = models.ForeignKey(Game, models.PROTECT, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    # A move as `whot` writes it, or one of values.entries.TABLE_EVENTS.
    move = models.CharField(max_length=16)
    by = models.CharField(max_length=6, choices={one.value: one.capitalize() for one in By})

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_move_at_a_time")]
        # For the admin's filter. Staff entries are rare, so this index costs moves nothing.
        indexes = [models.Index(fields=["id"], condition=models.Q(by="staff"), name="staff_moves")]

    def __str__(self) -> str:
        return f"Move {self.seq} of game {self.game_id}"


class PackedLog(models.Model):
    """All of an old game's moves, in place of their rows. `games.log` reads either form."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="+")
    entries = models.BinaryField()

    def __str__(self) -> str:
        return f"The log of game {self.game_id}"


@compiled_once
def _players_of(game_id: int) -> models.QuerySet[Player]:
    return Player.objects.filter(game=game_id).select_related("user", "house")
