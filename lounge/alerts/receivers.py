from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts.events import Event
from accounts.models import Notice, User
from accounts.signals import alerted_users_wanted, guest_merged, notices_stored
from lounge.alerts import delivery
from lounge.alerts.events import ALERTS
from lounge.alerts.models import Subscription, TurnedOff


@receiver(notices_stored)
def queue_alerts(notices: list[Notice], event: Event, **_: Any) -> None:
    if type(event) in ALERTS:
        delivery.queue(notices)


@receiver(alerted_users_wanted)
def alerted_users(user_ids: list[int], **_: Any) -> Iterable[int]:
    return Subscription.objects.of(*user_ids).values_list("device__user", flat=True)


@receiver(guest_merged)
def keep_what_was_turned_off(guest: User, member: User, **_: Any) -> None:
    theirs = TurnedOff.objects.filter(user=member).values("switch")
    TurnedOff.objects.filter(user=guest).exclude(switch__in=theirs).update(user=member)
