"""Continuing on another phone or browser."""

from datetime import timedelta
from functools import partial

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts import links, moves, suspensions
from accounts.models import Link, User
from lounge.tables.models import Seat
from tests.support import database
from tests.support.members import PASSWORD, client_of, make_member, who_is
from tests.support.processes import at_once
from tests.support.tables import dealt_table, make_user
from tests.support.visitors import Page, Visitor
from tests.support.ways_in import NEW_PASSWORD, browser, marked, move_link


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_link_names_the_account_and_signs_in_once(db, is_guest):
    ada = make_user("Ada", is_guest=is_guest)
    old, new = browser(ada), browser()
    link, before = move_link(old, next="/ladder/"), database.rows()
    page = new.get(link)
    assert "Continue as Ada" in page.text
    assert (page["Referrer-Policy"], "no-store" in page["Cache-Control"]) == ("strict-origin", True)
    assert (database.rows(), who_is(new)) == (before, None)

    assert new.post(link).url == "/ladder/"
    assert (who_is(old), who_is(new)) == (ada, ada)
    late = Client()
    assert (late.get(link).status_code, late.post(link).status_code) == (410, 410)
    assert who_is(late) is None


def test_the_browser_that_made_a_link_does_not_use_it_up(db):
    client = browser(guest := make_user(is_guest=True))
    link = move_link(client)
    assert "signed in here already" in client.get(link).text
    client.post(link)
    assert who_is(client) == guest
    assert Client().get(link).status_code == 200


def test_a_code_is_read_as_it_is_typed_and_nothing_secret_is_stored(db):
    made = browser(make_user()).post("/accounts/move/")
    code, link = marked(made, "data-move-code"), marked(made, "data-move-link")
    for typed in code, code.lower().replace(" ", "-"), f" {code.replace(' ', '')}\u200b", link:
        assert link.endswith(browser().post("/accounts/move/code/", {"code": typed}).url)
    stored = f"{database.rows()} {cache._cache}"
    assert code.replace(" ", "") not in stored
    assert link.split("/")[-2] not in stored


def test_guessing_codes_is_stopped_with_or_without_cookies(db, monkeypatch):
    def guess(client):
        return client.post("/accounts/move/code/", {"code": "ACD EFG HJK"})

    guesser = browser()
    for _ in range(moves.CODES_FROM_A_BROWSER.most):
        assert "wrong, used or too old" in guess(guesser).text
    assert (guess(guesser).status_code, guess(Client()).status_code) == (429, 200)
    for _ in range(moves.CODES_FROM_AN_ADDRESS.most):
        moves.CODES_FROM_AN_ADDRESS.count("127.0.0.1")
    assert guess(Client()).status_code == 429


@pytest.mark.parametrize(("minutes", "status"), [(9.9, 200), (10.1, 410)])
def test_a_link_lasts_ten_minutes(db, monkeypatch, minutes, status):
    link = move_link(client_of(make_user()))
    later = timezone.now() + timedelta(minutes=minutes)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert Client().get(link).status_code == status
    links.delete_expired()
    assert Link.objects.exists() == (status == 200)


@pytest.mark.parametrize("address", ["move", "logout", "password"])
def test_a_link_ends_with_a_newer_one_a_sign_out_or_a_new_password(db, address):
    link = move_link(client := client_of(make_member()))
    new = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    client.post(f"/accounts/{address}/", new)
    assert Client().post(link).status_code == 410


def test_a_form_sent_again_shows_the_same_link_but_never_a_used_one(db):
    client = browser(make_user())
    [token] = Page(client.get("/accounts/move/").text).all("main [name=csrfmiddlewaretoken]")
    send = partial(move_link, client, csrfmiddlewaretoken=token["value"])
    link = send()
    assert send() == link
    Client().post(link)
    assert send() != link
    assert Client().get(link).status_code == 410


def test_a_suspended_account_stays_shut_until_its_time_is_up(db):
    link, new = move_link(client_of(ada := make_user())), Client()
    suspensions.suspend(ada, "Rude", timezone.now() + timedelta(days=1))
    assert (new.post(link).status_code, ada.devices.count()) == (403, 1)
    User.objects.update(suspended_until=timezone.now())
    new.post(link)
    assert who_is(new) == ada


def test_a_suspended_guest_does_not_lose_their_account_to_a_link(db):
    client = client_of(guest := make_user(is_guest=True))
    suspensions.suspend(guest, "Rude", timezone.now() + timedelta(days=1))
    assert client.post(move_link(client_of(make_user()))).status_code == 403


def test_another_member_is_signed_out_and_keeps_what_is_theirs(db):
    ada, client = make_user("Ada"), client_of(bisi := make_user("Bisi"))
    link = move_link(client_of(ada))
    assert "signs Bisi out" in client.get(link).text
    client.post(link)
    assert (who_is(client), bisi.devices.count(), User.objects.count()) == (ada, 0, 2)


@pytest.mark.parametrize("same_table", [True, False])
def test_a_guest_who_was_there_joins_the_account_which_keeps_its_seat(server, same_table):
    ada, other = (make_user(is_guest=True, nickname=name) for name in ("Ada", "Ada O"))
    table = dealt_table(other, ada, make_user()) if same_table else dealt_table(ada, make_user())
    if not same_table:
        dealt_table(other, make_user())
    old, new = Visitor(server, ada), Visitor(server, other)
    hand = old.page(table.code).hand
    link = marked(old.post("/accounts/move/"), "data-move-link")
    assert "This browser is playing as Ada O (guest)" in new.get(link).text
    new.post(link)
    assert new.page(table.code).hand == old.page(table.code).hand == hand
    assert Seat.objects.get(user=ada).table == table
    assert (User.objects.filter(pk=other.pk).exists(), ada.plays.count()) == (False, 2)
    assert "Traceback" not in server.log


def test_of_two_who_race_for_a_link_one_gets_in(lounge_db):
    link, racers = move_link(client_of(ada := make_user())), [Client(), Client()]
    answers = at_once(*(partial(one.post, link) for one in racers))
    assert sorted(answer.status_code for answer in answers) == [302, 410]
    assert {who_is(one) for one in racers} == {ada, None}
