"""The secret key can be changed, and nobody is lost."""

import pytest
from django.test import Client
from django.utils import timezone

from accounts import recovery
from accounts.models import User
from lounge.config.models import FALLBACK_FOR, SiteKey
from lounge.realtime import sign_in
from lounge.tables.models import Game
from lounge.tables.seating.fairness import PendingShuffle
from tests.support.members import client_of, make_member, who_is
from tests.support.tables import make_user
from tests.support.visitors import Visitor

OLD, NEW = "o" * 50, "n" * 50


@pytest.fixture
def use(db, settings):
    def keys(key, *fallbacks):
        settings.WHOT_SECRET_KEY, settings.SECRET_KEY = key, key or "generated"
        settings.SECRET_KEY_FALLBACKS = list(fallbacks)

    keys(OLD)
    return keys


def test_a_session_keeps_its_cookie_on_a_socket_and_on_a_page(use):
    client = client_of(guest := make_user(is_guest=True))
    key = client.session.session_key
    use(NEW, OLD)
    assert sign_in.users_of({key}) == {key: guest}
    answer = client.get("/accounts/")
    assert (answer.status_code, "sessionid" in answer.cookies) == (200, False)


def test_after_one_start_the_old_key_is_not_needed_even_by_those_who_were_away(use, monkeypatch):
    monkeypatch.setattr("accounts.sessions.SIGNED_AT_ONCE", 2)
    people = [make_user(is_guest=True), make_member(), make_user(is_guest=True)]
    clients = [client_of(one) for one in people]
    User.objects.filter(pk=people[2].pk).update(is_active=False)
    use(NEW, OLD)
    SiteKey.adopt()
    use(NEW)
    User.objects.update(is_active=True)
    assert [who_is(client) for client in clients] == people


def test_a_new_key_does_not_revive_a_session_that_a_new_password_ended(use):
    client = client_of(ada := make_member())
    User.objects.filter(pk=ada.pk).update(password="another hash")
    use(NEW, OLD)
    SiteKey.adopt()
    assert who_is(client) is None


def test_a_start_with_the_wrong_keys_destroys_no_session(use):
    client = client_of(guest := make_user(is_guest=True))
    use(NEW, "x" * 50)
    SiteKey.adopt()
    use(NEW, OLD)
    assert who_is(client) == guest


def test_the_generated_key_is_a_fallback_for_a_day_after_it_is_replaced(use, settings):
    use("")
    SiteKey.adopt()
    client = client_of(guest := make_user(is_guest=True))
    for _ in range(2):
        use(NEW)
        SiteKey.adopt()
        assert settings.SECRET_KEY_FALLBACKS == ["generated"]
    assert SiteKey.objects.get().replaced_at
    SiteKey.objects.update(replaced_at=timezone.now() - FALLBACK_FOR * 2)
    use(NEW)
    SiteKey.adopt()
    assert (settings.SECRET_KEY_FALLBACKS, who_is(client)) == ([], guest)


def test_a_reset_link_still_works(use):
    link = recovery.staff_link(make_member())
    use(NEW)
    assert Client().get(link).status_code == 200


def test_a_shuffle_that_an_open_page_was_promised_is_the_one_dealt(lounge_db, use):
    shuffle = PendingShuffle.new()
    secret, form = shuffle.secret, {"ticket": shuffle.ticket, "hash": shuffle.hash, "cut": "abc"}
    use(NEW, OLD)
    Client().post("/play/", form)
    assert Game.objects.get().secret == secret


def test_a_guest_whose_cookie_never_arrived_is_still_recognised(use, client):
    client.get("/accounts/name/")
    client.post("/accounts/name/", {"name": "Ada"})
    guest = who_is(client)
    del client.cookies["sessionid"]
    use(NEW, OLD)
    client.post("/accounts/name/", {"name": "Adaeze"})
    assert who_is(client) == guest


def test_a_guest_outlasts_a_change_of_key_under_serve(serve):
    first = serve(WHOT_SECRET_KEY=OLD)
    ada = Visitor(first)
    ada.post("/accounts/name/", name="Ada")
    first.kill()
    second = serve(WHOT_SECRET_KEY=NEW, WHOT_SECRET_KEY_FALLBACK=OLD)
    assert "Signed 1 sessions with the new secret key" in second.log
    assert "Ada (guest)" in ada.get(f"{second.url}/accounts/").text
