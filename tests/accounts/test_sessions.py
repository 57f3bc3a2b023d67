"""A session in use never runs out."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import suspensions
from accounts.sessions import SessionStore
from tests.support.members import client_of, make_member, who_is
from tests.support.tables import make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(**length):
        now = timezone.now() + timedelta(**length)
        monkeypatch.setattr(timezone, "now", lambda: now)

    return move_the_clock


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_session_lasts_a_year_from_its_last_use(wait, is_guest):
    client = client_of(user := make_user(is_guest=is_guest))
    key = client.session.session_key
    for _ in range(3):
        wait(days=364)
        cookie = client.get("/rules/").cookies["sessionid"]
        assert (cookie.value, cookie["max-age"]) == (key, settings.SESSION_COOKIE_AGE)
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
        assert who_is(client) == user
    wait(days=366)
    assert who_is(client) is None


def test_a_session_is_written_once_a_day_at_most(wait):
    client, renewed = client_of(make_member()), []
    for _ in range(8):
        wait(hours=7)
        with CaptureQueriesContext(connection) as queries:
            has_cookie = "sessionid" in client.get("/rules/").cookies
        assert has_cookie == any(one["sql"].startswith("UPDATE") for one in queries)
        renewed.append(has_cookie)
    assert renewed == [False, False, False, True] * 2


def test_a_suspended_guests_session_is_renewed_too(wait):
    client = client_of(guest := make_user(is_guest=True))
    suspensions.suspend(guest, "Rude", None)
    for _ in range(2):
        wait(days=300)
        client.get("/rules/")
    suspensions.lift(guest)
    assert who_is(client) == guest


def test_renewing_does_not_bring_back_a_session_that_another_tab_ended(wait):
    session = SessionStore(client_of(make_member()).session.session_key)
    wait(days=2)
    assert session.keys()
    Session.objects.all().delete()
    assert not session.renew()
    assert not Session.objects.exists()
