from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import notices
from accounts.models import User
from lounge.hall.notices import MatchOffered
from tests.support.hall import make_request
from tests.support.members import client_of, make_member, sign_in, sign_up, who_is
from tests.support.notices import say
from tests.support.results import sign_in_as_member
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.django_db


def shown(client, path="/rules/"):
    return Page(client.get(path).text).text("#unread p")


def read(client):
    (button,) = Page(client.get("/rules/").text).all("#unread [name=notice]")
    return client.post("/accounts/notices/read/", {"notice": button["value"], "next": "/rules/"})


def change(user, **fields):
    user = User.objects.get(pk=user.pk)
    for name, value in fields.items():
        setattr(user, name, value)
    user.save()


def test_a_notice_waits_on_every_page_until_it_is_read():
    client = client_of(ada := make_member())
    say(ada, "One")
    say(ada, "Two")
    assert [shown(client, path) for path in ("/", "/shop/", "/nowhere/")] == ["One"] * 3
    assert read(client).url == "/rules/"
    assert shown(client) == "Two"
    read(client)
    assert shown(client) == ""


def test_an_urgent_notice_comes_first_until_it_lapses():
    client = client_of(ada := make_member())
    say(ada, "Any time")
    notices.tell(ada, MatchOffered(make_request("match_offer", None, ada), playing_the_house=False))
    assert shown(client) == "Someone is here for a match."
    ada.notices.on(MatchOffered).update(expires_at=timezone.now())
    assert shown(client) == "Any time"


def test_only_lapsed_notices_and_those_read_long_ago_are_deleted():
    ada, now = make_user(), timezone.now()
    say(ada, "Lapsed", expires_at=now)
    say(ada, "Old", read_at=now - timedelta(days=91))
    say(ada, "Read", read_at=now - timedelta(days=89))
    say(ada, "Unread", at=now - timedelta(days=900))
    notices.delete_old()
    assert [notice.text for notice in ada.notices.all()] == ["Read", "Unread"]


def test_a_guest_who_signs_in_keeps_their_notices():
    guest, ada = make_user(is_guest=True), make_member()
    say(guest, "One")
    sign_in_as_member(guest, ada)
    assert shown(client_of(ada)) == "One"


def test_a_suspended_player_is_told_that_and_nothing_else():
    client = client_of(ada := make_member())
    say(ada, "Private")
    change(ada, is_active=False)
    assert who_is(client) is None
    assert "suspended your account" in shown(client)
    read(client)
    assert shown(client) == ""
    change(ada, is_active=True)
    assert [str(notice) for notice in ada.notices.unread()] == [
        "Private",
        "Your suspension is over. Welcome back.",
    ]


def test_an_old_name_signs_in_until_its_owner_has_been_told(client):
    ada = make_member("Ada")
    change(ada, username="Adaeze")
    assert "already has that name" in sign_up(Client(), "Ada").text
    sign_in(client, "ada")
    assert who_is(client) == ada
    assert "from Ada to Adaeze" in shown(client)
    read(client)
    sign_in(later := Client(), "Ada")
    assert who_is(later) is None


def test_nobody_is_told_of_what_they_did_themselves(client):
    for name in ("Ada", "Adaeze"):
        client.post("/accounts/name/", {"name": name})
    sign_up(client, "Chịọma")
    assert not who_is(client).notices.exists()
