"""Offering a match to someone who plays the house while they wait for one."""

from __future__ import annotations

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import notices
from accounts.models import Notice
from lounge.hall import activity, blocks, parties
from lounge.hall.models import Seeker
from lounge.hall.notices import MatchOffered

PLACE_KEPT = timedelta(minutes=30)
# The newcomer waits this long for an answer. The offer stands for longer, while they still wait.
ANSWER_WITHIN = timedelta(seconds=30)
ASKED_AGAIN_AFTER = timedelta(minutes=3)
CONSIDERED = 16

_BETWEEN_GAMES = Q(user__seat__table__game__ended_at__isnull=False)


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
    if unanswered().filter(asked_at__gt=now - ANSWER_WITHIN).exclude(user__in=passed_over).exists():
        return True
    if others := list(_partners_for(newcomer).order_by("since")[:CONSIDERED]):
        _ask(parties.closest_first(newcomer, others, parties.ratings_of([newcomer, *others]))[0])
    return bool(others)


def ask_between_games() -> None:
    """Bring together two who both went to the house, starting with one whose game is over."""
    for seeker in can_be_asked().filter(_BETWEEN_GAMES).order_by("since")[:CONSIDERED]:
        if can_lead(seeker.user_id):
            _ask(seeker)


def can_lead(user_id: int) -> bool:
    """Whether this person has no game to lose by going back to wait, and someone could be asked."""
    me = with_the_house().filter(_BETWEEN_GAMES, user=user_id).first()
    return me is not None and _partners_for(me).exists()


def withdraw(user_id: int) -> None:
    notices.withdraw(user_id, MatchOffered)


def _partners_for(seeker: Seeker) -> QuerySet[Seeker]:
    return can_be_asked().exclude(user__in=blocks.kept_from(seeker.user_id) | {seeker.user_id})


@transaction.atomic
def _ask(seeker: Seeker) -> None:
    # Of two who would ask at once, only one does.
    unchanged = Seeker.objects.filter(pk=seeker.pk, asked_at=seeker.asked_at)
    if not unchanged.update(asked_at=timezone.now()):
        return
    notices.tell(seeker.user, MatchOffered(activity.is_playing_the_house(seeker.user)))


def unanswered() -> QuerySet[Seeker]:
    shown = Notice.objects.unread().on(MatchOffered).filter(user=OuterRef("user"))
    return Seeker.objects.filter(Exists(shown), asked_at__isnull=False)
