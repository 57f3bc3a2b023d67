"""What this app holds about a person, for their data download."""

from typing import Any
from urllib.parse import urlsplit

from accounts.models import User
from lounge.alerts.models import Subscription, TurnedOff


def data_for(user: User) -> dict[str, Any]:
    endpoints = Subscription.objects.filter(device__user=user).values_list("endpoint", flat=True)
    return {
        "push_services": sorted(urlsplit(endpoint).netloc for endpoint in endpoints),
        "turned_off": sorted(TurnedOff.objects.filter(user=user).values_list("switch", flat=True)),
    }
