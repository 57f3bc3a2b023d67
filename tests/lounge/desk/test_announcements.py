from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from lounge.desk.models import Announcement
from lounge.realtime import versions
from tests.support.tables import dealt_table, make_user
from tests.support.visitors import Page, Visitor

ADMIN = "/admin/desk/announcement/"


def announce(text, starts=0, ends=3600):
    now = timezone.now()
    return Announcement.objects.create(
        text=text, starts_at=now + timedelta(seconds=starts), ends_at=now + timedelta(seconds=ends)
    )


def shown(client):
    return Page(client.get("/rules/").text).text("#announcement p")


def dismiss(client):
    page = Page(client.get("/rules/").text)
    fields = {one["name"]: one["value"] for one in page.all("#announcement [name]")}
    return client.get(page.all("#announcement form")[0]["action"], fields)


def typed(minutes):
    return f"{timezone.localtime() + timedelta(minutes=minutes):%Y-%m-%dT%H:%M}"


def test_it_shows_only_between_its_start_and_its_end(db, client):
    announce("Later", starts=60), announce("Over", starts=-60, ends=-1)
    assert shown(client) == ""
    announce("Restart <b>soon</b>")
    assert shown(client) == "Restart <b>soon</b>"


def test_dismissing_one_shows_the_next_and_new_words_show_again(db, client):
    announce("Whot night on Friday", starts=-60)
    restart = announce("Restart at ten")
    assert shown(client) == "Restart at ten"
    assert dismiss(client).url == "/rules/"
    assert shown(client) == "Whot night on Friday"
    dismiss(client)
    assert shown(client) == ""
    restart.text = "Restart at nine"
    restart.save()
    assert shown(client) == "Restart at nine"


@pytest.mark.parametrize(
    ("starts", "ends", "refusal"), [(30, 10, "after it starts"), (-30, -10, "has passed")]
)
def test_times_that_nobody_would_see_are_refused(staff, starts, ends, refusal):
    form = {"text": "Restart", "starts_at": typed(starts), "ends_at": typed(ends)}
    assert refusal in staff.post(f"{ADMIN}add/", form).text
    assert not Announcement.objects.exists()


def test_times_and_words_are_read_as_they_were_meant(staff):
    form = {"text": "Back\u202e\nsoon", "starts_at": "2099-03-25 20.30"}
    same = staff.post(f"{ADMIN}add/", form | {"ends_at": "25 March 2099 8:30pm"})
    assert "after it starts" in same.text
    staff.post(f"{ADMIN}add/", form | {"ends_at": "25 March 2099 9pm"})
    made = Announcement.objects.get()
    assert (made.text, made.ends_at - made.starts_at) == ("Back soon", timedelta(minutes=30))


def test_an_impossible_year_is_refused(staff):
    form = {"text": "Restart", "starts_at": "0001-01-01T00:00", "ends_at": "9999-12-31T23:59"}
    assert staff.post(f"{ADMIN}add/", form).text.count("Check the year") == 2


def test_staff_put_one_up_with_the_times_offered_and_take_it_down(staff, client):
    offered = Page(staff.get(f"{ADMIN}add/").text).all("[type=datetime-local]")
    staff.post(
        f"{ADMIN}add/", {"text": "Restart", **{one["name"]: one["value"] for one in offered}}
    )
    assert shown(client) == "Restart"
    staff.post(ADMIN, {"action": "end", "_selected_action": Announcement.objects.get().pk})
    assert shown(client) == ""
    assert LogEntry.objects.count() == 2


def test_it_reaches_sockets_and_polls_and_is_taken_down_by_the_clock(lounge_db, warden, serve):
    table = dealt_table(ada := make_user(), make_user())
    server = serve()
    player, staff = Visitor(server, ada), Visitor(server, warden)
    tabs = [player.watch(table.code), Visitor(server).watch(table.code)]
    seen = tabs[0].all("[data-seen]")[0]["data-seen"]

    def poll():
        nonlocal seen
        headers = {"HX-Request": "true", "X-Seen": seen, "X-Version": versions.current()}
        answer = player.get(table.get_absolute_url(), headers=headers)
        seen = answer.headers["X-Seen"]
        return answer.text

    staff.post(f"{ADMIN}add/", text="Restart", starts_at=typed(-1), ends_at=typed(60))
    for tab in tabs:
        tab.until(lambda tab: tab.text("#announcement p") == "Restart")
    assert "Restart" in poll()
    assert "announcement" not in poll()

    # As another process would, whose message was lost.
    Announcement.objects.update(ends_at=timezone.now() + timedelta(seconds=1))
    for tab in tabs:
        tab.until(lambda tab: not tab.text("#announcement"))
    assert '<div id="announcement" hx-swap-oob="true"></div>' in poll().replace("> <", "><")
    # A page that was offline meanwhile is told too.
    player.watch(table.code).until(lambda tab: 'id="announcement"' in "".join(tab.frames[1:]))
