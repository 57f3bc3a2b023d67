"""Offering a match to someone who plays the house while they wait for one."""

from __future__ import annotations

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import notices
from accounts.models import Notice, User
from lounge.hall import activity, blocks, parties
from lounge.hall.models import Seeker

ABOUT = "match"
PLACE_KEPT = timedelta(minutes=30)
# The newcomer waits this long for an answer. The offer stands for longer, while they still wait.
ANSWER_WITHIN = timedelta(seconds=30)
LASTS = timedelta(minutes=6)
ASKED_AGAIN_AFTER = timedelta(minutes=3)
CONSIDERED = 16


def with_the_house() -> QuerySet[Seeker]:
    """Those in the queue who are playing the house, or have only just finished."""
    seats = activity.active(activity.with_the_house()).filter(user=OuterRef("user"))
    return Seeker.objects.filter(Exists(seats), seen_at__gt=timezone.now() - PLACE_KEPT)


def can_be_asked() -> QuerySet[Seeker]:
    rested = Q(asked_at=None) | Q(asked_at__lt=timezone.now() - ASKED_AGAIN_AFTER)
    return with_the_house().filter(rested)


def ask_for(newcomer: Seeker) -> bool:
    """See that someone is being asked to play this newcomer, if anyone can be. Says if one is."""
    now, passed_over = timezone.now(), blocks.kept_from(newcomer.user_id) | {newcomer.user_id}
    if (
        _unanswered()
        .filter(asked_at__gt=now - ANSWER_WITHIN)
        .exclude(user__in=passed_over)
        .exists()
    ):
        return True
    others = list(can_be_asked().exclude(user__in=passed_over).order_by("since")[:CONSIDERED])
    if not others:
        return False
    chosen = parties.closest_first(newcomer, others, parties.ratings_of([newcomer, *others]))[0]
    with transaction.atomic():
        # Of two newcomers at once, only one does the asking.
        if Seeker.objects.filter(pk=chosen.pk, asked_at=chosen.asked_at).update(asked_at=now):
            _tell(chosen.user)
    return True


def withdraw_all() -> None:
    """Nobody is waiting any more. Those who had not answered can be asked again at once."""
    for seeker in _unanswered():
        Seeker.objects.filter(pk=seeker.pk).update(asked_at=None)
        withdraw(seeker.user_id)


def withdraw(user_id: int) -> None:
    notices.withdraw(user_id, ABOUT)


def _tell(user: User) -> None:
    text, action = "Someone is here for a match.", reverse("hall:take_match")
    if activity.is_playing_the_house(user):
        text += f" {activity.WOULD_END}"
    notices.send(user, text, about=ABOUT, button="Play them", action=action, lasts=LASTS)


def _unanswered() -> QuerySet[Seeker]:
    shown = Notice.objects.unread().filter(user=OuterRef("user"), about=ABOUT)
    return Seeker.objects.filter(Exists(shown), asked_at__isnull=False)
