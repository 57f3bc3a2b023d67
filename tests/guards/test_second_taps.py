"""Every form in routes.py, sent twice from one page."""

from copy import deepcopy

from django.contrib.auth import get_user
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse

from tests.guards.routes import TRIES
from tests.support.database import rows
from tests.support.visitors import Page

# What a second request may note without having done anything.
BOOKKEEPING = {
    "django_session",
    "accounts_device",
    "accounts_user",
    "tables_table",
    "hall_seeker",
    "home_visit",
}


def said(response):
    return {str(message) for message in get_messages(response.wsgi_request)}


def hidden_fields(client):
    """What the lounge's page would give a browser, at a fraction of that page's cost."""
    request = HttpRequest()
    token = get_token(request)
    client.cookies["csrftoken"] = request.META["CSRF_COOKIE"]
    ticket = Page(client.get(reverse("tables:new_shuffle")).text).all("[name=ticket]")[0]["value"]
    return {"csrfmiddlewaretoken": token, "ticket": ticket}


def tap_twice(attempt, world, role, answer_arrives):
    client = world.go_to(attempt.stage, role)
    shown = hidden_fields(client)
    address, fields = attempt.address(world), attempt.sent(world) | shown
    before = deepcopy(client.cookies)

    first = client.post(address, fields)
    user, stored, told = get_user(client), rows(), said(first)
    if not answer_arrives:
        client.cookies = before
    second = client.post(address, fields)

    assert second.status_code == first.status_code
    assert second.get("Location") == first.get("Location")
    assert get_user(client) == user
    now = rows()
    assert {table for table in now if now[table] != stored[table]} <= BOOKKEEPING
    for table in BOOKKEEPING - {"django_session", "accounts_device"}:
        assert len(now[table]) == len(stored[table])
    if attempt.route != "tables:move":
        assert said(second) <= told


def test_a_form_sent_twice_acts_once_and_leads_to_the_same_place(world):
    world.go_to("waiting").handler.enforce_csrf_checks = True
    surprises = []
    for attempt in (attempt for attempt in TRIES if attempt.method == "post"):
        for role in attempt.works_for & {"stranger", "watcher", "player", "host"}:
            for answer_arrives in (False, True):
                try:
                    tap_twice(attempt, world, role, answer_arrives)
                except AssertionError as error:
                    surprises.append(f"{attempt.route} as {role}, {answer_arrives=}: {error}")
    assert not surprises, "\n".join(line[:300] for line in surprises)
