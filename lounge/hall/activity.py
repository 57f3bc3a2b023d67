"""Who is playing. It is read from seats and moves, so a game with no socket counts too."""

from datetime import timedelta

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy

from accounts.models import User
from lounge.lib.querysets import Ago, compiled_once, counted
from lounge.tables import actions
from lounge.tables.models import Move, Player, Seat

ACTIVE_FOR = timedelta(minutes=3)
# A count this large is slow to take, so it is cached for a few seconds.
CROWD = 50
CROWD_KEPT_SECONDS = 10

WOULD_END = gettext_lazy("Your game with the house would end, and not count.")

_IN_PLAY = Q(table__game__ended_at=None)


def active(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Those whose person has lately been dealt in, or made a move of their own."""
    own = Move.objects.filter(
        game=OuterRef("table__game"), seat=OuterRef("number"), by=Move.By.PERSON
    )
    acted_at = Coalesce(Subquery(own.order_by("-seq").values("at")[:1]), "table__game__dealt_at")
    dealt_in = seats.filter(ready=False, table__game__isnull=False, user__is_active=True)
    return dealt_in.alias(acted_at=acted_at).filter(acted_at__gt=Ago(ACTIVE_FOR))


def playing() -> QuerySet[Seat]:
    """Only people have seats, so this never holds a house player."""
    return active(Seat.objects.filter(_IN_PLAY))


_count_playing = compiled_once(lambda: counted(playing()))


def playing_count() -> int:
    count: int = cache.get("playing-count") or 0
    if not count and (count := _count_playing()[0]) >= CROWD:
        cache.set("playing-count", count, CROWD_KEPT_SECONDS)
    return count


def with_the_house() -> QuerySet[Seat]:
    """Seats in a game, or at its result, that matters to no other person."""
    rivals = Player.objects.filter(game=OuterRef("table__game"), house=None)
    company = Seat.objects.filter(table=OuterRef("table")).exclude(pk=OuterRef("pk"))
    # A timed game belongs to a tournament, even when the house fills its table.
    seats = Seat.objects.filter(
        ready=False, table__game__isnull=False, table__game__time_limit=None
    )
    return seats.exclude(Exists(rivals.exclude(seat=OuterRef("number")))).exclude(Exists(company))


def engaged() -> QuerySet[Seat]:
    """Live seats, other than those in a game that is only against the house."""
    return Seat.objects.live().exclude(Exists(with_the_house().filter(pk=OuterRef("pk"))))


def is_playing_the_house(user: User) -> bool:
    return with_the_house().filter(_IN_PLAY, user=user).exists()


def leave_the_house(user: User) -> None:
    """End this person's game with the house, if they have one, so that it counts for nothing."""
    if is_playing_the_house(user):
        actions.abandon_house_game(user)
