"""A page reads its session, user and facts in one query, and sees every change made before it."""

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import RequestFactory
from django.utils import timezone

from accounts import notices, sessions
from accounts.models import Device, User
from tests.support.members import client_of
from tests.support.tables import make_user, waiting_table

pytestmark = pytest.mark.django_db


def about(client):
    return client.get("/about/").text


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: User.objects.update(password="another"),
        lambda: User.objects.update(is_active=False),
    ],
    ids=["sign-out", "expiry", "new password", "suspension"],
)
def test_whatever_ends_a_sign_in_does_so_at_once(end):
    client = client_of(make_user())
    assert client.get("/about/").wsgi_request.user.is_authenticated
    end()
    assert not client.get("/about/").wsgi_request.user.is_authenticated


def test_the_session_and_not_its_device_says_who_is_signed_in():
    ada, bisi = make_user("Ada"), make_user("Bisi")
    User.objects.update(password=ada.password)
    client = client_of(ada)
    Device.objects.update(user=bisi)
    assert client.get("/about/").wsgi_request.user == ada
    Device.objects.all().delete()
    assert client.get("/about/").wsgi_request.user == ada


def test_a_new_name_notice_and_seat_are_on_the_next_page():
    client, news = client_of(ada := make_user("Ada")), ["Adaeze", "Welcome back", "Back to your"]
    before = about(client)
    assert not any(text in before for text in news)
    User.objects.update(username="Adaeze")
    notices.tell(ada, notices.SuspensionOver())
    waiting_table(ada)
    after = about(client)
    assert all(text in after for text in news)


def test_the_csrf_cookie_is_sent_again_only_as_the_session_is_renewed():
    client = client_of(make_user())
    assert "csrftoken" in client.get("/about/").cookies
    assert "csrftoken" not in client.get("/about/").cookies
    Session.objects.update(expire_date=F("expire_date") - sessions.RENEWED_EVERY)
    assert {"csrftoken", "sessionid"} <= set(client.get("/about/").cookies)


def test_a_form_sees_the_notice_that_it_caused():
    client, request = client_of(ada := make_user()), RequestFactory().post("/")
    request.session = client.session
    request.user = sessions.get_user(request)
    notices.tell(ada, notices.SuspensionOver())
    assert notices.first_for(request).kind == notices.SuspensionOver.kind
