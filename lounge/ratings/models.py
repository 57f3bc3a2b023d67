from django.conf import settings
from django.db import models

from lounge.ratings import strength


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}")


class Entry(models.Model):
    """One member's result in one rated game. `ledger` is the way to change it."""

    class Conduct(models.TextChoices):
        PLAYED = "played"
        CARRIED = "carried", "Mostly played by the house"
        LEFT = "left"

    # What happened.
    game = models.ForeignKey("tables.Game", models.PROTECT, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    # An erased account's entries stay, nameless, since their opponents' ratings rest on them.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        verbose_name="player",
    )
    # A random number that joins one person's entries, and says nothing of who they were.
    alias = models.BigIntegerField()
    at = models.DateTimeField()
    day = models.DateField()
    rank = models.PositiveSmallIntegerField("place among the members")
    conduct = models.CharField(max_length=7, choices=Conduct, default=Conduct.PLAYED)
    # The seats of new accounts, which this player's daily cap counts as one opponent.
    newcomers = models.JSONField(default=list)
    void_reason = models.CharField(
        "reason for voiding",
        max_length=120,
        blank=True,
        help_text="A reason takes the whole game out of the ratings, and its players may read it. "
        "Clear it to put the game back.",
    )

    # What follows from that, and from the entry before it of each member in the game.
    counts = models.BooleanField(default=False)
    change = models.IntegerField(default=0)
    mu = models.FloatField(default=strength.START.mu)
    sigma = models.FloatField(default=strength.START.sigma)
    games = models.PositiveIntegerField(default=0)
    # The aliases of their first few opponents.
    met = models.JSONField(default=list)
    # How often they have finished above each opponent on this day, by alias.
    beaten = models.JSONField(default=dict)

    class Meta:
        verbose_name = "rated result"
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="rated_once")]
        indexes = [
            models.Index(fields=["at", "game"], name="ledger_order"),
            models.Index(fields=["alias", "at", "game"], name="one_persons_entries"),
            models.Index(fields=["user", "at", "game"], name="a_users_entries"),
            models.Index(
                fields=["game", "seat"], condition=~models.Q(void_reason=""), name="voided_entries"
            ),
        ]

    def __str__(self) -> str:
        return f"Rated result in game {self.game_id}"

    @property
    def estimate(self) -> strength.Estimate:
        return strength.Estimate(self.mu, self.sigma)

    @property
    def signed_change(self) -> str:
        return signed(self.change)


class Rating(models.Model):
    """A member's rating after their latest entry, stored so that reading it needs no search."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="rating"
    )
    latest = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    points = models.IntegerField()
    # No longer provisional, and has met enough opponents to be listed.
    qualified = models.BooleanField()
    played_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(
                fields=["-points", "user", "played_at"],
                condition=models.Q(qualified=True),
                name="ratings_list",
            )
        ]

    def __str__(self) -> str:
        return f"Rated {self.points}"


class Recalculation(models.Model):
    """There is one while ratings are being worked out again. `recalculating` keeps it."""

    # The next game to do, in the ledger's order.
    at = models.DateTimeField()
    game_id = models.BigIntegerField()
    # When the earliest game that it covers ended.
    since = models.DateTimeField()
    # Which process did the last batch, and when.
    worker = models.CharField(max_length=16, blank=True)
    worked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Recalculation from game {self.game_id}"
