"""No alert is sent at night, by the person's own clock."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from accounts import zones
from accounts.models import User

BEGIN, END = time(22), time(7)


def are_now(user: User) -> bool:
    return next_end(user) < next_beginning(user)


def next_beginning(user: User) -> datetime:
    return _next(BEGIN, user)


def next_end(user: User) -> datetime:
    return _next(END, user)


def _next(hour: time, user: User) -> datetime:
    now = timezone.localtime(timezone=zones.of(user))
    day = now.date() if now.time() < hour else now.date() + timedelta(days=1)
    return datetime.combine(day, hour, now.tzinfo)
