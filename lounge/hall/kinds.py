"""The tables at which the lounge seats people. Nobody hosts them."""

from django.urls import reverse

from accounts.models import User
from lounge.hall.models import Seeker
from lounge.tables.kinds import TableKind
from lounge.tables.models import Table


class QuickMatchTable(TableKind):
    key, label = "quick", "Quick match"
    has_host = False
    seats_strangers = True

    def turns_away(self, user: User | None) -> str | None:
        """Someone whose match was called off is led back to the queue."""
        is_off = self.table.why_cleared == Table.Cleared.CALLED_OFF
        if user and is_off and Seeker.objects.filter(user=user).exists():
            return reverse("hall:quick")
        return None


class ChallengeTable(TableKind):
    key, label = "challenge", "Challenge"
    has_host = False
