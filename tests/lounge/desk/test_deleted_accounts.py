"""What staff can still rely on once an account has been deleted."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts import guests
from accounts.models import User
from lounge.desk import erasing, reports
from lounge.desk.models import DeletedAccount, Report
from lounge.profiles.erasure import erase
from tests.support import database
from tests.support.homes import furnished
from tests.support.members import client_of
from tests.support.results import regular, result
from tests.support.rules import make_staff
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")

PLAYERS, QUEUE = "/admin/accounts/user/", "/admin/desk/report/"


def take(staff, name, player, **fields):
    staff.post(f"{PLAYERS}{player.pk}/{name}/", {"sure": "yes", **fields})


def record(staff):
    return Page(
        staff.get(f"/admin/desk/deletedaccount/{DeletedAccount.objects.get().pk}/change/").text
    )


def close(staff, group):
    page = Page(staff.get(QUEUE).text)
    [form], [up_to] = (
        page.all(f"[data-reported='{group}'] {one}") for one in ("form", "[name=up_to]")
    )
    fields = {"up_to": up_to["value"], "outcome": "acted", "why": "Seen"}
    return lambda: staff.post(form["action"], fields, follow=True)


def test_decisions_stay_and_every_word_about_the_person_goes(staff, warden):
    rogue, words = regular("Folasade"), "Folasade: on 0803 555 0100"
    reports.send(make_user("Ada"), rogue, "cheating", game := result(rogue, regular()), "")
    close(staff, rogue.pk)()
    take(staff, "note", rogue, text=words)
    take(staff, "notice", rogue, text=words)
    take(staff, "suspend", rogue, length="for-good", reason=words)
    take(staff, "restore", rogue, reason=words)
    staff.post(f"{PLAYERS}{rogue.pk}/change/", {"name": "Folasade Two", "why": words})
    voiding = {"action": "void", "_selected_action": game.wins.get().pk, "reason": words}
    staff.post("/admin/champions/win/", voiding)
    home = furnished(User.objects.get(pk=rogue.pk)).table
    resetting = {"action": "reset", "_selected_action": home.pk, "sure": "yes"}
    staff.post("/admin/tables/table/", resetting)
    assert LogEntry.objects.filter(object_id=home.pk, change_message="Reset.").exists()
    before = list(LogEntry.objects.values_list("pk", "user", "action_time"))

    erase(User.objects.get(pk=rogue.pk))
    assert list(LogEntry.objects.values_list("pk", "user", "action_time")) == before
    stored = str(database.rows()).lower()
    assert "folasade" not in stored
    assert "0803 555" not in stored
    page = record(staff)
    assert "Cheating from Ada" in page.text("#reports")
    assert "Acted on" in page.text("#reports")
    for decision in (
        *("Closed reports (1), acted on", "Added a note", "Sent a notice"),
        *("Suspended for good", "Lifted the suspension", "Renamed"),
    ):
        assert f"{decision} Warden" in page.text("#log")


def test_open_reports_stay_open_until_staff_close_them(staff):
    ada, rogues = make_user("Ada"), [make_user(), make_user()]
    for rogue in rogues:
        reports.send(ada, rogue, "cheating", None, "")
    stale = close(staff, rogues[0].pk)
    for rogue in rogues:
        erase(rogue)
    assert "still open" in stale().text
    first, second = DeletedAccount.objects.order_by("pk")
    assert f"{first} ›" in Page(staff.get(QUEUE).text).text("[data-reported] h2")
    assert str(first) in staff.get(f"{PLAYERS}{ada.pk}/change/").text
    close(staff, f"deleted-{first.pk}")()
    assert Report.objects.get(closed_at=None).deleted == second
    assert "acted on it" in client_of(ada).get("/rules/").text
    close(staff, f"deleted-{second.pk}")()
    assert ada.notices.count() == 2


def test_a_report_outlives_whoever_sent_it(staff):
    reports.send(ada := make_user(), rogue := make_user(), "pestering", None, "")
    erase(ada)
    assert "Pestering from a deleted account" in Page(staff.get(QUEUE).text).text("[data-reported]")
    close(staff, rogue.pk)()
    assert Report.objects.get().outcome == "acted"


def test_the_clean_up_of_idle_guests_keeps_the_record_too(staff):
    guest = make_user(is_guest=True, date_joined=timezone.now() - timedelta(days=400))
    take(staff, "note", guest, text="Rude")
    assert guests.delete_idle_guests() == 1
    assert "Added a note Warden" in record(staff).text("#log")


def test_an_account_that_staff_never_met_leaves_no_record():
    erase(make_user())
    assert not DeletedAccount.objects.exists()
    assert not User.objects.exists()


def test_what_staff_did_outlives_their_accounts(staff):
    rogue = make_user()
    for name in "Folasade", "Folake":
        colleague = make_staff(name)
        take(client_of(colleague), "notice", rogue, text="Play on")
        erase(colleague)
    shown = Page(staff.get(f"{PLAYERS}{rogue.pk}/change/").text).text("#log")
    assert shown.count("Sent a notice: Play on (former staff)") == 2
    assert "fola" not in str(database.rows()).lower()

    stand_in = User.objects.get(username=erasing.FORMER_STAFF)
    assert not stand_in.has_usable_password()
    assert stand_in not in staff.get(PLAYERS).context["cl"].result_list
    assert staff.get(f"{PLAYERS}{stand_in.pk}/restore/").status_code == 404
