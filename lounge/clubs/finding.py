"""Finding a club, and what belongs to one. Wrong codes are rate limited."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from lounge.clubs.models import Club, ClubNight, ClubTable, Membership
from lounge.lib.errors import TooManyError
from lounge.lib.querysets import compiled_once
from lounge.nights.models import Night, NightQuerySet
from lounge.tables.codes import read_codes
from lounge.tables.finding.lookup import MISSES_BY_ADDRESS
from lounge.tables.models import Seat, Table
from lounge.tables.models.tables import SeatQuerySet, TableQuerySet


def by_code(typed: str) -> Club | None:
    return Club.objects.filter(code__in=read_codes(typed)).first()


def find(typed: str, user_id: int | None, address: str) -> tuple[Club, Membership | None] | None:
    """The club, and this user's part in it. Raises TooManyError after too many wrong codes."""
    codes = read_codes(typed)
    own = _part_in.first(codes, user_id) if user_id else None
    club = own.club if own else _with_codes.first(codes)
    if club and own and own.is_in:
        return club, own
    if MISSES_BY_ADDRESS.reached(address):
        raise TooManyError(_("That is too many wrong codes. Wait a minute and try again."))
    if club and club.code in codes:
        return club, own
    MISSES_BY_ADDRESS.count(address)
    return None


@compiled_once
def _with_codes(codes: Sequence[str]) -> QuerySet[Club]:
    clubs = Club.objects.select_related("preset").order_by("pk")
    return clubs.filter(Q(code__in=codes) | Q(old_code__in=codes))


@compiled_once
def _part_in(codes: Sequence[str], user_id: int) -> QuerySet[Membership]:
    named = Q(club__code__in=codes) | Q(club__old_code__in=codes)
    theirs = Membership.objects.filter(named, user=user_id)
    return theirs.select_related("club__preset").order_by("club")


def clubs_of(user_id: int) -> list[Club]:
    return [one.club for one in _memberships(user_id)]


@compiled_once
def _memberships(user_id: int) -> QuerySet[Membership]:
    theirs = Membership.objects.current().inside().filter(user=user_id)
    return theirs.select_related("club").order_by("pk")


def of_table(table_id: int) -> Club:
    return ClubTable.objects.select_related("club").get(table=table_id).club


def of_night(night_id: int) -> Club:
    return ClubNight.objects.select_related("club").get(night=night_id).club


def club_of(subject: object) -> Club | None:
    """The club that a notice is about, if its subject is a club or one of a club's nights."""
    if isinstance(subject, Night) and subject.kind == ClubNight.KIND:
        return of_night(subject.pk)
    return subject if isinstance(subject, Club) else None


def seats(club: Club | int) -> SeatQuerySet:
    """Found from the seats in use, since the club's closed tables add up for ever."""
    return Seat.objects.filter(Exists(ClubTable.objects.filter(table=OuterRef("table"), club=club)))


def tables(club: Club) -> TableQuerySet:
    """Those at which somebody has a seat, the oldest first."""
    return Table.objects.filter(pk__in=seats(club).values("table")).order_by("pk")


def nights(club: Club | int) -> NightQuerySet:
    return Night.objects.filter(pk__in=ClubNight.objects.filter(club=club).values("night"))
