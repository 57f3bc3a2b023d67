"""Whether a person is at a table, which every page asks so as to lead them back to it."""

from django.db.models import QuerySet

from accounts.facts import ON_EVERY_PAGE, Fact
from accounts.models import User
from lounge.lib.querysets import compiled_once
from lounge.tables.models import Seat

HAS_LIVE_SEAT = Fact(ON_EVERY_PAGE, lambda user: Seat.objects.live().filter(user=user))


def live_seat_of(user: User) -> Seat | None:
    """Where this person is playing, or waiting to. It is read afresh, so an action can go by it."""
    return _live_seats.first(user.pk)


@compiled_once
def _live_seats(user_id: int) -> QuerySet[Seat]:
    return Seat.objects.live().filter(user=user_id).select_related("table__game", "table__preset")
