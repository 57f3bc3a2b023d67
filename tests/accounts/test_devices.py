"""Where a person is signed in, and being told of it."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import guests, keeping, notices
from accounts.models import Device, User
from accounts.sessions import SessionStore
from lounge.realtime import sockets
from tests.guards.lines import answers_a_ping, until_closed, until_heard
from tests.support.members import PASSWORD, client_of, make_member, sign_in, sign_up, who_is
from tests.support.tables import make_user
from tests.support.visitors import Page, Visitor
from tests.support.ways_in import ANDROID, NEW_PASSWORD, browser, marked, notice_on

NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def listed(client):
    return [one.text for one in Page(client.get("/accounts/devices/").text).all(".held b")]


def device_of(client):
    return Device.objects.get(session=client.cookies["sessionid"].value)


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/"])
def test_a_new_device_is_listed_and_only_the_others_are_told(db, door):
    old = browser(ada := make_member("Ada", is_staff=True))
    sign_in(new := browser(headers={"User-Agent": ANDROID}), "Ada", path=door)
    new.post("/accounts/notices/read/", {"notice": ada.notices.get().pk})
    assert notice_on(new) == ""
    assert notice_on(old).endswith(": Chrome Mobile on Android.")
    assert listed(new) == listed(old)[::-1] == ["Chrome Mobile on Android", "An unknown browser"]


def test_a_person_signs_out_one_device_or_all_the_others_and_nobody_elses(db):
    ada, bisi = make_user(), make_user()
    here, one, other, theirs = (client_of(user) for user in (ada, ada, ada, bisi))
    for chosen in device_of(one).pk, device_of(theirs).pk, device_of(here).pk:
        here.post("/accounts/devices/", {"device": chosen})
    assert [who_is(client) for client in (here, one, other, theirs)] == [ada, None, ada, bisi]
    here.post("/accounts/devices/", {"device": "others"})
    assert [who_is(client) for client in (here, other, theirs)] == [ada, None, bisi]


def test_a_new_guest_who_is_signed_out_from_elsewhere_is_not_recognised(db):
    (first := browser()).post("/accounts/name/", {"name": "Ada"})
    guest = who_is(first)
    client_of(guest).post("/accounts/devices/", {"device": "others"})
    first.post("/accounts/name/", {"name": "Somebody"})
    assert who_is(first) != guest


def test_a_device_ends_with_every_kind_of_sign_out(db):
    def set_password(client, user):
        user.set_password(NEW_PASSWORD)
        user.save()

    def expire(client, user):
        Session.objects.update(expire_date=timezone.now())
        SessionStore.clear_expired()

    for end in (
        lambda client, user: client.post("/accounts/logout/"),
        lambda client, user: client.post("/accounts/delete/", {"old_password": PASSWORD}),
        lambda client, user: sign_in(client, make_member().name),
        set_password,
        expire,
    ):
        device = device_of(client := client_of(user := make_member()))
        end(client, user)
        assert not Device.objects.filter(pk=device.pk).exists()


def test_a_device_outlasts_signing_up_and_its_own_change_of_password(db):
    guest = make_user(is_guest=True)
    here, there = client_of(guest), client_of(guest)
    device = device_of(here)
    sign_up(here, "Ada")
    assert who_is(there).name == "Ada"
    here.post("/accounts/password/", {"old_password": PASSWORD, **NEW})
    assert list(Device.objects.all()) == [device_of(here)] == [device]


def test_staff_who_change_their_password_in_the_admin_are_still_listed(db):
    client = client_of(make_member(is_staff=True))
    client.post("/admin/password_change/", {"old_password": PASSWORD, **NEW})
    assert who_is(client).check_password(NEW_PASSWORD)
    assert len(listed(client)) == 1


def test_only_the_guests_device_that_signs_in_joins_the_member(db):
    guest, ada = make_user(is_guest=True), make_member("Ada")
    here, there = client_of(guest), client_of(guest)
    device = device_of(here)
    sign_in(here, "Ada")
    assert (who_is(there), list(ada.devices.all()), device_of(here)) == (None, [device], device)


def test_the_others_hear_at_once_and_only_the_signed_out_socket_closes(server):
    old, new = Visitor(server, ada := make_member("Ada")), Visitor(server)
    old.get("/accounts/login/")
    staying = old.connect("/ws/")
    assert answers_a_ping(staying)
    new.post(marked(old.post("/accounts/move/"), "data-move-link"))
    until_heard(staying, "A new device signed in")
    leaving = new.connect("/ws/")
    assert answers_a_ping(leaving)
    notices.tell(ada, notices.SuspensionOver())
    old.post("/accounts/notices/read/", notice=ada.notices.last().pk)
    assert "A new device" not in until_heard(leaving, 'id="unread"')

    old.post("/accounts/devices/", device="others")
    assert until_closed(leaving)[0] == sockets.LOOK_AGAIN
    assert answers_a_ping(staying)


def test_a_guest_is_invited_once_until_they_sign_up_or_in(db):
    ada, joining, merging = make_member("Ada"), make_user(is_guest=True), make_user(is_guest=True)
    for user in ada, joining, merging:
        keeping.invite(user.pk, "club")
        keeping.invite(user.pk, "stars")
    first, second = client_of(joining), browser(merging)
    assert (ada.notices.count(), "one of the club" in notice_on(first)) == (0, True)
    sign_up(first, "Bisi")
    sign_in(second, "Ada")
    assert (notice_on(first), notice_on(second)) == ("", "")


def test_an_idle_guest_with_a_passkey_is_kept(db):
    long_ago = timezone.now() - guests.IDLE_GUESTS_KEPT - timedelta(days=1)
    kept, _ = (make_user(is_guest=True, date_joined=long_ago) for _ in range(2))
    kept.passkeys.create(credential_id="AAAA", public_key=b"", sign_count=0)
    guests.delete_idle_guests()
    assert User.objects.get() == kept
