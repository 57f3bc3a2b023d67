from types import ModuleType

import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError, connection
from django.http import Http404
from django.test import Client
from django.urls import path

from lounge.config import urls
from lounge.lib.errors import RefusedError, TooManyError, TryAgainError
from lounge.realtime import sockets  # noqa: F401 (registers its metric, as `serve` would)
from tests.support.tables import make_user

FAULTS = [
    (BadRequest(), 400, "read"),
    (PermissionDenied(), 403, ""),
    (Http404(), 404, ""),
    (RefusedError("No <b>room"), 409, "No &lt;b&gt;room"),
    (TooManyError("Easy o"), 429, "Easy o"),
    (KeyError("private"), 500, "Something broke"),
    (TryAgainError(), 503, "try again"),
    (OperationalError("private"), 503, "try again"),
]


def failing(request, number):
    raise FAULTS[number][0]


@pytest.fixture
def client(db, settings):
    settings.ROOT_URLCONF = routes = ModuleType("routes")
    vars(routes).update(
        vars(urls), urlpatterns=[path("fail/<int:number>/", failing), *urls.urlpatterns]
    )
    client = Client(raise_request_exception=False)
    client.force_login(make_user("Adaeze"))
    return client


def no_database(*query):
    raise OperationalError


@pytest.mark.parametrize("number", range(len(FAULTS)))
def test_every_fault_has_a_page_that_needs_no_database(client, number):
    _, status, words = FAULTS[number]
    with connection.execute_wrapper(no_database):
        page = client.get(f"/fail/{number}/")
    assert page.status_code == status
    assert words in page.text
    assert 'class="mishap' in page.text
    assert "KeyError" not in page.text
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize("number", range(len(FAULTS)))
def test_htmx_gets_a_notice(client, number):
    _, status, words = FAULTS[number]
    answer = client.get(f"/fail/{number}/", headers={"HX-Request": "true"})
    assert answer.status_code == status
    assert answer.text.startswith('<p id="notice"')
    assert words in answer.text


def test_a_missing_page_still_knows_its_visitor(client):
    assert "Adaeze" in client.get("/nowhere/").text


def test_a_form_without_its_token_says_what_to_do(db):
    page = Client(enforce_csrf_checks=True).post("/play/")
    assert page.status_code == 403
    assert "reload the page" in page.text


@pytest.mark.parametrize(
    ("referer", "back"),
    [("http://testserver/rules/", "http://testserver/rules/"), ("https://elsewhere.example/", "/")],
)
def test_try_again_leads_back_but_never_off_the_site(client, referer, back):
    page = client.post("/fail/6/", headers={"Referer": referer, "Host": "testserver"})
    assert f'href="{back}">Try again' in page.text


def test_health_follows_the_database(client):
    assert client.get("/healthz").json() == {"database": "ok", "redis": "unused"}
    with connection.execute_wrapper(no_database):
        answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["database"]) == (503, "down")


@pytest.mark.parametrize(
    ("token", "given", "status"), [("", "", 403), ("right", "wrong", 403), ("right", "right", 200)]
)
def test_metrics_need_the_token(client, settings, token, given, status):
    settings.WHOT_METRICS_TOKEN = token
    answer = client.get("/metrics", headers={"Authorization": f"Bearer {given}"})
    assert answer.status_code == status
    for name in ("whot_sockets", "whot_games", "whot_moves_total", "whot_move_seconds_bucket"):
        assert (name in answer.text) == (status == 200)
