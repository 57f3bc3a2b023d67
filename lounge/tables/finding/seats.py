"""Whether a person is at a table, which every page asks so as to lead them back to it."""

from accounts.facts import ON_EVERY_PAGE, Fact
from lounge.tables.models import Seat

HAS_LIVE_SEAT = Fact(ON_EVERY_PAGE, lambda user: Seat.objects.live().filter(user=user))
