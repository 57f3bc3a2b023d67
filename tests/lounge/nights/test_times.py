"""A night's name and start as they are typed, its zone, and its place in a series."""

from datetime import datetime, time, timedelta
from importlib import import_module
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from lounge.nights import organising, repeats
from lounge.nights.models import Night
from tests.support.members import client_of
from tests.support.nights import fresh, make_night
from tests.support.rules import filled_in, make_staff, soup, submit, words
from tests.support.tables import make_user

pytestmark = pytest.mark.usefixtures("lounge_db")

LAGOS, LONDON = ZoneInfo("Africa/Lagos"), ZoneInfo("Europe/London")
ADMIN = "/admin/nights/night/"


def in_days(days, hour=20, minute=0):
    return datetime.combine(timezone.localdate() + timedelta(days), time(hour, minute), LAGOS)


@pytest.fixture
def staff(client):
    client.force_login(make_staff())
    return client


def add(staff, at, **typed):
    start = {"starts_at_0": f"{at:%Y-%m-%d}", "starts_at_1": f"{at:%H:%M}"}
    return submit(staff, f"{ADMIN}add/", "#night_form", **{"name": "Ours", **start, **typed})


def change(staff, night, at=None, **typed):
    start = {"starts_at_0": f"{at:%Y-%m-%d}", "starts_at_1": f"{at:%H:%M}"} if at else {}
    answer = submit(staff, f"{ADMIN}{night.pk}/change/", "#night_form", **start, **typed)
    assert answer.status_code == 302, words(answer, ".errorlist")
    return fresh(night)


def next_after(night):
    organising.cancel(night)
    return Night.objects.get(follows=night)


@pytest.mark.parametrize("clock", ["20.30", "8:30pm", "20h30"])
def test_both_forms_read_a_time_and_a_name_alike(staff, clock):
    at, name = in_days(3, 20, 30), " Fam\u202eily  👨\u200d👩\u200d👧"
    make_night(name=name, starts=f"{at:%d %B %Y} {clock}")
    add(staff, at, name=name, starts_at_1=clock)
    stored = list(Night.objects.values_list("name", "starts_at", "zone"))
    assert stored == [("Family 👨\u200d👩\u200d👧", at, "Africa/Lagos")] * 2


@pytest.mark.parametrize(
    ("clock", "cause"), [("8.30", "8:30am or 8:30pm"), ("", "a date and a time")]
)
def test_both_forms_refuse_an_unclear_time(staff, clock, cause):
    at = in_days(3)
    own = staff.post("/nights/", {"name": "Ours", "starts": f"{at:%Y-%m-%d} {clock}"})
    for answer in own, add(staff, at, starts_at_1=clock):
        assert cause in words(answer, ".errorlist")
    assert not Night.objects.exists()


def test_a_time_limit_is_in_minutes_and_survives_an_edit(staff):
    add(staff, in_days(3), time_limit="15")
    night = change(staff, Night.objects.get(), name="Renamed")
    assert (night.time_limit, night.starts_at) == (timedelta(minutes=15), in_days(3))


@pytest.mark.parametrize("zone", ["Etc/Unknown", "../x"])
def test_an_unknown_zone_is_said_and_the_form_then_works_in_the_lounges(zone):
    client, at = client_of(make_user()), in_days(3)
    refused = client.post("/nights/", {"name": "Ours", "starts": f"{at:%FT%H:%M}", "zone": zone})
    assert "Give the start in Africa/Lagos time" in words(refused, ".errorlist")
    client.post("/nights/", filled_in(refused, "form[action='/nights/']"))
    assert Night.objects.get().starts_at == at
    assert make_night(zone=zone).zone == make_night(zone=zone, starts=at).zone == "Africa/Lagos"


def weeks_after(first, count):
    night = make_night(zone="Europe/London")
    night.starts_at = first
    for _ in range(count):
        night = fresh(repeats.following(night, repeats.WEEK))
        yield f"{night.starts_at.astimezone(LONDON):%-d %b %H:%M}"


def test_a_night_keeps_its_hour_in_its_own_zone():
    first = datetime(2099, 3, 22, 20, tzinfo=LONDON)
    assert list(weeks_after(first, 2)) == ["29 Mar 20:00", "5 Apr 20:00"]


def test_an_hour_that_the_clocks_skip_moves_one_night_only():
    first = datetime(2099, 3, 22, 1, 30, tzinfo=LONDON)
    assert list(weeks_after(first, 2)) == ["29 Mar 02:30", "5 Apr 01:30"]


@pytest.mark.parametrize(("days", "next_in"), [(2, 10), (5, 10), (11, 17)])
def test_moving_one_night_leaves_its_series(staff, days, next_in):
    add(staff, in_days(3), repeat="weekly")
    night = change(staff, Night.objects.get(), in_days(4, 18))
    assert change(staff, night, in_days(days, 21)).due_at == in_days(days, 21)
    assert next_after(night).starts_at == in_days(next_in)


def test_staff_can_move_the_whole_series(staff):
    add(staff, in_days(3), repeat="weekly")
    night = change(staff, next_after(Night.objects.get()), in_days(11, 19), move_series="on")
    assert next_after(night).starts_at == in_days(18, 19)


def test_a_single_night_that_was_moved_runs_again_at_its_new_time(staff):
    night = change(staff, make_night(starts=in_days(3)), in_days(4, 19))
    organising.cancel(night)
    assert organising.run_again(night).starts_at == in_days(11, 19)


def test_the_invitation_gives_the_time_in_the_nights_zone():
    night = make_night(starts=f"{in_days(3):%F} 8pm", zone="America/Bogota")
    page = client_of(night.organiser).get(night.get_absolute_url())
    assert "20:00 (Bogota time)" in unquote(soup(page).select_one("#share .go")["href"])


def test_a_cancelled_night_is_named_by_its_day_in_the_zone_that_is_shown():
    player, day = make_user(), in_days(3)
    organising.cancel(make_night(player, starts=f"{day:%F} 11pm", zone="America/Bogota"))
    page = client_of(player).get("/nights/").text
    assert f"was set for {day + timedelta(1):%A %-d %B}" in page
    assert "05:00 (Lagos time)" in page


def test_the_page_asks_before_starting_a_night_that_has_a_time_and_a_script_need_not():
    def start_button(night):
        page = soup(client_of(night.organiser).get(night.get_absolute_url()))
        [button] = page.select("[formaction$='/start/']")
        return button

    assert start_button(make_night()).find_parent(class_="question") is None
    night = make_night(make_user(), make_user(), starts=in_days(7))
    question = start_button(night).find_parent(class_="question")
    assert question.find_parent(class_="unasked")
    assert "cannot be undone" in question.text
    client_of(night.organiser).post(f"/n/{night.code}/start/")
    assert fresh(night).round == 1


def test_the_name_of_a_stored_nights_rules_is_cleaned():
    Night.objects.filter(pk=make_night().pk).update(rules_name="Ou\u202ers")
    migration = import_module("lounge.nights.migrations.0003_zones_and_slots")
    migration.clean_rules_names(apps, connection.schema_editor())
    assert Night.objects.get().rules_name == "Ours"
