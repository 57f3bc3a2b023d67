"""The organiser's controls, and staff's, through their forms."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts.models import Notice
from lounge.nights import attendance, listing, progress, repeats, standings
from lounge.nights.models import Night
from lounge.tables.models import Game, Seat
from tests.support.members import client_of
from tests.support.nights import (
    advance,
    fresh,
    make_night,
    pass_time,
    people,
    play_night,
    play_round,
    points_of,
    seated_at,
    started_night,
    tables_of,
)
from tests.support.rules import make_staff
from tests.support.tables import state_of
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")


def do(night, action, user=None, **fields):
    client = client_of(user or night.organiser)
    page = Page(client.post(f"/n/{night.code}/{action}/", fields, follow=True).text)
    fresh(night)
    return page


def test_only_the_organiser_starts_and_only_with_two_players():
    first, second = people(2)
    night = make_night(first)
    assert "It takes two players" in do(night, "start").text()
    do(night, "join", second)
    assert "Only the organiser" in do(night, "start", first).text()
    assert night.round == 0
    do(night, "start")
    assert set(seated_at(tables_of(night)[0])) == {first, second}


def test_start_from_an_old_page_does_not_cut_a_break_short():
    night = play_round(started_night(*people(2)))
    do(night, "start", round=0)
    assert night.phase == "break"


def test_a_pause_lets_the_round_finish_and_lasts_until_the_organiser_carries_on():
    night = started_night(*people(2))
    assert "then a pause" in do(night, "pause").text("#now")
    play_round(night)
    advance()
    assert fresh(night).phase == "break"
    do(night, "resume")
    advance()
    assert fresh(night).round == 2


def test_a_pause_ends_by_itself_if_the_organiser_has_gone():
    night = play_round(started_night(*people(2)))
    assert "Paused" in do(night, "pause").text("#now")
    pass_time(night, progress.LONGEST_PAUSE)
    advance()
    assert (fresh(night).round, night.paused) == (2, False)


def test_someone_removed_loses_their_seat_and_stays_out_until_let_back():
    rowdy, *rest = people(3)
    night = started_night(rowdy, *rest)
    entrant = night.entrants.get(user=rowdy)
    do(night, f"remove/{entrant.pk}")
    [table] = tables_of(night)
    assert state_of(table).has_left(seated_at(table).index(rowdy))
    assert Notice.objects.filter(user=rowdy).exists()
    page = do(night, "join", rowdy)
    assert "removed you" in page.text("#own")
    assert {row["data-player"] for row in page.all("[data-player]")} == {one.name for one in rest}

    do(night, f"let-back/{entrant.pk}")
    play_round(night)
    advance()
    assert rowdy in seated_at(tables_of(night)[0])


def test_undoing_the_removal_of_someone_who_had_left_does_not_enter_them_again():
    quitter, *rest = people(3)
    night = play_round(started_night(quitter, *rest))
    entrant, before = night.entrants.get(user=quitter), points_of(night)
    do(night, "leave", quitter)
    for action in ("remove", "remove", "let-back", "let-back"):
        page = do(night, f"{action}/{entrant.pk}")
    assert page.text(".night-people .tag") == "left"
    assert points_of(night) == before
    advance()
    assert set(seated_at(tables_of(night)[0])) == set(rest)
    do(night, "join", quitter)
    assert attendance.playing(night).count() == 3


def test_nobody_is_let_back_into_a_night_that_has_filled(monkeypatch):
    monkeypatch.setattr(attendance, "MOST_PLAYERS", 2)
    night = make_night(*people(2))
    entrant = night.entrants.first()
    do(night, f"remove/{entrant.pk}")
    attendance.join(night, *people(1))
    assert "This night is full" in do(night, f"let-back/{entrant.pk}").text()
    assert attendance.playing(night).count() == 2


def test_a_player_who_leaves_keeps_their_points_and_can_join_again():
    quitter, *rest = people(3)
    night = play_round(started_night(quitter, *rest))
    assert "Join again" in do(night, "leave", quitter).text("#own")
    advance()
    assert set(seated_at(tables_of(night)[0])) == set(rest)
    assert len(standings.read(night)) == 3
    do(night, "join", quitter)
    play_round(night)
    advance()
    assert tables_of(night)[0].size == 3


def test_ending_early_lets_the_round_count_and_the_standings_decide():
    night = started_night(*people(4))
    do(night, "end")
    assert night.phase == "playing"
    assert play_round(night).phase == "over"
    leader = night.entrants.get(pk=standings.read(night)[0].entrant_id)
    assert list(listing.won_by(leader.user)) == [night]


def test_ending_early_can_go_straight_to_the_final():
    night = play_round(started_night(*people(5)))
    do(night, "end", final="")
    advance()
    assert tables_of(night)[0].game.rules.match == "elimination"
    assert play_round(night).phase == "over"


def test_cancelling_stops_games_that_nobody_is_watching_and_nobody_wins():
    players = people(4)
    night = play_round(started_night(*players))
    advance()
    page = do(night, "cancel")
    assert page.text("[data-night-over]") == "Cancelled"
    assert tables_of(night)[0].closed_at
    assert tables_of(night)[0].game.ending == Game.Ending.CLOSED
    assert not Seat.objects.exists()
    assert not any(listing.won_by(player) for player in players)


def test_those_who_had_joined_a_coming_night_are_told_that_it_is_off():
    [player] = people(1)
    do(make_night(player, starts=timezone.now() + timedelta(days=2)), "cancel")
    assert "cancelled Friday Whot, which was set for" in Notice.objects.get(user=player).text


def test_running_it_again_makes_one_night_a_week_on_however_often_it_is_asked():
    at = timezone.now().replace(second=0, microsecond=0)
    night = play_night(started_night(*people(2), rounds=1, rules="street", starts=at))
    for _ in range(2):
        do(night, "again")
    again = Night.objects.exclude(pk=night.pk).get()
    assert (again.due_at, again.phase) == (at + timedelta(weeks=1), "waiting")
    assert (again.name, again.rules, again.rounds) == (night.name, night.rules, 1)
    assert not again.entrants.exists()
    assert again.get_absolute_url() in client_of(night.organiser).get(f"/n/{night.code}/").text


def test_a_repeat_keeps_its_hour_when_the_clocks_change(settings):
    settings.TIME_ZONE = "Europe/London"
    london = ZoneInfo("Europe/London")
    night = make_night()
    night.starts_at = datetime(2099, 3, 27, 20, tzinfo=london)
    following = fresh(repeats.following(night, repeats.WEEK))
    assert following.starts_at == datetime(2099, 4, 3, 20, tzinfo=london)
    assert following.starts_at.hour == 19


def admin_form(at, **changes):
    at = timezone.localtime(at)
    fields = {"name": "Lounge night", "listed": "on", "rounds": 3, "time_limit": "00:10:00"}
    start = {"starts_at_0": f"{at:%Y-%m-%d}", "starts_at_1": f"{at:%H:%M}"}
    return fields | start | {"rules": "tender", "clock": 20} | changes


@pytest.mark.parametrize(("repeat", "days"), [("daily", [1]), ("weekly", [7]), ("", [])])
def test_staff_make_a_night_that_the_lounge_shows_and_that_repeats(client, repeat, days):
    staff = client_of(make_staff())
    staff.post("/admin/nights/night/add/", admin_form(timezone.now(), repeat=repeat))
    night = Night.objects.get()
    assert "Lounge night" in client.get("/").text
    assert listing.tonight() == [night]
    for player in people(2):
        do(night, "join", player)
    advance()
    advance()
    assert fresh(night).phase == "playing"
    later = Night.objects.exclude(pk=night.pk)
    assert [one.due_at - night.starts_at for one in later] == [timedelta(one) for one in days]


def test_staff_move_a_night_run_it_and_cancel_one_of_a_series():
    user, at = make_staff(), timezone.now() + timedelta(hours=1)
    staff = client_of(user)
    staff.post("/admin/nights/night/add/", admin_form(at, repeat="daily"))
    night = Night.objects.get()
    before = night.due_at
    moved = admin_form(at + timedelta(hours=1), repeat="daily")
    staff.post(f"/admin/nights/night/{night.pk}/change/", moved)
    assert fresh(night).due_at - before == timedelta(hours=1)
    assert "It takes two players" in do(night, "start", user).text()
    staff.post("/admin/nights/night/", {"action": "cancel", "_selected_action": night.pk})
    assert (fresh(night).phase, night.following.phase) == ("cancelled", "waiting")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"repeat": "daily", "starts_at_0": "", "starts_at_1": ""}, "needs a start time"),
        ({"starts_at_0": "2020-01-01"}, "has passed"),
        ({"time_limit": "90"}, "from one minute"),
        ({"rules": "knockout"}, "valid choice"),
        ({"rounds": 0}, "greater than or equal to 1"),
    ],
)
def test_the_admin_says_what_is_wrong(changes, error):
    form = admin_form(timezone.now(), **changes)
    assert error in client_of(make_staff()).post("/admin/nights/night/add/", form).text
    assert not Night.objects.exists()


def test_a_moved_or_cancelled_nights_calendar_entry_replaces_the_old_one(client):
    at = timezone.now() + timedelta(days=1)
    night = make_night(starts=at)

    def entry():
        [event] = Calendar.from_ical(client.get(f"/n/{night.code}/night.ics").content).events
        return str(event["uid"]), event["sequence"], str(event["status"])

    uid, *_ = entry()
    attendance.join(night, *people(1))
    assert entry() == (uid, 0, "CONFIRMED")
    moved = admin_form(at + timedelta(hours=1))
    client_of(make_staff()).post(f"/admin/nights/night/{night.pk}/change/", moved)
    assert entry() == (uid, 1, "CONFIRMED")
    do(night, "cancel")
    assert entry() == (uid, 2, "CANCELLED")
