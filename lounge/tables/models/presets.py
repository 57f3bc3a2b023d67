from __future__ import annotations

from django.db import models

from whot import Rules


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
        return Rules.from_dict(self.settings)
