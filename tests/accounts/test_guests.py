from dataclasses import replace
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import guests, suspensions
from accounts.models import User
from lounge.desk import reports
from lounge.hall import challenges, invitations
from lounge.nights import organising
from lounge.tables import actions
from tests.support.hall import put_in_the_lounge
from tests.support.members import client_of, make_member, sign_up, who_is
from tests.support.nights import make_night
from tests.support.results import sign_in_as_member
from tests.support.tables import dealt_table, make_user, play_out, waiting_table


def test_a_guests_choices_stand_where_the_member_made_none(db):
    guest = make_user(is_guest=True, speed="brisk", local_words=True)
    sign_in_as_member(guest, member := make_user(local_words=False))
    member.refresh_from_db()
    assert (member.speed, member.local_words) == ("brisk", False)


def test_a_guests_name_is_marked_and_keeps_nobody_out(db, client):
    answer = client.post("/accounts/name/?next=/rules/", {"name": " Chịọma "})
    assert answer.url == "/rules/"
    assert who_is(client).name == "Chịọma (guest)"

    newcomer = Client()
    sign_up(newcomer, "Chịọma")
    assert who_is(newcomer).name == "Chịọma"


def test_a_guest_cannot_take_a_members_name(db, client):
    make_member("Mama Nkechi")
    assert "already has that name" in client.post("/accounts/name/", {"name": "mama nkechi"}).text
    assert who_is(client) is None


def test_a_member_keeps_their_name(db):
    client = client_of(make_member("Ada"))
    client.post("/accounts/name/", {"name": "Bisi"})
    assert who_is(client).name == "Ada"


def test_a_guest_whose_number_is_taken_gets_a_longer_one(db, client, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 0)
    make_user("Guest 1000", is_guest=True)
    client.post("/accounts/name/", {"name": "Ada"})
    assert who_is(client).username == "Guest 10000"


def test_a_flood_of_guests_is_stopped_at_its_own_address(db, monkeypatch):
    monkeypatch.setattr(guests, "NEW_GUESTS", replace(guests.NEW_GUESTS, most=2))
    answers = [
        Client(REMOTE_ADDR=address).post("/accounts/name/", {"name": "Ada"}).status_code
        for address in ["192.0.2.1"] * 3 + ["192.0.2.2"]
    ]
    assert answers == [302, 302, 429, 302]
    assert User.objects.count() == 3


def test_a_guest_is_warned_before_signing_out(db):
    client = client_of(make_user(is_guest=True))
    assert 'action="/accounts/logout/"' not in client.get("/accounts/").text
    assert "no way back in" in client.get("/accounts/logout/").text
    assert who_is(client)
    client.post("/accounts/logout/")
    assert who_is(client) is None


def test_only_old_guests_who_never_played_are_cleared_away(lounge_db):
    long_ago = timezone.now() - guests.IDLE_GUESTS_KEPT - timedelta(hours=1)
    played, seated, *_idle = (make_user(is_guest=True, date_joined=long_ago) for _ in range(5))
    kept = {played, seated, make_user(is_guest=True), make_user(date_joined=long_ago)}
    play_out(dealt_table(played))
    actions.leave(played)
    waiting_table(seated)

    assert [guests.delete_idle_guests(most=2) for _ in range(3)] == [2, 1, 0]
    assert set(User.objects.all()) == kept


def old_guest():
    return make_user(is_guest=True, date_joined=timezone.now() - 2 * guests.IDLE_GUESTS_KEPT)


def test_the_clean_up_spares_a_guest_with_anything_ahead_of_them(lounge_db):
    ada = make_user()
    make_night(old_guest())
    suspensions.suspend(old_guest(), "Rude", timezone.now() + timedelta(hours=1))
    challenges.send(ada, old_guest())
    put_in_the_lounge(invited := old_guest())
    invitations.send(ada, invited, invitations.Place("/rules/"))
    reports.send(old_guest(), old_guest(), "name", None, "")
    organising.cancel(make_night(let_down := old_guest()))

    assert guests.delete_idle_guests() == 1
    assert not User.objects.filter(pk=let_down.pk).exists()


def test_the_clean_up_spares_a_guest_who_still_comes_to_look(db):
    looker, gone = old_guest(), old_guest()
    client = client_of(looker)
    User.objects.update(last_login=gone.date_joined)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=300))
    client.get("/")
    guests.delete_idle_guests()
    assert list(User.objects.all()) == [looker]
