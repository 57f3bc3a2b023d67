"""Counting games towards a month, striking them, and naming a champion when the month turns."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Q, Sum
from django.utils import timezone

from accounts import keeping
from lounge.clubs import months
from lounge.clubs.changes import changing, tell
from lounge.clubs.models import Club, ClubGame, Membership, Total
from lounge.clubs.notices import Crowned, Struck, Uncrowned
from lounge.lib import locks
from lounge.nights import points
from lounge.tables.models import Game
from lounge.tables.values.results import by_user, shared_places

# A night's points average 3 a player, so a game's points here add up to nothing.
PAR = 3
GAMES_IN_FORM = 5


def award(orders: Sequence[Any]) -> list[tuple[int, int]]:
    """Each person's place and sixths of a point, from keys that sort the best finish first."""
    places = shared_places(orders)
    sixths = (share - PAR * points.SIXTHS for share in points.shares(places))
    return list(zip(places, sixths, strict=True))


def count(club: Club, game: Game) -> None:
    """Safe to run twice. Someone who left the club during the game is still placed in it."""
    deleted = [result for result in game.results.values() if result.user_id is None]
    results = [*by_user(game.results).values(), *deleted]
    if game.ending != Game.Ending.WON or game.ended_at is None or len(results) < 2:
        return
    with changing(club) as club:
        month = club.month_of(game.ended_at)
        counted, is_new = ClubGame.objects.get_or_create(
            game=game, defaults={"club": club, "month": month}
        )
        if not is_new:
            return
        # Read under the lock, since a guest may have signed in after the results were read.
        users = dict(game.players.values_list("seat", "user"))
        people = {one.user_id: one for one in club.people.filter(user__in=users.values())}
        totals = []
        for result, (place, sixths) in zip(results, award([r.order for r in results]), strict=True):
            if person := people.pop(users[result.seat], None):
                totals.append(club.totals.get_or_create(person=person, month=month)[0])
                counted.placings.create(total=totals[-1], place=place, sixths=sixths)
        add_up(club, month, totals)
    for winner in counted.placings.filter(place=1).values_list("total__person__user", flat=True):
        keeping.invite(winner, "club")


def strike(by: Membership, game: ClubGame, reason: str) -> None:
    """Take a game out of its month or, with no reason, put it back."""
    assert by.user is not None
    with changing(by.club) as club:
        game = locks.lock_one(game)
        if bool(game.struck_for) == bool(reason):
            return
        game.struck_for, game.struck_by = reason, by if reason else None
        game.save()
        totals = list(Total.objects.filter(placings__game=game))
        players = club.people.inside().filter(totals__in=totals).exclude(pk=by.pk)
        tell(players, Struck(club, by.user, reason))
        add_up(club, game.month, totals)


def add_up(club: Club, month: date, totals: Iterable[Total]) -> None:
    """Count these totals afresh, so that nothing is added twice. Call it inside `changing`."""
    for total in totals:
        placings = total.placings.filter(game__struck_for="")
        sums = placings.aggregate(
            sixths_=Sum("sixths", default=0), games=Count("pk"), wins=Count("pk", Q(place=1))
        )
        latest = placings.order_by("-game_id").values_list("place", flat=True)[:GAMES_IN_FORM]
        form = "".join(map(str, latest))[::-1]
        Total.objects.filter(pk=total.pk).update(sixths=sums.pop("sixths_"), form=form, **sums)
    if month < club.this_month:
        _settle(club, month)


def turn_months() -> None:
    """The periodic job. No zone is a whole day ahead of UTC."""
    latest = (timezone.now() + timedelta(days=1)).date().replace(day=1)
    unsettled = Total.objects.filter(was_out=None, month__lt=latest).values_list("club", "month")
    due = sorted(unsettled.distinct())
    clubs = Club.objects.in_bulk({club_id for club_id, _ in due})
    for club_id, month in due:
        if month < clubs[club_id].this_month:
            with changing(clubs[club_id]) as club:
                _settle(club, month)


def _settle(club: Club, month: date) -> None:
    """Fix who was out, and name the champion. The club is told only if that is news."""
    totals = club.totals.filter(month=month)
    totals.filter(was_out=None, person__in=club.people.active()).update(was_out=False)
    totals.filter(was_out=None).update(was_out=True)
    leaders = months.leaders(months.table(club, month))
    ids = {total.pk for total in leaders}
    if ids == set(totals.filter(champion=True).values_list("pk", flat=True)):
        return
    totals.update(champion=Q(pk__in=ids) if ids else False)
    people = club.people.inside().filter(club__closed_at=None)
    champions = [total.person.user for total in leaders if total.person.user]
    if not leaders:
        tell(people, Uncrowned(club, month))
    for index, champion in enumerate(champions):
        # Each champion reads their own name, and everybody else reads the first one's.
        readers = people.filter(user=champion) if index else people
        tell(readers, Crowned(club, champion, month, shared=len(leaders) > 1))
