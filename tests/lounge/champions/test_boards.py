from datetime import UTC, date, datetime, timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lounge.champions import views
from lounge.champions.boards import Board
from lounge.champions.models import Win
from tests.support.results import counted_wins, regular, result
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db

# A Wednesday.
NOW = datetime(2026, 3, 11, 15, tzinfo=UTC)
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.fixture(autouse=True)
def _on_a_wednesday(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)


def rows(client, path="/champions/"):
    found = Page(client.get(path).text).all("[data-player]")
    return [(row["data-player"], int(row["data-wins"])) for row in found]


def test_most_wins_lead_and_a_tie_goes_to_whoever_got_there_first(client):
    ada, bayo, chi, loser = map(regular, ["Ada", "Bayo", "Chi", None])
    for minutes, winner in enumerate([chi, ada, bayo, bayo, ada]):
        result(winner, loser, at=NOW + minutes * MINUTE)
    assert rows(client) == rows(client, "/") == [("Bayo", 2), ("Ada", 2), ("Chi", 1)]
    for place, user in enumerate([bayo, ada, chi], start=1):
        assert Board.today().rank_of(user).place == Board.today().ranks()[user.pk].place == place


def test_the_day_turns_at_midnight_in_lagos_or_where_it_is_set(client, settings):
    midnight = datetime(2026, 3, 10, 23, tzinfo=UTC)
    result(regular("Ada"), regular(), at=midnight - timedelta(seconds=1))
    result(regular("Bayo"), regular(), at=midnight)
    assert rows(client) == [("Bayo", 1)]
    assert rows(client, "/champions/2026-03-10/") == [("Ada", 1)]
    settings.TIME_ZONE = "Europe/London"
    assert result(regular(), regular(), at=midnight).wins.get().day == date(2026, 3, 10)


def test_earlier_days_the_week_and_all_time_are_one_tap_away(client):
    ada = regular("Ada")
    for days in (0, 1, 1, 2, 3):
        result(ada, regular(), at=NOW - days * DAY)
    links = Page(client.get("/champions/").text).all(".spans a")
    assert {link.text: rows(client, link["href"]) for link in links} == {
        "Today": [("Ada", 1)],
        "Earlier": [("Ada", 2)],
        "Ratings": [],
        "Week": [("Ada", 4)],
        "All time": [("Ada", 5)],
    }


@pytest.mark.parametrize("day", ["2026-02-30", "2026-03-12", "0001-01-01", "9999-12-31", "soon"])
def test_a_day_that_has_no_board(client, day):
    assert client.get(f"/champions/{day}/").status_code == 404


def test_your_own_place_shows_however_low_in_a_fixed_number_of_queries(client, monkeypatch):
    monkeypatch.setattr(views, "ROWS", 4)
    me = regular("Me")
    result(me, regular())
    client.force_login(me)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/champions/")
        return len(made)

    alone = queries()
    for _ in range(11):
        result(regular(), me, at=NOW - MINUTE)
    assert queries() == alone
    assert rows(client)[4:] == [("Me", 1)]
    for path in ("/", "/champions/"):
        assert Page(client.get(path).text).text(".own-place") == "You are 12th, with 1 win."


def test_a_suspended_player_is_off_the_board_until_let_back(client):
    ada, bayo = regular("Ada"), regular("Bayo")
    result(ada, bayo, at=NOW - MINUTE)
    result(bayo, ada)
    ada.is_active = False
    ada.save()
    assert rows(client) == [("Bayo", 1)]
    assert Board.today().rank_of(bayo).place == 1
    ada.is_active = True
    ada.save()
    assert rows(client) == [("Ada", 1), ("Bayo", 1)]


def test_staff_void_with_a_reason_and_can_do_nothing_else(client):
    staff, ada = make_user(is_staff=True), regular("Ada")
    staff.user_permissions.set(Permission.objects.filter(codename__endswith="_win"))
    client.force_login(staff)
    first, second = (result(ada, regular("Bayo" + end)).wins.get() for end in "12")
    listing = "/admin/champions/win/"
    ticked = {"action": "void", "index": 0, "_selected_action": first.pk}

    assert "Give a reason" in client.post(listing, ticked | {"reason": " "}, follow=True).text
    assert rows(client) == [("Ada", 2)]
    client.post(listing, ticked | {"reason": "Farming"})
    assert rows(client) == [("Ada", 1)]
    assert "Farming" in client.get(listing, {"q": "ada"}).text

    assert "Bayo2" in client.get(f"{listing}{second.pk}/change/").text
    client.post(f"{listing}{second.pk}/change/", {"void_reason": "Rude", "verdict": "capped"})
    assert rows(client) == []
    assert Win.objects.get(pk=second.pk).verdict == "fair"
    assert LogEntry.objects.filter(user=staff).count() == 2
    client.post(f"{listing}{second.pk}/change/", {"void_reason": ""})
    assert counted_wins(ada) == 1
    for path in ("add/", f"{first.pk}/delete/"):
        assert client.get(listing + path).status_code == 403
