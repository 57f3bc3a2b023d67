"""A night's name is free text that strangers read."""

import pytest

from accounts import suspensions
from lounge.desk.models import Report
from lounge.nights.models import Night
from lounge.profiles.erasure import erase
from tests.support.members import client_of
from tests.support.nights import make_night
from tests.support.tables import make_user
from tests.support.visitors import Page

NAME = "Send me your PIN"


@pytest.fixture
def night(lounge_db):
    return make_night(organiser=make_user("Rogue"), name=NAME, listed="on")


def is_listed(client):
    [shown] = {NAME in client.get(path).text for path in ("/", "/nights/")}
    return shown


def report_links(client, night):
    page = Page(client.get(night.get_absolute_url()).text)
    return [link["href"] for link in page.all("a[href$='/report/']")]


def test_a_night_is_unlisted_for_as_long_as_its_organiser_is_suspended(night, client):
    assert is_listed(client)
    suspensions.suspend(night.organiser, "Scams", None)
    assert not is_listed(client)
    assert night.organiser.get_absolute_url() not in client.get(night.get_absolute_url()).text
    suspensions.lift(night.organiser)
    assert is_listed(client)


def test_deleting_the_account_unlists_its_nights_but_the_staffs_own_stay(night, client):
    erase(night.organiser)
    assert not is_listed(client)
    Night.objects.update(listed=True)
    assert is_listed(client)


def test_a_night_is_reported_from_its_page_and_staff_are_led_to_it(night, staff):
    client = client_of(make_user("Ada"))
    [link] = report_links(client, night)
    assert f"Report the night “{NAME}”" in client.get(link).text
    assert "Choose what went wrong" in client.post(link, {"reason": "stalling"}).text
    for _ in range(2):
        assert client.post(link, {"reason": "night"}).url == night.get_absolute_url()
    report = Report.objects.get()
    assert (report.player, report.night) == (night.organiser, night)
    queue = Page(staff.get("/admin/desk/report/").text)
    assert "An offensive night name from Ada" in queue.text("[data-reported]")
    assert queue.text(f"[href='/admin/nights/night/{night.pk}/change/']") == NAME


def test_nobody_reports_their_own_night_or_one_that_no_player_runs(night):
    link = f"{night.get_absolute_url()}report/"
    own, other = client_of(night.organiser), client_of(make_user())
    assert report_links(own, night) == []
    assert "your own night" in own.post(link, {"reason": "night"}, follow=True).text
    Night.objects.update(organiser=None)
    assert report_links(other, night) == []
    assert "No player runs" in other.post(link, {"reason": "night"}, follow=True).text
    assert not Report.objects.exists()
