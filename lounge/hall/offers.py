"""Offering a match to someone who plays the house while they wait for one."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from lounge.hall import activity, asking, blocks, parties
from lounge.hall.models import RequestQuerySet, Seeker
from lounge.hall.notices import MatchOffered
from lounge.lib import locks
from lounge.lib.querysets import Ago

PLACE_KEPT = timedelta(minutes=30)
# The newcomer waits this long for an answer. The offer stays open while they go on waiting.
ANSWER_WITHIN = timedelta(seconds=30)
CONSIDERED = 16

_BETWEEN_GAMES = Q(user__seat__table__game__ended_at__isnull=False)


class MatchOffer(asking.RequestKind):
    """It has no sender, because it is for whoever is waiting when it is accepted."""

    key, lasts, repeat_after = "match_offer", timedelta(minutes=6), timedelta(minutes=3)

    def notice(self) -> MatchOffered:
        return MatchOffered(self.request, activity.is_playing_the_house(self.request.recipient))


def with_the_house() -> QuerySet[Seeker]:
    """Those in the queue who are playing the house, or have only just finished."""
    seats = activity.active(activity.with_the_house()).filter(user=OuterRef("user"))
    return Seeker.objects.filter(Exists(seats), seen_at__gt=Ago(PLACE_KEPT))


def can_be_asked() -> QuerySet[Seeker]:
    return with_the_house().exclude(user__in=MatchOffer.recent().values("recipient"))


def ask_for(newcomer: Seeker) -> bool:
    """Offer someone a match with this newcomer, unless an offer is out. Says whether one now is."""
    just_sent = MatchOffer.all().unanswered().filter(sent_at__gt=timezone.now() - ANSWER_WITHIN)
    if just_sent.exclude(recipient__in=_kept_from(newcomer)).exists():
        return True
    if others := list(_partners_for(newcomer).order_by("since")[:CONSIDERED]):
        _ask(parties.closest_first(newcomer, others, parties.ratings_of([newcomer, *others]))[0])
    return bool(others)


def ask_between_games() -> None:
    """When two seekers both play the house, offer a match to the one whose game ends first."""
    for seeker in can_be_asked().filter(_BETWEEN_GAMES).order_by("since")[:CONSIDERED]:
        if can_wait_for_partner(seeker.user_id):
            _ask(seeker)


def can_wait_for_partner(user_id: int) -> bool:
    """Whether this person's game with the house is over, and another seeker could be asked."""
    me = with_the_house().filter(_BETWEEN_GAMES, user=user_id).first()
    return me is not None and _partners_for(me).exists()


def open_to(user_id: int) -> RequestQuerySet:
    return MatchOffer.all().open().filter(recipient=user_id)


def _partners_for(seeker: Seeker) -> QuerySet[Seeker]:
    return can_be_asked().exclude(user__in=_kept_from(seeker))


def _kept_from(seeker: Seeker) -> set[int]:
    return blocks.kept_from(seeker.user_id) | {seeker.user_id}


@transaction.atomic
def _ask(seeker: Seeker) -> None:
    if locks.lock(Seeker.objects.filter(pk=seeker.pk)):
        asking.send(MatchOffer, None, seeker.user)
