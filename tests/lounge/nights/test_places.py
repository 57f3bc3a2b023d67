"""Who takes a place in a night, whatever becomes of its players."""

import csv
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import suspensions
from lounge.nights import attendance, listing, organising, standings
from lounge.nights.models import Night
from lounge.profiles.erasure import erase
from lounge.tables.kinds import kind_of
from tests.support.members import client_of
from tests.support.nights import (
    advance,
    after_a_round,
    award,
    end,
    fresh,
    go_away,
    make_night,
    people,
    places,
    play_night,
    play_round,
    seated_at,
    started_night,
    tables_of,
)
from tests.support.tables import append, play_out
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")

TOMORROW = timezone.now() + timedelta(days=1)
WAYS_OUT = {
    "leaves": attendance.withdraw,
    "is suspended for good": lambda night, user: suspensions.suspend(user, "Abuse", None),
    "is suspended for a day": lambda night, user: suspensions.suspend(user, "Abuse", TOMORROW),
    "deletes their account": lambda night, user: erase(user),
}
each_way_out = pytest.mark.parametrize("go_out", WAYS_OUT.values(), ids=WAYS_OUT)


def look(night, user=None, path=""):
    return Page((client_of(user) if user else Client()).get(f"/n/{night.code}/{path}").text)


def spreadsheet(night):
    content = Client().get(f"/n/{night.code}/standings.csv").content
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


@each_way_out
def test_a_leader_who_is_out_keeps_their_points_and_takes_no_place(go_out):
    leader, second, third = people(3)
    night = after_a_round(leader, second, third)
    go_out(night, leader)
    assert places(night)[:2] == [(second.pk, 1), (third.pk, 2)]
    page = look(end(night))
    assert page.text("[data-night-over] h2") == f"{second.name} won!"
    assert [name.text for name in page.all(".podium b")] == [second.name, third.name]
    assert page.text("[data-points='6'] .tag") == "out"
    assert [(row["Place"], row["Points"]) for row in spreadsheet(night)] == [
        ("1", "3"),
        ("2", "2"),
        ("", "6"),
    ]
    assert (list(listing.won_by(second)), list(listing.won_by(leader))) == ([night], [])
    for link in page.all("main a[href^='/players/']"):
        assert Client().get(link["href"]).status_code == 200


@each_way_out
def test_a_finalist_who_is_out_takes_no_place_even_if_the_house_played_for_the_rest(go_out):
    night = after_a_round(*people(3), rounds=1)
    advance()
    [final] = tables_of(night)
    gone, *rest = seated_at(final)
    go_out(night, gone)
    append(final, (1, "away", "table"), (2, "away", "table"))
    play_out(final)
    assert [place for _, place in places(night)] == [1, 2, 0]
    assert {user_id for user_id, place in places(night) if place} == {one.pk for one in rest}


def test_coming_back_gives_the_place_back_only_while_the_night_is_on():
    leaver, suspended, third = people(3)
    night = after_a_round(leaver, suspended, third)
    attendance.withdraw(night, leaver)
    assert "Join again to take back your place" in look(night, leaver).text("#own")
    attendance.join(night, leaver)
    suspensions.suspend(suspended, "Abuse", TOMORROW)
    suspensions.lift(suspended)
    assert places(night) == [(leaver.pk, 1), (suspended.pk, 2), (third.pk, 3)]

    suspensions.suspend(suspended, "Abuse", TOMORROW)
    end(night)
    suspensions.lift(suspended)
    assert places(night) == [(leaver.pk, 1), (third.pk, 2), (suspended.pk, 0)]


def test_a_suspension_after_the_end_moves_nobody_and_leaves_no_dead_link():
    winner, other = people(2)
    night = end(after_a_round(winner, other, organiser=winner))
    suspensions.suspend(winner, "Abuse", None)
    assert places(night) == [(winner.pk, 1), (other.pk, 2)]
    assert not look(night).all(f"a[href='{winner.get_absolute_url()}']")


def test_someone_who_played_no_round_has_no_place_and_no_seat_in_the_final():
    absent, *rest = people(3)
    night = make_night(absent, *rest, rounds=1)
    go_away(night, absent)
    organising.start(night)
    play_round(night)
    assert "The final is next" in look(night, absent).text("#own")
    advance()
    assert set(seated_at(tables_of(night)[0])) == set(rest)
    page = look(play_night(night))
    assert {name.text for name in page.all(".podium b")} == {one.name for one in rest}
    shared = unquote(page.all("#share .go")[0]["href"])
    assert ("with 2 players" in shared, "3rd" in shared) == (True, False)
    assert [row["Place"] for row in spreadsheet(night)] == ["1", "2", ""]


def test_the_podium_is_not_for_someone_whom_the_house_played_for_all_night():
    first, second, asleep = people(3)
    night = after_a_round(first, second, asleep)
    award(night, {asleep: 0})
    assert [name.text for name in look(end(night)).all(".podium b")] == [first.name, second.name]


def test_everybody_who_shares_first_place_is_named():
    players = people(4)
    night = after_a_round(*players)
    award(night, dict.fromkeys(players, 3))
    page = look(end(night))
    shared = unquote(page.all("#share .go")[0]["href"])
    for player in players:
        assert player.name in page.text("[data-night-over] h2")
        assert f"1st: {player.name}" in shared


def test_a_cancelled_night_gives_no_places_anywhere():
    night = after_a_round(*people(3))
    game = tables_of(night)[0].game
    organising.cancel(night)
    for path in ("", "wall/"):
        page = look(night, path=path)
        assert len(page.all("[data-player]")) == 3
        assert not page.text("[data-player] i").strip()
    assert [row["Place"] for row in spreadsheet(night)] == ["", "", ""]
    assert not list(kind_of(game.table).notes(game))
    assert [one.label for one in kind_of(game.table).buttons(game)] == ["Back to the night"]


def test_the_standings_are_of_one_moment_however_old_the_night_in_hand():
    night = started_night(*people(2))
    stale = Night.objects.get(pk=night.pk)
    play_round(end(night))
    with CaptureQueriesContext(connection) as queries:
        rows = standings.read(stale, through=0)
    assert len(queries) == 1
    assert rows == standings.read(fresh(night))
    assert (rows[0].place, sum(row.total.sixths for row in rows)) == (1, 36)
