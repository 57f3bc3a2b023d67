from django.db import models

from lounge.tables.models import Player
from lounge.tables.models.games import newest_edition


class Score(models.Model):
    """One person's review score for a game, stored so that a profile need not compute it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="score")
    value = models.PositiveSmallIntegerField(null=True, help_text="Empty with no real choice.")
    choices = models.PositiveIntegerField()
    # Of the master that judged the game, which need not be the one that played in it.
    house_edition = models.PositiveSmallIntegerField(default=newest_edition)

    def __str__(self) -> str:
        return f"Score of player {self.pk}"
