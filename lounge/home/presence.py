"""Who is in a room. It is kept in the database, so every process sees the same people."""

from __future__ import annotations

from datetime import timedelta

from django.utils import timezone

from lounge.home import apartments
from lounge.home.models import Apartment

# Longer than a page with no JavaScript takes to reload itself.
LEASE = timedelta(seconds=45)
RENEW_WITH = timedelta(seconds=20)
# Long enough for a reload, or for the same person's other tab to notice.
GRACE = timedelta(seconds=3)


def stay(apartment: Apartment, user_id: int) -> None:
    """Mark someone as here. It writes only when their lease is running out."""
    now = timezone.now()
    visit, new = apartment.visits.get_or_create(
        user_id=user_id, defaults={"here_until": now + LEASE}
    )
    if visit.here_until < now + RENEW_WITH:
        apartment.visits.filter(pk=visit.pk).update(here_until=now + LEASE)
    if new or visit.here_until <= now:
        apartments.stir(apartment)


def go(apartment: Apartment, user_id: int) -> None:
    soon = timezone.now() + GRACE
    apartment.visits.filter(user_id=user_id, here_until__gt=soon).update(here_until=soon)
    apartments.stir(apartment)
