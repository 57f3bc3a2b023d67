"""The recovery code, and the link that a superuser gives."""

from functools import partial
from urllib.parse import unquote

import pytest
from django.contrib.admin.models import LogEntry
from django.core.cache import cache
from django.test import Client

from accounts import passwords, recovery, suspensions
from accounts.models import User
from tests.support import database
from tests.support.members import PASSWORD, client_of, make_member, sign_in, sign_up, who_is
from tests.support.processes import at_once
from tests.support.rules import make_staff
from tests.support.tables import make_user
from tests.support.visitors import Page
from tests.support.ways_in import NEW_PASSWORD, browser, marked, new_code, notice_on, recover

NO_MATCH = "do not match"


@pytest.fixture
def ada(db):
    return make_member("Ada")


def test_sign_up_ends_with_a_code_that_only_that_browser_is_shown(db):
    client = browser()
    page = sign_up(client, "Ada", next="/home/").url
    shown = client.get(page)
    code = marked(shown, "data-recovery-code")
    assert "no-store" in shown["Cache-Control"]
    assert marked(client.get(page), "data-recovery-code") == code
    assert code.replace(" ", "") not in f"{database.rows()} {cache._cache} {client.session.load()}"
    with_the_session = Client()
    with_the_session.cookies["sessionid"] = client.cookies["sessionid"].value
    assert with_the_session.get(page).url == "/accounts/recovery-code/"

    assert client.post(page).url == "/home/"
    assert client.get(page).url == "/accounts/recovery-code/"
    assert marked(recover(Client(), "Ada", code), "data-recovery-code") != code


def test_a_code_is_shown_for_only_a_while(ada, monkeypatch):
    new_code(client := client_of(ada))
    monkeypatch.setattr(recovery, "SHOWN_SECONDS", 0)
    assert client.get("/accounts/recovery-code/new/").url == "/accounts/recovery-code/"


def test_a_new_code_takes_the_password_and_ends_the_old_one(ada):
    old = new_code(client := client_of(ada))
    refused = client.post("/accounts/recovery-code/", {"password": "not it"})
    assert "not your password" in refused.text
    new_code(client)
    assert NO_MATCH in recover(Client(), "Ada", old).text


def test_recovering_shuts_every_other_way_in_and_gives_a_new_code(ada):
    code, new = new_code(old := client_of(ada)), browser(guest := make_user(is_guest=True))
    ada.passkeys.create(credential_id="AAAA", public_key=b"", sign_count=0)
    User.objects.filter(pk=ada.pk).update(new_email="thief@example.org")
    for _ in range(passwords.WRONG_PASSWORDS.most):
        sign_in(Client(), "Ada", "not it")

    answer = recover(new, " aDA", code.lower().replace(" ", " - "))
    assert (who_is(old), who_is(new), who_is(new).new_email) == (None, ada, "")
    assert (ada.devices.count(), ada.passkeys.count()) == (1, 0)
    assert not User.objects.filter(pk=guest.pk).exists()
    assert sign_in(later := browser(), "Ada", NEW_PASSWORD).status_code == 302
    assert "Your account was recovered" in notice_on(later)
    assert NO_MATCH in recover(Client(), "Ada", code).text
    assert NO_MATCH not in recover(new, "Ada", marked(answer, "data-recovery-code")).text
    assert who_is(new) == ada


def test_the_whole_message_to_oneself_can_be_pasted_as_the_code(ada):
    shown = client_of(ada).post("/accounts/recovery-code/", {"password": PASSWORD}, follow=True)
    [link] = Page(shown.text).all('[href^="whatsapp:"]')
    recover(new := Client(), "Ada", unquote(link["href"].partition("=")[2]))
    assert who_is(new) == ada


def test_a_weak_password_does_not_spend_the_code(ada):
    code = new_code(client_of(ada))
    assert "too short" in recover(Client(), "Ada", code, "short").text
    assert NO_MATCH not in recover(Client(), "Ada", code).text


@pytest.mark.parametrize("code", ["ACDE" * 5, "-"])
def test_every_name_gets_the_same_answers_up_to_the_limit(ada, code):
    new_code(client_of(ada))
    make_member("No code")
    for name in "Ada", "No code", "Nobody":
        *wrong, stopped = (recover(Client(), name, code) for _ in range(recovery.TRIES.most + 1))
        assert {(one.status_code, NO_MATCH in one.text) for one in wrong} == {(200, True)}
        assert stopped.status_code == 429


def test_a_suspended_member_keeps_their_code_and_their_suspension(ada):
    code = new_code(client_of(ada))
    suspensions.suspend(ada, "Rude", None)
    assert recover(Client(), "Ada", code).status_code == 403
    assert User.objects.get().check_password(PASSWORD)
    suspensions.lift(ada)
    assert NO_MATCH not in recover(Client(), "Ada", code).text


def test_of_two_who_race_for_a_code_one_gets_in(lounge_db):
    code = new_code(client_of(ada := make_member("Ada")))
    racers = {"suya at night": Client(), "zobo at noon": Client()}
    at_once(*(partial(recover, one, "Ada", code, password) for password, one in racers.items()))
    [won] = [password for password, one in racers.items() if who_is(one) == ada]
    assert User.objects.get().check_password(won)


def test_only_a_superuser_gives_a_link_which_is_logged_and_works_once(ada):
    page, why = f"/admin/accounts/user/{ada.pk}/recovery-link/", {"reason": "I know her voice"}
    assert client_of(make_staff()).post(page, why).status_code == 403
    root, old = client_of(make_user(is_staff=True, is_superuser=True)), client_of(ada)
    assert page in root.get(f"/admin/accounts/user/{ada.pk}/change/").text
    first, link = (marked(root.post(page, why), "data-recovery-link") for _ in range(2))
    assert LogEntry.objects.first().change_message == "Gave a recovery link: I know her voice"
    assert link.split("/")[-2] not in str(database.rows())
    assert "Staff made a recovery link" in notice_on(old)

    new, form = Client(), {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert new.post(first, form).status_code == 410
    assert marked(new.post(link, form, follow=True), "data-recovery-code")
    assert (who_is(new), who_is(old), notice_on(new).startswith("Staff")) == (ada, None, False)
    assert Client().post(link, form).status_code == 410
