"""What `serve` does for the lounge now and then."""

from __future__ import annotations

from django.utils import timezone

from lounge.hall import challenges, invitations, offers, quick_match
from lounge.hall.models import Challenge, Invitation, Seeker


def update_notices() -> None:
    """For what no waiting page asks about: someone has closed theirs, or a game has ended."""
    quick_match.withdraw_idle_offers()
    offers.ask_between_games()
    challenges.withdraw_unanswered()


def forget() -> None:
    now = timezone.now()
    Seeker.objects.filter(seen_at__lt=now - offers.PLACE_KEPT).delete()
    Invitation.objects.filter(sent_at__lt=now - invitations.KEPT).delete()
    Challenge.objects.filter(sent_at__lt=now - challenges.KEPT).delete()
