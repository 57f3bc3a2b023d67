"""Finding nights: for the lounge, the list of nights, a profile and staff."""

from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from lounge.lib.querysets import Ago
from lounge.nights.models import Entrant, Night, NightQuerySet

# A night with no start time counts as starting soon, until it is this old.
FRESH_FOR = timedelta(hours=3)


def coming() -> NightQuerySet:
    """Listed nights that can still be joined, the soonest first. None is a suspended member's."""
    nights = _soonest_first().filter(listed=True, cut_to=None, round__lt=F("rounds"))
    stale = Q(starts_at=None, round=0, made_at__lt=Ago(FRESH_FOR))
    return nights.exclude(stale).exclude(organiser__is_active=False)


def joined_by(user: User) -> NightQuerySet:
    """The unfinished nights that this person is in, the soonest first."""
    entries = Entrant.objects.filter(user=user, status=Entrant.Status.IN)
    return _soonest_first().filter(pk__in=entries.values("night"))


def of(user: User) -> NightQuerySet:
    """Those that they organise or have joined, the newest first."""
    entries = Entrant.objects.filter(user=user).exclude(status=Entrant.Status.REMOVED)
    return Night.objects.filter(Q(organiser=user) | Q(pk__in=entries.values("night"))).order_by(
        F("ended_at").desc(nulls_first=True), "-pk"
    )


def tonight() -> list[Night]:
    """Every night that is running or starts today, listed or not, each with its `players`."""
    now = timezone.localtime()
    midnight = (now + timedelta(days=1)).replace(hour=0, minute=0, second=0, microsecond=0)
    today = Q(starts_at__lt=midnight) | Q(starts_at=None, made_at__gt=now - FRESH_FOR)
    return list(_soonest_first().filter(today | Q(round__gt=0)).with_players())


def won_by(user: User) -> NightQuerySet:
    """The newest first, each with its `players`."""
    wins = Entrant.objects.filter(user=user, place=1).exclude(status=Entrant.Status.REMOVED)
    nights = Night.objects.filter(pk__in=wins.values("night"), phase=Night.Phase.OVER)
    return nights.with_players().order_by("-ended_at")


def _soonest_first() -> NightQuerySet:
    return Night.objects.unfinished().order_by(
        F("started_at").asc(nulls_last=True), F("starts_at").asc(nulls_last=True), "pk"
    )
