import json
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lounge.desk import reports
from lounge.desk.models import Report
from lounge.tables.models import Table
from tests.support.members import client_of
from tests.support.results import result, sign_in_as_member
from tests.support.rules import make_staff
from tests.support.tables import dealt_table, make_user
from tests.support.visitors import Page

QUEUE = "/admin/desk/report/"


@pytest.fixture
def ada(db):
    return make_user("Ada")


@pytest.fixture
def rogue(db):
    return make_user("Rogue")


def address(player, table=None):
    return f"/players/{player.pk}/report/" + (f"?table={table.code}" if table else "")


def send(reporter, player, reason="stalling", table=None, **fields):
    return client_of(reporter).post(address(player, table), {"reason": reason, **fields})


def close(staff, player, outcome="acted", why="Seen in the replay"):
    [up_to] = Page(staff.get(QUEUE).text).all(f"[data-reported='{player.pk}'] [name=up_to]")
    form = {"up_to": up_to["value"], "outcome": outcome, "why": why}
    return lambda: staff.post(f"{QUEUE}close/{player.pk}/", form)


def test_from_a_table_it_carries_that_game_and_leads_back(ada, rogue):
    table = dealt_table(ada, rogue)
    assert table.game.key not in client_of(ada).get(address(rogue, table)).text
    assert send(ada, rogue, table=table).url == table.get_absolute_url()
    report = Report.objects.get()
    assert (report.reporter, report.player, report.game) == (ada, rogue, table.game)


def test_it_keeps_the_game_that_its_form_showed_though_another_was_dealt(ada, rogue):
    first = result(ada, rogue)
    Table.objects.filter(pk=first.table_id).update(game=first)
    [shown] = Page(client_of(ada).get(address(rogue, first.table)).text).all("[name=game]")
    Table.objects.filter(pk=first.table_id).update(game=result(ada, rogue, table=first.table))
    send(ada, rogue, table=first.table, game=shown["value"])
    assert Report.objects.get().game == first


def test_from_a_profile_it_carries_their_last_game_together_and_no_other(ada, rogue):
    elsewhere = result(rogue, make_user())
    assert send(ada, rogue, game=elsewhere.pk).url == rogue.get_absolute_url()
    assert Report.objects.get().game is None
    result(ada, rogue)
    last, _ = result(rogue, ada), result(rogue, make_user())
    send(ada, rogue)
    assert Report.objects.latest("pk").game == last


def test_what_cannot_be_a_report_is_refused(ada, rogue, client):
    assert "Choose what went wrong" in send(ada, rogue, "losing").text
    assert send(ada, ada).status_code == 302
    assert client.post(address(rogue), {"reason": "name"}).url.startswith("/accounts/login/")
    assert not Report.objects.exists()


def test_repeats_are_free_and_new_reports_are_limited(ada, rogue, monkeypatch):
    monkeypatch.setattr("lounge.lib.limits.time.time", lambda: 1_800_000_000)
    for _ in range(7):
        assert send(ada, rogue).status_code == 302
    assert [send(ada, make_user()).status_code for _ in range(5)] == [302] * 4 + [429]
    assert Report.objects.count() == 5


def test_the_queue_is_grouped_by_player_with_the_most_complained_of_first(staff, ada, rogue):
    for reason in "name", "cheating", "pestering":
        send(rogue, ada, reason)
    send(ada, rogue), send(make_user(), rogue)
    page = Page(staff.get(QUEUE).text)
    assert [int(one["data-reported"]) for one in page.all("[data-reported]")] == [rogue.pk, ada.pk]
    assert "2 open, from 2 people: Stalling × 2" in page.text("[data-reported]")


def test_the_queue_takes_the_same_queries_however_long_it_is(staff, ada):
    counts = []
    for _ in range(3):
        reports.send(ada, player := make_user(), "name", result(ada, player), "")
        with CaptureQueriesContext(connection) as queries:
            staff.get(QUEUE)
        counts.append(len(queries))
    assert counts[1] == counts[2]


@pytest.mark.parametrize(
    ("outcome", "said"), [("acted", "acted on it"), ("no-action", "nothing needed doing")]
)
def test_closing_tells_each_reporter_once_and_is_logged(staff, warden, ada, rogue, outcome, said):
    send(ada, rogue), send(ada, rogue, "name")
    closing = close(staff, rogue, outcome)
    send(latecomer := make_user(), rogue)
    closing(), closing()
    text = ada.notices.get().text
    assert said in text
    assert "Stalling, An offensive name" in text
    assert Report.objects.get(closed_at=None).reporter == latecomer
    entry = LogEntry.objects.get()
    assert (entry.user, entry.object_id) == (warden, str(rogue.pk))
    assert entry.change_message.endswith(": Seen in the replay")


def test_closing_takes_a_reason(staff, ada, rogue):
    send(ada, rogue)
    close(staff, rogue, why=" ")()
    assert Report.objects.get().closed_at is None


def test_the_reported_player_learns_neither_who_nor_when(staff, ada, rogue):
    def download():
        return json.loads(client_of(rogue).get("/accounts/download/").getvalue())

    before = download()
    send(ada, rogue)
    assert {**download(), "account": None} == {**before, "account": None}
    close(staff, rogue)()
    assert download()["desk"]["reports_about_you"] == {"stalling": 1}
    assert "Ada" not in str(download())
    assert not rogue.notices.exists()


def test_nor_does_a_reported_member_of_staff(staff, warden, ada):
    send(ada, warden)
    report = Report.objects.get()
    players = "/admin/accounts/user"
    for path in QUEUE, f"{players}/{warden.pk}/change/", f"{players}/{ada.pk}/change/":
        assert "Stalling" not in staff.get(path).text
    assert staff.get(f"{QUEUE}{report.pk}/change/").status_code == 302
    staff.post(f"{QUEUE}close/{warden.pk}/", {"up_to": report.pk, "outcome": "acted", "why": "x"})
    assert Report.objects.get().closed_at is None
    close(colleague := client_of(make_staff()), warden)()
    assert "your report" in colleague.get(f"{players}/{ada.pk}/change/").text
    assert "your report" not in staff.get(f"{players}/{ada.pk}/change/").text


def test_staff_see_the_name_that_was_reported(staff, ada):
    guest = make_user(is_guest=True, nickname="Foul")
    send(ada, guest, "name")
    client_of(guest).post("/accounts/name/", {"name": "Angel"})
    assert "then called Foul (guest)" in staff.get(QUEUE).text


def test_signing_in_leaves_nobody_reporting_themselves(ada):
    send(guest := make_user(is_guest=True), ada), send(ada, guest)
    sign_in_as_member(guest, ada)
    assert not Report.objects.exists()


def test_a_report_is_kept_for_a_year_once_closed(ada, rogue):
    long_ago = timezone.now() - timedelta(days=366)
    for reason, closed_at in ("name", long_ago), ("stalling", None), ("cheating", timezone.now()):
        Report.objects.create(
            reporter=ada, player=rogue, reason=reason, at=long_ago, closed_at=closed_at
        )
    reports.delete_old()
    assert {report.reason for report in Report.objects.all()} == {"stalling", "cheating"}
