from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from lounge.solo.lineups import Lineup
from lounge.tables import codes
from lounge.tables.models.presets import read_rules
from whot import shuffle


def new_code() -> str:
    """Longer than a table's, so that wrong guesses need no limit."""
    return get_random_string(12, codes.ALPHABET)


class Choices(models.Model):
    """What a person has chosen about playing alone."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    declined_lesson = models.BooleanField(default=False)
    cloth = models.ForeignKey("home.Furniture", models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "choices"

    def __str__(self) -> str:
        return f"Choices of user {self.user_id}"


class Climb(models.Model):
    """One game at a stop of the ladder, and the stars that it earned."""

    game = models.OneToOneField("tables.Game", models.PROTECT, related_name="+")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    stop = models.SlugField(db_index=False)
    won = models.BooleanField(default=False)
    unaided = models.BooleanField(default=False, help_text="Won without a hint.")
    feat = models.BooleanField(default=False, help_text="Won with the stop's own feat.")
    paid = models.BooleanField(default=False, help_text="This game brought the stop's prize.")

    class Meta:
        indexes = [models.Index(fields=["user", "won"], name="a_users_climbs")]

    def __str__(self) -> str:
        return f"Game {self.game_id} at {self.stop}"


class Deal(models.Model):
    """Cards, rules and opponents that are the same for everyone who plays them.

    It is either a day's deal, drawn when the first person asks for it, or one that a person sends.
    """

    day = models.DateField(null=True, unique=True)
    code = models.CharField(max_length=12, unique=True, default=new_code)
    closes_at = models.DateTimeField()

    secret = models.CharField(max_length=64, unique=True, editable=False)
    shuffle_version = models.PositiveSmallIntegerField(default=shuffle.VERSION)
    # Used only to link to the preset's rules page. The deal is played under `rules`.
    preset = models.SlugField(db_index=False)
    rules_name = models.CharField(max_length=60)
    rules = models.JSONField()
    level = models.CharField(max_length=10)
    house_edition = models.PositiveSmallIntegerField()
    opponents = models.JSONField(help_text="The house players' avatars, in seat order.")

    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Whom it was dealt for, if anyone. It is offered to them once the sender has finished it.
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"The deal of {self.day}" if self.day else f"Deal {self.pk}"

    def get_absolute_url(self) -> str:
        if self.day:
            return reverse("solo:day", args=[self.day])
        return reverse("solo:deal", args=[self.code])

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.closes_at

    @property
    def lineup(self) -> Lineup:
        named_rules = self.rules_name, read_rules(self.rules)
        return Lineup(self.preset, self.level, tuple(self.opponents), named_rules=named_rules)


class Attempt(models.Model):
    """A person's one game of a deal."""

    game = models.OneToOneField("tables.Game", models.PROTECT, related_name="attempt")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="attempts")
    # Empty for a guest's game of a deal that the account they signed in to had played too.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    announced = models.BooleanField(default=False, help_text="Whoever it concerns has been told.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "deal"], name="one_try_at_a_deal")]

    def __str__(self) -> str:
        return f"Game {self.game_id} of deal {self.deal_id}"
