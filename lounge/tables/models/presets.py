from __future__ import annotations

import json
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models

from whot import Rules


def read_rules(stored: dict[str, Any]) -> Rules:
    return _checked(json.dumps(stored))


@lru_cache(maxsize=256)
def _checked(stored: str) -> Rules:
    """Checking a rule set is slow, and most tables play the same few."""
    return Rules.from_stored(json.loads(stored))


class RulePresetQuerySet(models.QuerySet["RulePreset"]):
    def offered(self) -> RulePresetQuerySet:
        """The presets that players may choose, the default first."""
        return self.filter(retired=False).order_by("-is_default", "position", "pk")


class RulePreset(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=40)
    blurb = models.CharField(max_length=160, blank=True)
    settings = models.JSONField(default=dict)
    is_default = models.BooleanField("default", default=False)
    retired = models.BooleanField(default=False, help_text="No longer offered for new tables.")
    position = models.PositiveSmallIntegerField(default=100, help_text="Lower comes first.")

    objects = RulePresetQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"],
                condition=models.Q(is_default=True),
                name="one_default_preset",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return read_rules(self.settings)


class SavedRules(models.Model):
    """A member's own rule set: every setting, so that an edit to its preset cannot spoil it."""

    MOST_EACH = 20

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules")
    name = models.CharField(max_length=40)
    preset = models.ForeignKey(RulePreset, models.SET_NULL, null=True, related_name="+")
    settings = models.JSONField()
    # As `Table.local_words`. A set with none leaves the table's choice alone.
    local_words = models.BooleanField(null=True, blank=True)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "saved rules"
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_set_to_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return read_rules(self.settings)
