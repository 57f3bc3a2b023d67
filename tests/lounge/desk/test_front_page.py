import time
from datetime import datetime, timedelta
from datetime import time as clock
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lounge.desk import days, headcount, overview, reports
from lounge.desk.models import DayCount, Headcount
from lounge.hall import quick_match
from lounge.nights.models import Night
from lounge.tables.models import Game, RulePreset
from tests.support.members import client_of
from tests.support.results import HOUSE, regular, result
from tests.support.tables import dealt_table, make_user
from tests.support.visitors import Page, Visitor

pytestmark = pytest.mark.django_db


def played(days_ago, *players, at=clock(0, 0), rules="naija-classic"):
    day = timezone.localdate() - timedelta(days=days_ago)
    game = result(*players, announce=False)
    Game.objects.filter(pk=game.pk).update(
        dealt_at=datetime.combine(day, at, timezone.get_current_timezone()),
        preset=RulePreset.objects.get(slug=rules),
    )


def night(name, starts_at):
    preset = RulePreset.objects.first()
    return Night.objects.create(
        name=name, starts_at=starts_at, preset=preset, settings=preset.settings
    )


def counted():
    for day in days.due():
        days.count(day)
    return overview.history()


def charts():
    """Each chart's summary, and its values that are not nought by how many days ago they are."""
    today = timezone.localdate()
    return {
        chart.title: (chart.summary, {(today - day).days: n for day, n in chart.points if n})
        for chart in counted().charts
    }


def shown_now(client):
    tiles = Page(client.get("/admin/").text).all("[data-now]")
    return {tile["data-now"]: int(tile.text) for tile in tiles}


def test_it_shows_what_is_live(staff):
    dealt_table(ada := make_user(), bisi := make_user())
    result(ada, bisi)
    quick_match.join(make_user()), quick_match.join(make_user())
    for reason in "name", "stalling", "cheating":
        reports.send(ada, bisi, reason, None, "")
    assert shown_now(staff) == {"people": 0, "tables": 1, "queue": 2, "reports": 3}
    services = Page(staff.get("/admin/").text).text(".services")
    assert "Database is well" in services


def test_it_lists_tonights_nights_and_not_next_weeks(staff):
    night("Compound Cup", timezone.now()).entrants.create(user=make_user())
    night("Next week", timezone.now() + timedelta(days=7))
    tonight = Page(staff.get("/admin/").text).text("#tonight")
    assert tonight.startswith("Compound Cup private Starts at")
    assert tonight.endswith("1 player")


def test_somebody_on_two_processes_counts_once_and_a_dead_process_not_at_all():
    for people in {"1", "2"}, {"2", "3"}:
        headcount._store(uuid4(), people)
    headcount._store(dead := uuid4(), {"4"})
    Headcount.objects.filter(pk=dead).update(at=timezone.now() - timedelta(minutes=1))
    assert headcount.people_here() == 3


def test_the_real_server_counts_people_and_games_by_itself(lounge_db, staff, serve):
    table = dealt_table(ada := make_user(), bisi := make_user())
    server = serve()
    tabs = [Visitor(server, who).watch(table.code) for who in (ada, ada, None)]
    Visitor(server, bisi).get("/rules/")
    deadline = time.monotonic() + 60
    while shown_now(staff)["people"] != 3 or not DayCount.objects.exists():
        assert time.monotonic() < deadline, shown_now(staff)
        time.sleep(0.3)
    assert DayCount.objects.latest("day").games_with_people == 1
    for tab in tabs:
        tab.socket.close()


def test_players_games_and_sign_ups_fall_on_the_lounges_own_days():
    ada, bisi, guest = regular(), regular(), make_user(is_guest=True)
    make_user(), make_user(date_joined=timezone.now() - timedelta(days=3))
    played(30, ada, bisi)
    played(29, ada, HOUSE)
    played(1, ada, bisi, HOUSE, at=clock(23, 59, 59), rules="street")
    played(0, ada, HOUSE), played(0, ada, guest), played(0, guest, HOUSE, HOUSE)
    found = charts()
    assert found["Players"] == ("2 today", {29: 1, 1: 2, 0: 2})
    assert found["Games against people"] == ("1 today, 2 in all", {1: 1, 0: 1})
    assert found["Games against the house"] == ("2 today, 3 in all", {29: 1, 0: 2})
    assert found["Sign-ups"] == ("1 today, 2 in all", {3: 1, 0: 1})
    assert counted().presets == [("Naija Classic", 4), ("Street", 1)]


def test_a_newcomer_who_comes_back_counts_once_by_the_day_of_their_first_game():
    for visits in [10, 10], [10, 9, 8, 7], [10, 3], [10, 2], [40, 10, 9], [1, 0], [0]:
        player = regular()
        for days_ago in visits:
            played(days_ago, player, HOUSE)
    found = charts()
    assert found["Newcomers back the next day"] == ("2 of 5 (40%)", {10: 1, 1: 1})
    assert found["Newcomers back within a week"] == ("3 of 5 (60%)", {10: 2, 1: 1})


def test_a_past_day_is_counted_once_and_today_again_after_a_rest():
    played(3, ada := regular(), HOUSE)
    counted()
    assert days.due() == []
    played(0, ada, HOUSE)
    DayCount.objects.exclude(due_at=None).update(due_at=timezone.now())
    assert days.due()[0] == timezone.localdate()
    assert timezone.localdate() - timedelta(days=3) not in days.due()
    assert charts()["Players"][1] == {3: 1, 0: 1}


def test_the_queries_are_fixed_and_none_reads_a_finished_game(staff):
    def queries():
        counted()
        with CaptureQueriesContext(connection) as asked:
            assert "The last 30 days" in staff.get("/admin/").text
        return [query["sql"] for query in asked]

    queries()
    before = queries()
    for days_ago in range(6):
        played(days_ago, ada := make_user(), bisi := make_user())
        reports.send(ada, bisi, "name", None, "")
        night("Cup", timezone.now()).entrants.create(user=ada)
    after = queries()
    assert len(after) == len(before)
    assert not [sql for sql in after if "tables_player" in sql or "tables_move" in sql]
    assert all(
        'NOT "tables_game"."announced"' in sql for sql in after if 'FROM "tables_game' in sql
    )


def test_staff_outside_the_group_see_no_figures():
    assert shown_now(client_of(make_user(is_staff=True))) == {}
