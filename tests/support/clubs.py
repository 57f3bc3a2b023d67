"""Arranging clubs straight in the database, by the real code paths."""

from datetime import timedelta

from django.utils import timezone

from lounge.clubs import finding, months, people, running, schedule, scoring
from lounge.clubs.forms import NightForm
from lounge.clubs.models import ClubTable
from tests.support.results import result
from tests.support.tables import make_user


def make_club(owner=None, *others, name="Okafor Family", **fields):
    club = running.make(owner or make_user(), name)
    for user in others:
        people.join(club, user)
    vars(club).update(fields)
    club.save()
    return club


def part_of(club, user):
    return club.people.get(user=user)


def counted(club, *finishers, at=None, **options):
    """A finished game. Each finisher is as for `result`, and they came in the order given."""
    table = club.new_table()
    table.save()
    ClubTable.objects.create(table=table, club=club)
    seats = [
        (who, {"place": place} | changes)
        for place, one in enumerate(finishers, 1)
        for who, changes in [one if isinstance(one, tuple) else (one, {})]
    ]
    return result(*seats, at=at, table=table, **options)


def last_month(club):
    """A moment in it."""
    start = timezone.now().astimezone(club.tzinfo).replace(day=1, hour=12)
    return start - timedelta(days=3)


def turn_the_month(club):
    """As if the games so far had been played last month."""
    month = club.month_of(last_month(club))
    club.totals.update(month=month)
    club.games.update(month=month)
    scoring.turn_months()
    return month


def table_of(club, month=None):
    rows = months.table(club, month or club.this_month)
    return [(place, total.person.name, total.points) for place, total in rows]


def set_night(club, by, starts, **fields):
    form = NightForm(club, by, {"starts": starts, "rules": "tender", **fields})
    assert form.is_valid(), form.errors
    schedule.set_night(club, form.night, by)
    return finding.nights(club).latest("pk")


def told(user):
    return [notice.text for notice in user.notices.unread()]
