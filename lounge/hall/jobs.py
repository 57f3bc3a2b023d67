"""Quick match's periodic jobs."""

from django.utils import timezone

from lounge.hall import offers, quick_match
from lounge.hall.models import Seeker


def update_offers() -> None:
    """For changes that no poll finds: a waiting page was closed, or a game has ended."""
    quick_match.withdraw_idle_offers()
    offers.ask_between_games()


def delete_old_seekers() -> None:
    Seeker.objects.filter(seen_at__lt=timezone.now() - offers.PLACE_KEPT).delete()
