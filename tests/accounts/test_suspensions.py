"""A suspended browser stays who it is, cannot play until the end, and then carries on."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import RequestFactory
from django.utils import timezone

from accounts import guests, suspensions
from accounts.models import User
from lounge.realtime import sockets
from lounge.tables.models import Seat
from tests.guards.lines import answers_a_ping, until_closed
from tests.support.members import client_of, make_member, sign_in, sign_up, who_is
from tests.support.nights import make_night
from tests.support.tables import make_user, waiting_table
from tests.support.visitors import Page, Visitor

pytestmark = pytest.mark.usefixtures("lounge_db")


def suspended(user, hours=1):
    client = client_of(user)
    suspensions.suspend(user, "Stalling", hours and timezone.now() + timedelta(hours=hours))
    return client


@pytest.mark.parametrize("is_guest", [True, False])
def test_no_way_of_joining_in_makes_a_suspended_browser_somebody_new(is_guest):
    table, night = waiting_table(make_user()), make_night()
    client = suspended(user := make_user(is_guest=is_guest))
    people = User.objects.count()
    paths = "/play/", "/tables/", "/daily/", f"/t/{table.code}/sit/", f"/n/{night.code}/join/"
    answers = [client.post(path) for path in paths]
    answers += [client.post("/accounts/name/", {"name": "Bisi"}), sign_up(client, "Bisi")]
    for answer in answers:
        assert answer.status_code == 403
        assert "Their reason: Stalling" in Page(answer.text).text("main")
    assert User.objects.count() == people
    assert not Seat.objects.filter(user=user).exists()
    assert Page(client.get("/").text).text(".account") == user.name

    User.objects.filter(pk=user.pk).update(suspended_until=timezone.now())
    assert client.post("/play/").url.startswith("/t/")
    assert Seat.objects.filter(user=user).exists()


def test_the_page_that_refuses_leads_back_when_the_time_is_up():
    seconds, address = suspended(make_user()).get("/accounts/")["Refresh"].split("; ")
    assert (3000 < int(seconds) <= 3600, address) == (True, "url=/")
    assert "Refresh" not in suspended(make_user(), hours=None).get("/accounts/")


def test_a_guest_cannot_be_lost_by_signing_out_or_in():
    client, ada = suspended(guest := make_user(is_guest=True)), make_member()
    assert client.post("/accounts/logout/").status_code == 403
    assert sign_in(client, ada.name).status_code == 403
    suspensions.lift(guest)
    assert who_is(client) == guest


def test_a_shared_phone_is_not_shut_to_its_other_members():
    bisi = make_member()
    for client in suspended(make_member()), suspended(make_user(is_guest=True), hours=None):
        sign_in(client, bisi.name)
        assert who_is(client) == bisi
    client = suspended(ada := make_member())
    assert Page(client.get("/accounts/").text).all("form[action='/accounts/logout/']")
    client.post("/accounts/logout/")
    suspensions.lift(ada)
    assert who_is(client) is None


def test_a_session_that_a_new_password_ended_is_told_nothing():
    client = suspended(ada := make_member())
    User.objects.filter(pk=ada.pk).update(password="another hash")
    assert client.get("/accounts/").status_code == 302


def test_a_guest_whose_cookie_never_arrived_is_not_replaced_either(client):
    client.get("/accounts/name/")
    client.post("/accounts/name/", {"name": "Ada"})
    suspensions.suspend(guest := who_is(client), "Rude", None)
    del client.cookies["sessionid"]
    assert client.post("/play/").status_code == 403
    suspensions.lift(guest)
    assert who_is(client) == guest


def test_a_suspension_that_ends_during_a_request_makes_no_new_guest():
    request = RequestFactory().post("/play/")
    request.session = client_of(guest := make_user(is_guest=True)).session
    request.user = AnonymousUser()
    assert guests.ensure_user(request) == guest


def test_an_open_page_hears_of_the_end(server):
    guest, other = make_user(is_guest=True), make_user(is_guest=True)
    ada, bisi = Visitor(server, guest), Visitor(server, other)
    for user in guest, other:
        suspensions.suspend(user, "Stalling", None)
    paths = "/ws/", f"/ws/t/{waiting_table(make_user()).code}/"
    tabs, still_out = [ada.connect(path) for path in paths], bisi.connect(paths[0])
    assert all(map(answers_a_ping, tabs))
    suspensions.lift(guest)
    assert [until_closed(tab)[0] for tab in tabs] == [sockets.LOOK_AGAIN] * 2
    assert "Your suspension is over" in ada.get("/").text, server.log
    assert answers_a_ping(still_out)
