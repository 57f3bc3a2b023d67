"""Play: seating a club's people with each other, and calling for more."""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone

from accounts import notices
from accounts.models import Notice, User
from lounge.clubs import finding
from lounge.clubs.changes import changing, tell
from lounge.clubs.models import Club, ClubTable
from lounge.clubs.notices import Calling, GameOffered, SatDown
from lounge.hall import activity, asking, blocks
from lounge.hall.models import RequestQuerySet
from lounge.lib.errors import RefusedError
from lounge.realtime import process
from lounge.realtime.messages import Disconnect, GoTo
from lounge.realtime.models import Presence
from lounge.tables import seating
from lounge.tables.finding.seats import live_seat_of
from lounge.tables.models import Seat, Table
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.views.opening import NEW_TABLES

MOST_OFFERS = 3
# A second tap, or two people calling at once, is one call that has gone out.
SAME_CALL = timedelta(minutes=1)


class GameOffer(asking.RequestKind):
    """To someone who plays the house at a club table, from someone who waits at another."""

    key, lasts = "club_offer", timedelta(minutes=6)

    @classmethod
    def overtaken(cls) -> RequestQuerySet:
        """Its sender has stopped waiting, or its recipient has left the club's tables."""
        waiting = Q(sender__seat__table=F("table"), sender__seat__ready=True)
        wanted = cls.all().filter(waiting, recipient__seat__table__kind=ClubTable.KIND)
        dealt = Q(table__game__isnull=False, table__game__ended_at=None)
        return cls.all().exclude(pk__in=wanted.exclude(dealt).values("pk"))

    def notice(self) -> GameOffered:
        return GameOffered(self.request, self.request.asker)


def play(club: Club, user: User) -> Table:
    """Seat them with whoever is waiting, or else at a table of their own."""
    notices.withdraw(user.pk, Calling, club)
    own = finding.seats(club).live().filter(user=user).select_related("table").first()
    if own and _has_company(own):
        return own.table
    if own and own.table.in_play:
        table = _table_with_room(club, user)
        if table is None or not table.seats.filter(ready=True).exists():
            return own.table
        activity.leave_the_house(user)
    with changing(club) as club:
        if table := _table_with_room(club, user):
            return _join(club, table, user)
        if seat := finding.seats(club).filter(user=user).select_related("table").first():
            return seating.sit(seat.table, user)
        if elsewhere := live_seat_of(user):
            raise SeatedElsewhereError(elsewhere)
        NEW_TABLES.check(user.pk)
        table = club.new_table()
        table.save()
        ClubTable.objects.create(table=table, club=club)
        return seating.sit(table, user)


def bring_the_waiting(club: Club, table: Table) -> None:
    """After a game, give a free seat to anybody who is here and waiting at a table alone."""
    present = Presence.objects.at(club.topic).values("user")
    company = Seat.objects.filter(table=OuterRef("table")).exclude(pk=OuterRef("pk"))
    alone = finding.seats(club).filter(~Exists(company), ready=True, user__in=present)
    for seat in alone.exclude(table=table).select_related("table", "user").order_by("sat_at"):
        with suppress(RefusedError), changing(club):
            if alone.filter(pk=seat.pk).exists() and _table_with_room(club, seat.user) == table:
                _join(club, table, seat.user)


def has_a_game_with_room(club: Club) -> bool:
    in_play = finding.tables(club).filter(game__isnull=False, game__ended_at=None)
    return in_play.alias(seated=Count("seats")).filter(seated__gt=1, seated__lt=F("size")).exists()


def disconnect_viewers(club: Club) -> None:
    """Make everybody at its tables connect again, which only its people can."""
    nights = finding.nights(club).unfinished()
    at_nights = Table.objects.open().filter(game__in=nights.values("round_games__game"))
    for table in [*finding.tables(club), *at_nights]:
        process.publish_on_commit(table.topic, Disconnect())


def ask_those_with_the_house(club: Club, user: User, table: Table) -> bool:
    """Offer a game at this table to those who play the house. Says whether any do."""
    alone = activity.active(activity.with_the_house()).filter(table__game__ended_at=None)
    seats = finding.seats(club).filter(pk__in=alone).exclude(user__in=blocks.kept_from(user.pk))
    others = [seat.user for seat in seats.select_related("user").order_by("pk")[:MOST_OFFERS]]
    for other in others:
        with suppress(RefusedError):
            asking.send(GameOffer, user, other, table=table)
    return bool(others)


def call(club: Club, user: User) -> bool:
    """Tell everybody who is not at one of its tables. False if it is too soon to call again."""
    with changing(club) as club:
        if club.called_at and club.has_just_called:
            return timezone.now() < club.called_at + SAME_CALL
        club.called_at = timezone.now()
        seated = finding.seats(club).live().values("user")
        spared = Q(user__in=seated) | Q(user__in=blocks.kept_from(user.pk) | {user.pk})
        tell(club.people.active().exclude(spared), Calling(club, user))
    return True


def withdraw_stale_calls(club: Club) -> None:
    """A call ends when its caller goes, and word of company when there is no more waiting."""
    seats = finding.seats(club)
    is_waiting = Q(kind=Calling.kind) | Q(user__in=seats.filter(ready=True).values("user"))
    unread = Notice.objects.unread().on(Calling, club)
    stale = unread.exclude(is_waiting, who__in=seats.values("user"))
    notices.withdraw_from_all(Calling, club, pk__in=stale.values("pk"))


def _has_company(own: Seat) -> bool:
    if own.table.in_play:
        return not activity.is_playing_the_house(own.user)
    return own.table.seats.count() > 1


def _table_with_room(club: Club, user: User) -> Table | None:
    """Between games, with the most people ready. Their own comes first, if others are at it."""
    apart = blocks.kept_from(user.pk)
    resting = finding.seats(club).filter(table__in=Table.objects.open().between_games())
    parties: dict[Table, list[Seat]] = defaultdict(list)
    for seat in resting.select_related("table").order_by("table"):
        parties[seat.table].append(seat)
    choices = {}
    for table, seats in parties.items():
        others = [seat for seat in seats if seat.user_id != user.pk]
        if 0 < len(others) < table.size and not any(seat.user_id in apart for seat in others):
            ready = sum(seat.ready for seat in others)
            choices[table] = (ready > 0, len(others) < len(seats), ready)
    return max(choices, key=choices.__getitem__, default=None)


def _join(club: Club, table: Table, user: User) -> Table:
    """Call it inside `changing`. Someone who was waiting alone gives up their own table."""
    if old := finding.seats(club).filter(user=user, ready=True).exclude(table=table).first():
        follow = GoTo(user.pk, table.get_absolute_url())
        process.publish_on_commit(old.table.topic, follow)
        seating.stand(old.table, user)
    table = seating.sit(table, user)
    others = table.seats.filter(ready=True).exclude(user=user)
    # Whoever called the others may have gone to WhatsApp to do it.
    away = others.exclude(user__in=Presence.objects.at(club.topic).values("user"))
    alerted = notices.with_alerts(others.values_list("user", flat=True))
    notices.tell_all({*away.values_list("user", flat=True), *alerted}, SatDown(club, user))
    return table
