from django.conf import settings
from django.db import models
from django.utils.translation import gettext as _


class Win(models.Model):
    """A game that a person won, and whether the board counts it. `wins` is the way to change it."""

    class Verdict(models.TextChoices):
        FAIR = "fair"
        HOUSE_ONLY = "house-only", "Against the house alone"
        NO_CONTEST = "no-contest", "Nobody else really played"
        CARRIED = "carried", "Mostly played by the house"
        CAPPED = "capped", "Over the day's cap"

    game = models.ForeignKey("tables.Game", models.PROTECT, related_name="wins", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="wins",
        db_index=False,
        verbose_name="winner",
    )
    at = models.DateTimeField()
    day = models.DateField()
    # `[seat, who]` for each opponent who really played. `who` is `judging.cap_key`.
    opponents = models.JSONField(default=list)
    verdict = models.CharField(max_length=10, choices=Verdict)
    void_reason = models.CharField(
        "reason for voiding",
        max_length=120,
        blank=True,
        help_text="A reason takes the win off the boards, and the winner may read it. "
        "Clear it to put the win back.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="won_once")]
        indexes = [
            models.Index(fields=["user", "day"], name="wins_of_a_day"),
            models.Index(fields=["day"], name="wins_by_date"),
            models.Index(
                fields=["game", "seat"], condition=~models.Q(void_reason=""), name="voided_wins"
            ),
        ]

    def __str__(self) -> str:
        return f"Win in game {self.game_id}"

    @property
    def counts(self) -> bool:
        return self.verdict == self.Verdict.FAIR and not self.void_reason

    @property
    def explanation(self) -> str:
        """For a win that staff have not voided."""
        match self.verdict:
            case self.Verdict.FAIR:
                return _("This win counts on the champions board.")
            case self.Verdict.NO_CONTEST:
                return _(
                    "This win does not count on the champions board: "
                    "nobody else made three moves or stayed to the end."
                )
            case self.Verdict.CARRIED:
                return _(
                    "This win does not count on the champions board: "
                    "the house played most of the winning hand."
                )
            case self.Verdict.HOUSE_ONLY:
                return _(
                    "This win does not count on the champions board: only wins against people do."
                )
        return _(
            "This win does not count on the champions board: "
            "the most against one opponent is %(most)s a day, "
            "and all guests and new accounts are one opponent."
        ) % {"most": settings.WHOT_WINS_PER_OPPONENT}


class WinCount(models.Model):
    """One person's total of counted wins in a day, a week or all time. Boards read only these."""

    class Span(models.TextChoices):
        DAY = "day"
        WEEK = "week"
        ALL_TIME = "all"

    span = models.CharField(max_length=4, choices=Span)
    first_day = models.DateField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    wins = models.PositiveIntegerField()
    reached_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "span", "first_day"], name="one_row_each")
        ]
        indexes = [
            models.Index(fields=["span", "first_day", "-wins", "reached_at", "user"], name="board")
        ]

    def __str__(self) -> str:
        return f"{self.wins} wins in the {self.span} from {self.first_day}"


class Introduction(models.Model):
    """Quick match brought this person to this table, so the others there did not choose them."""

    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # A digest of their address.
    network = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"Quick match at table {self.table_id}"
