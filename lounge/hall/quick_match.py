"""Seating people who want a game with whoever else does.

A waiting page polls every few seconds, with or without JavaScript. A poll shows that its person is
still there, and is also when a match is made, so any process can answer it.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts import notices
from accounts.models import User
from lounge.champions import wins
from lounge.hall import activity, asking, blocks, offers, parties, preferences
from lounge.hall.kinds import QuickMatchTable
from lounge.hall.models import Seeker
from lounge.hall.notices import MatchCalledOff
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.querysets import Ago, compiled_once
from lounge.realtime import process
from lounge.realtime.messages import GoTo
from lounge.tables import seating
from lounge.tables.finding.seats import live_seat_of
from lounge.tables.kinds import TableKind
from lounge.tables.models import RulePreset, Seat, Table
from lounge.tables.seating import SeatedElsewhereError

POLL_SECONDS = 2
# Long enough for a slow connection to keep its place in the queue.
GONE_AFTER = timedelta(seconds=20)
# Only those who polled this recently are matched.
JUST_NOW = timedelta(seconds=5)
# A game with the house is ended only for a rival who polled this recently.
STILL_THERE = timedelta(seconds=10)
OFFER_HOUSE_AFTER = timedelta(seconds=15)
GIVE_UP_AFTER = timedelta(minutes=5)
FULL_TABLE = 4
CONSIDERED = 16
NO_RULES = gettext_lazy("No rule set is on offer just now")


class Wait(NamedTuple):
    seeker: Seeker
    so_far: timedelta
    offer_is_out: bool
    """Whether someone who is playing the house is being asked to come."""


def join(user: User, address: str = "", *, head_to_head: bool = False, rated: bool = True) -> None:
    if seat := live_seat_of(user):
        if is_just_matched(seat.table):
            return
        raise SeatedElsewhereError(seat)
    if not RulePreset.objects.offered().exists():
        raise RefusedError(NO_RULES)
    _enqueue(user.pk, network=wins.network_of(address), head_to_head=head_to_head, rated=rated)


def leave(user: User) -> None:
    if Seeker.objects.filter(user=user).delete()[0]:
        notices.withdraw(user.pk, MatchCalledOff)
        asking.withdraw(offers.open_to(user.pk))
        withdraw_idle_offers()


def withdraw_idle_offers() -> None:
    """Withdraw each offer whose recipient has nobody left to play."""
    for offer in offers.MatchOffer.all().unanswered().select_related("recipient"):
        if not _has_rival(offer.recipient, GONE_AFTER):
            asking.withdraw([offer])


def take_offer(user: User) -> bool:
    """End their game with the house and queue again. If nobody is waiting, change neither."""
    if activity.engaged().filter(user=user, table__kind=QuickMatchTable.key).exists():
        return True  # A second tap, after the match was made.
    if not (Seeker.objects.filter(user=user).exists() and _has_rival(user, STILL_THERE)):
        asking.withdraw(offers.open_to(user.pk))
        return False
    asking.accept(offers.open_to(user.pk))
    activity.leave_the_house(user)
    if seat := live_seat_of(user):
        raise SeatedElsewhereError(seat)
    _enqueue(user.pk)
    return True


@transaction.atomic
def stop_looking(user: User) -> Table | None:
    """Leave the queue, or a match that it has just made. Gives their table if it is too late."""
    leave(user)
    table = Table.objects.filter(kind=QuickMatchTable.key, seats__user=user).first()
    return leave_match(table, user) if table else None


@transaction.atomic
def leave_match(table: Table, user: User) -> Table | None:
    """The others play on without them, and one who is left alone goes back in the queue."""
    with seating.changing(table) as table:
        if not is_just_matched(table):
            return table if table.in_play else None
        table.seats.filter(user=user).delete()
        others = [seat.user for seat in table.seats.select_related("user")]
        if len(others) > 1:
            seating.resize(table, len(others))
            seating.after_leaving(table)
            return None
        seating.clear(table, Table.Cleared.CALLED_OFF, close=True)
    for other in others:
        network, chosen = wins.networks_at(table).get(other.pk, ""), preferences.of(other)
        _enqueue(
            other.pk, network=network, head_to_head=chosen.head_to_head, rated=not chosen.unrated
        )
        notices.tell(other, MatchCalledOff(user))
        go_back = GoTo(other.pk, reverse("hall:quick"))
        process.publish_on_commit(table.topic, go_back)
    return None


def waiting() -> QuerySet[Seeker]:
    """Those on the waiting page."""
    here = Seeker.objects.filter(seen_at__gt=Ago(GONE_AFTER), user__is_active=True)
    return here.exclude(user__in=Seat.objects.live().values("user"))


def some_who_want_a_game() -> frozenset[int]:
    """A sample of seekers, large enough to find one whom any viewer has not blocked."""
    return frozenset(_wanting_a_game())


@compiled_once
def _wanting_a_game() -> QuerySet[Seeker, int]:
    seekers = Seeker.objects.filter(Q(pk__in=waiting()) | Q(pk__in=offers.can_be_asked()))
    return seekers.order_by("pk").values_list("user", flat=True)[:CONSIDERED]


def poll(user: User) -> Wait | None:
    """Note that this person is still there, and match them if possible. None if not queueing."""
    now, mine = timezone.now(), Seeker.objects.filter(user=user)
    if (me := mine.first()) is None or Seat.objects.live().filter(user=user).exists():
        return None
    was_away = me.seen_at < now - GONE_AFTER
    mine.update(seen_at=now, steady_since=now if was_away else me.steady_since)
    if not _rivals(user, JUST_NOW).exists():
        return Wait(me, now - me.since, offers.ask_for(me))
    # Someone may take a seat elsewhere at this very moment; the next poll leaves them out.
    with suppress(RefusedError), transaction.atomic():
        _match(now)
    return Wait(me, now - me.since, offer_is_out=False)


def seat(
    kind: type[TableKind], people: Sequence[User], preset: RulePreset, *, rated: bool
) -> Table:
    """A table for people who have been matched, which deals by itself."""
    rated = rated and sum(not person.is_guest for person in people) > 1
    # Public, so that there is always a clock: strangers cannot be asked to hurry.
    table = seating.seat_party(kind, people, preset, public=True, rated=rated)
    for person in people:
        leave(person)
    return table


def is_just_matched(table: Table) -> bool:
    return table.kind == QuickMatchTable.key and table.deal_at is not None and table.game_id is None


def _rivals(user: User, heard_within: timedelta) -> QuerySet[Seeker]:
    heard = waiting().filter(seen_at__gt=timezone.now() - heard_within)
    return heard.exclude(user__in=blocks.kept_from(user.pk) | {user.pk})


def _has_rival(user: User, heard_within: timedelta) -> bool:
    return _rivals(user, heard_within).exists() or offers.can_wait_for_partner(user.pk)


def _enqueue(user_id: int, **terms: object) -> None:
    times = dict.fromkeys(("since", "steady_since", "seen_at"), timezone.now())
    Seeker.objects.update_or_create(user_id=user_id, defaults=times | terms)
    asking.withdraw(offers.open_to(user_id))


def _match(now: datetime) -> None:
    preset = RulePreset.objects.offered().first()
    if preset is None:
        return
    heard = waiting().filter(seen_at__gt=now - JUST_NOW)
    considered = heard.filter(pk__in=heard.order_by("pk")[:CONSIDERED])
    queue = sorted(locks.lock(considered.select_related("user")), key=attrgetter("steady_since"))
    if party := parties.choose(queue, min(FULL_TABLE, preset.rules.max_players), now):
        rated = all(seeker.rated for seeker in party)
        table = seat(QuickMatchTable, [seeker.user for seeker in party], preset, rated=rated)
        wins.introduce(table, {seeker.user_id: seeker.network for seeker in party})
