"""A guest signs in as a member who is in the same night."""

import pytest

from accounts.models import User
from lounge.nights import listing, organising, standings
from lounge.nights.models import Score
from lounge.tables.models import Seat
from tests.support.nights import (
    advance,
    after_a_round,
    award,
    end,
    go_away,
    make_night,
    people,
    places,
    play_round,
    points_of,
    seated_at,
    started_night,
    tables_of,
)
from tests.support.results import sign_in_as_member
from tests.support.tables import append, make_user, play_out

pytestmark = pytest.mark.usefixtures("lounge_db")


@pytest.fixture
def guest():
    return make_user(is_guest=True)


@pytest.mark.parametrize("when", ["in play", "in the break", "after the end"])
def test_a_member_who_played_as_a_guest_has_one_row_with_what_they_earned(guest, when):
    member, other = people(2)
    night = started_night(guest, member, other)
    [table] = tables_of(night)
    seat = seated_at(table).index(guest)
    append(table, (seated_at(table).index(member), "away", "table"))
    if when == "in play":
        sign_in_as_member(guest, member)
    play_out(table)
    earned = Score.objects.get(seat=seat).sixths / 6
    if when == "after the end":
        end(night)
    if when != "in play":
        sign_in_as_member(guest, member)
    assert points_of(night).keys() == {member.pk, other.pk}
    assert points_of(night)[member.pk] == earned > 0
    assert {row.total.games for row in standings.read(night)} == {1}


def test_playing_twice_a_round_gives_the_higher_entry_and_not_the_best_of_each(guest):
    member, other = people(2)
    night = after_a_round(guest, other, member)
    advance()
    award(play_round(night), {guest: 1, member: 2})
    go_away(night, guest)
    advance()
    award(play_round(night), {member: 1})
    sign_in_as_member(guest, member)
    assert points_of(night)[member.pk] == 6 + 1 + 1


def test_a_title_won_as_a_guest_follows_them(guest):
    member, other = people(2)
    night = end(after_a_round(guest, member, other))
    sign_in_as_member(guest, member)
    assert places(night) == [(member.pk, 1), (other.pk, 2)]
    assert (points_of(night)[member.pk], list(listing.won_by(member))) == (6, [night])


def test_someone_who_is_in_the_final_twice_takes_one_place(guest):
    member, other = people(2)
    night = after_a_round(guest, member, other, rounds=1)
    advance()
    sign_in_as_member(guest, member)
    play_round(night)
    assert sorted(night.entrants.exclude(place=None).values_list("place", flat=True)) == [1, 2]
    assert dict(places(night)).keys() == {member.pk, other.pk}


def test_signing_in_as_someone_who_was_removed_gives_up_the_guests_cards(guest):
    member, *rest = people(3)
    night = make_night(guest, member, *rest)
    organising.remove(night, night.entrants.get(user=member).pk)
    organising.start(night)
    sign_in_as_member(guest, member)
    assert set(User.objects.filter(seat__in=Seat.objects.live())) == set(rest)
    assert points_of(play_round(night)).keys() == {one.pk for one in rest}
