"""Which notices become alerts, for whom, and when."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts import notices
from accounts.models import Notice
from lounge.alerts import delivery, quiet_hours
from lounge.alerts.models import Kind, club_switch
from lounge.clubs import playing
from lounge.hall import blocks, challenges, follows, invitations
from lounge.lib.outbox.models import Outgoing
from lounge.nights import attendance, organising, reminders
from lounge.nights.notices import Moved
from lounge.tables import actions
from tests.support.clubs import make_club, set_night
from tests.support.hall import put_in_the_lounge
from tests.support.members import make_member, quick_hashing, sign_in
from tests.support.nights import make_night
from tests.support.notices import say
from tests.support.outbox import come_due, send_all
from tests.support.push import zone_where_it_is
from tests.support.solo import send_deal
from tests.support.tables import make_user, waiting_table

MINUTE = timedelta(minutes=1)


@pytest.fixture
def ada(service):
    ada = make_user("Ada", time_zone=zone_where_it_is(12))
    ada.phone = service.turn_on(ada)
    return ada


@pytest.fixture
def bisi(lounge_db):
    return make_user("Bisi")


def deliver():
    come_due()
    send_all()


def move_to(user, hour):
    user.time_zone = zone_where_it_is(hour)
    user.save(update_fields=["time_zone"])


def in_minutes(count):
    return (timezone.now() + count * MINUTE).isoformat()


def test_a_challenge_arrives_signed_and_sealed_on_each_device(service, ada, bisi):
    service.turn_on(ada)
    challenges.send(bisi, ada)
    send_all()
    assert not service.pushes
    deliver()
    first, second = service.pushes
    assert first.endpoint != second.endpoint
    assert first.message["body"] == ada.notices.get().text
    assert "Bisi" in first.message["body"]
    assert (first.message["title"], first.message["data"]) == ("Whot Lounge", "/")
    assert 0 < first.ttl <= 5 * 60
    assert not Outgoing.objects.exists()


def test_each_kind_opens_its_own_page(service, ada, bisi):
    night = make_night(ada, starts=in_minutes(9))
    reminders.send_ahead()
    club = make_club(bisi, ada)
    playing.call(club, bisi)
    table = waiting_table(ada, seats=2)
    actions.sit(table, bisi)
    deliver()
    pages = {one.get_absolute_url() for one in (night, club, table)}
    assert {one.message["data"] for one in service.pushes} == pages


def test_a_night_that_is_cancelled_after_its_start_time_is_an_alert(service, ada, bisi):
    organising.cancel(make_night(ada, starts=in_minutes(-2)), bisi)
    deliver()
    assert [one.message["body"][:14] for one in service.pushes] == ["Bisi cancelled"]


def test_a_deal_that_is_sent_is_an_alert(service, ada, bisi):
    deal = send_deal(bisi, to=ada)
    deliver()
    assert [one.message["data"] for one in service.pushes] == [deal.get_absolute_url()]


def test_somebody_with_alerts_is_told_though_a_hidden_page_lists_them(service, ada, bisi):
    night = make_night(ada, bisi, starts=in_minutes(9))
    assert attendance.present(night).count() == 2
    reminders.send_ahead()
    assert [notice.user for notice in Notice.objects.all()] == [ada]


def test_a_friends_invitation_is_an_alert_though_a_hidden_page_is_in_the_lounge(service, ada, bisi):
    put_in_the_lounge(ada)
    follows.follow(ada, bisi)
    for sender in bisi, (stranger := make_user()):
        invitations.send(sender, ada, invitations.Place.at(waiting_table(sender)))
    deliver()
    assert [one.message["body"][:16] for one in service.pushes] == ["Bisi invites you"]
    assert invitations.awaiting_answer().get().sender == stranger


def test_no_other_notice_is_an_alert(service, ada):
    say(ada, "Keep your streak!")
    assert not Outgoing.objects.exists()


def test_a_page_in_view_stops_it(service, ada, bisi):
    challenges.send(bisi, ada)
    assert b"/accounts/notices/seen/" in ada.phone.get("/").content
    assert ada.phone.post("/accounts/notices/seen/").status_code == 204
    deliver()
    assert not service.asked
    page = ada.phone.get("/").content
    assert b"Bisi challenges you" in page
    assert b"/accounts/notices/seen/" not in page


@pytest.mark.parametrize(
    "happen",
    [
        lambda ada, bisi: challenges.take_back(bisi, ada),
        lambda ada, bisi: notices.mark_read(ada.notices.get()),
        lambda ada, bisi: ada.notices.update(expires_at=timezone.now()),
        lambda ada, bisi: blocks.add(ada.pk, bisi.pk),
        lambda ada, bisi: ada.phone.post("/accounts/logout/"),
        lambda ada, bisi: ada.phone.post("/alerts/", {"stop": ""}),
        lambda ada, bisi: ada.phone.post("/alerts/", {"on": ["night", "deal"]}),
        lambda ada, bisi: type(ada).objects.filter(pk=ada.pk).update(is_active=False),
        lambda ada, bisi: ada.delete(),
    ],
    ids=[
        "withdrawn",
        "read",
        "lapsed",
        "blocked",
        "signed-out",
        "stopped",
        "turned-off",
        "suspended",
        "deleted",
    ],
)
def test_one_that_is_no_longer_wanted_is_never_sent(service, ada, bisi, happen):
    challenges.send(bisi, ada)
    assert Outgoing.objects.exists()
    happen(ada, bisi)
    deliver()
    assert not service.asked
    assert not Outgoing.objects.exists()


def test_a_later_alert_replaces_an_earlier_one_wherever_that_has_got_to(service, ada, bisi):
    night = make_night(ada, organiser=bisi, starts=in_minutes(120))
    notices.tell(ada, Moved(night, bisi))
    deliver()
    notices.tell(ada, Moved(night, bisi))
    organising.cancel(night, bisi)
    deliver()
    moved, cancelled = service.pushes
    assert ("moved" in moved.message["body"], "cancelled" in cancelled.message["body"]) == (1, 1)
    assert (moved.topic, moved.message["tag"]) == (cancelled.topic, cancelled.message["tag"])
    assert 110 * 60 < moved.ttl <= 120 * 60 < cancelled.ttl


def test_two_friends_do_not_replace_each_other(service, ada, bisi):
    for friend in bisi, make_user():
        challenges.send(friend, ada)
    deliver()
    assert len({one.topic for one in service.pushes}) == 2


def test_one_club_can_be_turned_off_with_its_nights(service, ada, bisi):
    loud, wanted = make_club(bisi, ada), make_club(bisi, ada, name="Office")
    ada.phone.post("/alerts/", {"on": [*Kind.values, club_switch(wanted.pk)]})
    for club in loud, wanted:
        playing.call(club, bisi)
        set_night(club, bisi, in_minutes(9))
    reminders.send_ahead()
    deliver()
    assert [one.message["data"] for one in service.pushes] == [wanted.get_absolute_url()] * 2


def test_at_night_only_a_night_that_was_joined_gets_through(service, ada, bisi):
    move_to(ada, 23)
    night = make_night(ada, starts=in_minutes(9))
    set_night(make_club(bisi, ada), bisi, in_minutes(9))
    reminders.send_ahead()
    deliver()
    assert [one.message["data"] for one in service.pushes] == [night.get_absolute_url()]
    assert not delivery.can_reach(ada, Kind.GAME)


def test_what_is_still_true_in_the_morning_goes_then(service, ada, bisi):
    move_to(ada, 23)
    send_deal(bisi, to=ada)
    deliver()
    assert (Outgoing.objects.get().due_at, service.asked) == (quiet_hours.next_end(ada), [])
    move_to(ada, 20)
    deliver()
    [push] = service.pushes
    assert push.ttl <= 2 * 60 * 60, "a phone that is off would be woken after 22:00"


@pytest.mark.parametrize(
    ("utc", "quiet"),
    [("20:59", False), ("21:00", True), ("00:30", True), ("05:59", True), ("06:00", False)],
)
def test_quiet_hours_follow_the_persons_clock_on_the_day_it_changes(db, monkeypatch, utc, quiet):
    person = make_user(time_zone="Europe/London")
    now = datetime.fromisoformat(f"2027-03-28T{utc}").replace(tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert quiet_hours.are_now(person) is quiet


def test_it_is_worded_in_its_readers_language(service, ada, bisi):
    ada.language = "fr"
    ada.save(update_fields=["language"])
    challenges.send(bisi, ada)
    deliver()
    assert service.pushes[0].message["lang"] == "fr"


def test_alerts_follow_a_guest_who_signs_in(service, settings, bisi):
    quick_hashing(settings)
    member = make_member("Chidi", time_zone=zone_where_it_is(12))
    sign_in(service.turn_on(make_user(is_guest=True)), "Chidi")
    assert delivery.can_reach(member, Kind.GAME)
