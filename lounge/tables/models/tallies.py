from __future__ import annotations

from django.conf import settings
from django.db import models


class Tally(models.Model):
    """A running count that `scores` keeps. If it is deleted, it is made again from the games.

    It is of one user's games, of those that they played against another, or of a group of tables.
    """

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    against = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    first_table = models.OneToOneField("tables.Table", models.CASCADE, null=True, related_name="+")
    # Every one of its games up to this id is counted.
    counted_to = models.BigIntegerField(default=0)
    counts = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "against"], name="one_tally_per_pair"),
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(against=None), name="one_tally_per_user"
            ),
        ]

    def __str__(self) -> str:
        return f"Results up to game {self.counted_to}"
