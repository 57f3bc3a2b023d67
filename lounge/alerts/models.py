from __future__ import annotations

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Device


class Kind(models.TextChoices):
    NIGHT = "night", _("Your night is about to start, has moved or is off")
    CLUB = "club", _("Your club is calling")
    GAME = "game", _("A friend wants a game")
    DEAL = "deal", _("A friend has played your deal")
    TABLE = "table", _("Your table has filled")


class SigningKey(models.Model):
    """The one private key by which push services know this lounge."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The key that signs alerts"


class SubscriptionQuerySet(models.QuerySet["Subscription"]):
    def of(self, *user_ids: int) -> SubscriptionQuerySet:
        return self.filter(device__user__in=user_ids, device__user__is_active=True)


class Subscription(models.Model):
    """Where one browser takes its alerts. It is deleted when that browser signs out."""

    device = models.OneToOneField(Device, models.CASCADE, related_name="subscription")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # The lounge's host name, which push services want as a way to reach the sender.
    site = models.CharField(max_length=300)

    objects = SubscriptionQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Alerts for device {self.device_id}"


class TurnedOff(models.Model):
    """Alerts that a person does not want on any device."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # A `Kind`, or what `club_switch` gives.
    switch = models.CharField(max_length=30)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "switch"], name="turned_off_once")]

    def __str__(self) -> str:
        return f"User {self.user_id} wants no {self.switch} alerts"


def club_switch(club_id: int) -> str:
    return f"club:{club_id}"
