from django.conf import settings
from django.db import models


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
    """A day's secret, drawn when the first person asks for it."""

    day = models.DateField(primary_key=True)
    secret = models.CharField(max_length=64, editable=False)

    def __str__(self) -> str:
        return f"The deal of {self.day}"


class DailyGame(models.Model):
    """A person's one game of a day's deal."""

    game = models.OneToOneField("tables.Game", models.PROTECT, related_name="+")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    # Empty for a guest's game of a day on which the account that they signed in to had one too.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "deal"], name="once_a_day")]

    def __str__(self) -> str:
        return f"Game {self.game_id} of {self.deal_id}"
