"""What staff do from a player's page."""

import json
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts import suspensions, zones
from accounts.models import User
from lounge.desk import reports
from lounge.desk.models import Note, Report
from lounge.tables.models import Seat
from tests.support.members import client_of, make_member, sign_in, who_is
from tests.support.results import HOUSE, result, sign_in_as_member
from tests.support.tables import make_user, waiting_table
from tests.support.visitors import Page

PLAYERS = "/admin/accounts/user/"


@pytest.fixture
def ada(db):
    return make_member("Ada")


def take(staff, name, player, **fields):
    return staff.post(f"{PLAYERS}{player.pk}/{name}/", {"sure": "yes", **fields})


def logged():
    return [(one.user.name, one.object_repr, one.change_message) for one in LogEntry.objects.all()]


def told(client):
    return Page(client.get("/rules/").text).text("#unread p")


def run_out(user):
    User.objects.filter(pk=user.pk).update(suspended_until=timezone.now())


def test_the_page_shows_games_reports_notices_notes_and_the_log(staff, ada):
    game = result(ada, bisi := make_user("Bisi"), HOUSE)
    reports.send(bisi, ada, "stalling", game, "")
    reports.send(ada, bisi, "pestering", None, "")
    take(staff, "notice", ada, text="Play <b>on</b>")
    take(staff, "note", ada, text="Warned once")
    page = Page(staff.get(f"{PLAYERS}{ada.pk}/change/").text)
    assert "Won against Bisi" in page.text("#games")
    assert "Stalling from Bisi" in page.text("#reports")
    assert "Pestering about Bisi" in page.text("#reports")
    assert "From the staff: Play <b>on</b>" in page.text("#notices")
    assert "Warned once Warden" in page.text("#notes")
    assert "Sent a notice: Play <b>on</b> Warden" in page.text("#log")
    assert told(client_of(ada)) == "From the staff: Play <b>on</b>"


def test_a_suspension_says_how_long_and_why_and_frees_the_seat(lounge_db, staff, ada):
    waiting_table(ada)
    client = client_of(ada)
    take(staff, "suspend", ada, length="72", reason="You kept stalling.")
    ada.refresh_from_db()
    assert abs(ada.suspended_until - timezone.now() - timedelta(days=3)) < timedelta(minutes=5)
    until = f"until {zones.for_reader(ada.suspended_until, None, 'long')}"
    assert who_is(client) is None
    assert not Seat.objects.exists()
    terms = f"{until}. Their reason: You kept stalling."
    assert terms in told(client)
    assert terms in sign_in(Client(), "Ada").text
    assert "stalling" not in sign_in(Client(), "Ada", "a wrong guess").text
    assert logged() == [("Warden", "Ada", f"Suspended {until}: You kept stalling.")]


def test_only_a_suspension_whose_time_is_up_ends_by_itself(staff, ada):
    longer, for_good, client = make_user(), make_user(), client_of(ada)
    for player, length in (ada, "1"), (longer, "1"), (for_good, "for-good"):
        take(staff, "suspend", player, length=length, reason="Rude")
    run_out(ada)
    suspensions.lift_expired()
    assert set(User.objects.filter(is_active=False)) == {longer, for_good}
    assert who_is(client) == ada
    assert told(client).startswith("Your suspension is over.")
    assert told(client).endswith("for this reason: Rude")


def test_signing_in_need_not_wait_for_the_job(staff, ada, client):
    take(staff, "suspend", ada, length="1", reason="Rude")
    run_out(ada)
    sign_in(client, "Ada")
    assert who_is(client) == ada


def test_a_suspension_made_longer_is_told_again_and_not_lifted_by_a_stale_job(staff, ada):
    client = client_of(ada)
    take(staff, "suspend", ada, length="1", reason="Rude")
    run_out(ada)
    ada.refresh_from_db()
    take(staff, "suspend", ada, length="for-good", reason="And worse")
    suspensions.lift_if_expired(ada)
    assert told(client).endswith("for good. Their reason: And worse")


@pytest.mark.parametrize("fields", [{"length": "24", "reason": " "}, {"reason": "Rude"}])
def test_nobody_is_suspended_without_a_length_and_a_reason(staff, ada, fields):
    assert "This field is required" in take(staff, "suspend", ada, **fields).text
    assert who_is(client_of(ada)) == ada
    assert logged() == []


def test_the_list_asks_why_before_suspending_or_restoring_several(staff, warden, ada):
    ids = [ada.pk, make_user("Bisi").pk, warden.pk]
    for action, suspended in ("suspend", 2), ("restore", 0):
        asked = Page(staff.post(PLAYERS, {"action": action, "_selected_action": ids}).text)
        assert User.objects.filter(is_active=False).count() == 2 - suspended
        form = {
            "action": asked.all("[name=action]")[0]["value"],
            "_selected_action": [one["value"] for one in asked.all("[name=_selected_action]")],
        }
        staff.post(PLAYERS, form | {"sure": "yes", "length": "for-good", "reason": "One person"})
        assert User.objects.filter(is_active=False).count() == suspended
    assert sorted(logged()) == [
        ("Warden", name, f"{what}: One person")
        for name in ("Ada", "Bisi")
        for what in ("Lifted the suspension", "Suspended for good")
    ]


def test_an_action_can_close_the_reports_that_its_page_showed(staff, ada):
    reports.send(bisi := make_user(), ada, "stalling", None, "")
    [shown] = Page(staff.get(f"{PLAYERS}{ada.pk}/notice/").text).all("[name=close_up_to]")
    reports.send(make_user(), ada, "name", None, "")
    take(staff, "notice", ada, text="Play on", close="on", close_up_to=shown["value"])
    assert dict(Report.objects.values_list("reason", "outcome")) == {
        "stalling": "acted",
        "name": "",
    }
    assert "acted on it" in told(client_of(bisi))


def test_somebody_who_may_only_look_can_do_nothing(ada):
    looker = make_user(is_staff=True)
    looker.user_permissions.set(Permission.objects.filter(codename="view_user"))
    Note.objects.create(player=ada, text="For the staff")
    client = client_of(looker)
    page = client.get(f"{PLAYERS}{ada.pk}/change/").text
    assert "Recent games" in page
    assert "For the staff" not in page
    for name in "notice", "note", "suspend", "restore":
        assert take(client, name, ada, text="x", reason="x", length="1").status_code == 403


def test_the_log_follows_a_guest_and_is_in_the_download_without_the_staffs_names(staff, ada):
    guest = make_user(is_guest=True)
    take(staff, "note", guest, text="Warned")
    sign_in_as_member(guest, ada)
    text = client_of(ada).get("/accounts/download/").getvalue().decode()
    assert [one["what"] for one in json.loads(text)["desk"]["staff_actions"]] == [
        "Added a note: Warned"
    ]
    assert "Warden" not in text
