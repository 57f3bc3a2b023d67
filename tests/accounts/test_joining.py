from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import passwords
from accounts.models import User
from accounts.signals import guest_merged
from lounge.lib.queues import Queue
from lounge.tables.models import Seat
from tests.support.members import PASSWORD, client_of, make_member, sign_in, sign_up, who_is
from tests.support.processes import at_once
from tests.support.results import counted_wins
from tests.support.tables import dealt_table, make_user, play_out


@pytest.fixture
def winner(lounge_db):
    """A guest with a seat, a finished game and a win on the board."""
    joined = timezone.now() - timedelta(days=9)
    table = dealt_table(*(make_user(is_guest=True, date_joined=joined) for _ in range(2)))
    return play_out(table).players.filter(won=True).first().user


def belongings(user):
    return Seat.objects.filter(user=user).count(), user.plays.count(), counted_wins(user)


def test_signing_up_keeps_a_guests_seat_games_wins_and_face(winner):
    client = client_of(winner)
    old_cookie = client.cookies["sessionid"].value
    assert sign_up(client, "Ada", email="ada@example.org", next="/home/").url.endswith("%2Fhome%2F")
    member = who_is(client)
    assert (member.pk, member.avatar, member.is_guest) == (winner.pk, winner.avatar, False)
    assert (member.name, member.new_email) == ("Ada", "ada@example.org")
    assert belongings(member) == (1, 1, 1)
    assert member.date_joined > winner.date_joined
    assert client.cookies["sessionid"].value != old_cookie


def test_signing_in_brings_a_guests_seat_games_and_wins(winner):
    member, client = make_member("Ada"), client_of(winner)
    sign_in(client, "Ada", "not it")
    assert who_is(client) == winner
    sign_in(client, "Ada")
    assert who_is(client) == member
    assert belongings(member) == (1, 1, 1)
    assert not User.objects.filter(pk=winner.pk).exists()


def test_a_merge_that_fails_loses_nothing(winner):
    def fail(**_):
        raise RuntimeError

    make_member("Ada")
    client = client_of(winner)
    guest_merged.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            sign_in(client, "Ada")
    finally:
        guest_merged.disconnect(fail)
    assert who_is(client) == winner
    assert belongings(winner) == (1, 1, 1)


def test_one_member_signing_in_over_another_takes_nothing_of_theirs(db):
    ada, bisi = make_member("Ada"), make_member("Bisi")
    client = client_of(ada)
    sign_in(client, "Bisi")
    assert who_is(client) == bisi
    assert User.objects.count() == 2


def test_of_two_who_want_one_name_at_once_the_second_is_told(lounge_db, monkeypatch):
    both_checked, set_password = Barrier(2, timeout=60), User.set_password

    def together(user, password):
        both_checked.wait()
        set_password(user, password)

    monkeypatch.setattr(User, "set_password", together)
    answers = at_once(lambda: sign_up(Client(), "Ada"), lambda: sign_up(Client(), "ADA"))
    told, joined = sorted(answers, key=lambda answer: answer.status_code)
    assert "already has that name" in told.text
    assert joined.status_code == 302
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"password1": "short", "password2": "short"}, "password1"),
        ({"password1": "password123", "password2": "password123"}, "password1"),
        ({"password2": "something else"}, "password2"),
        ({"email": "ada at home"}, "email"),
        ({"username": "A\0da"}, "username"),
    ],
)
def test_a_refused_sign_up_names_the_field_and_leaves_the_guest_alone(db, fields, at_fault):
    client = client_of(make_user("Guest 1", is_guest=True))
    assert list(sign_up(client, "Ada", **fields).context["form"].errors) == [at_fault]
    assert who_is(client).name == "Guest 1"


@pytest.mark.parametrize(
    "elsewhere", ["https://example.org/", "//example.org", "/\\example.org", "/\nx", "admin:index"]
)
def test_next_never_leaves_the_site(db, client, elsewhere):
    assert client.post(sign_up(client, "Ada", next=elsewhere).url).url == "/"


def test_only_the_right_password_learns_of_a_suspension(db, client):
    make_member("Ada", is_active=False)
    assert "do not match" in sign_in(client, "Ada", "not it").text
    assert "suspended" in sign_in(client, "Ada").text
    assert who_is(client) is None


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_lockout_is_by_name_and_address_together(db, path):
    make_member("Ada", is_staff=True)
    make_member("Bisi", is_staff=True)
    for guess in range(passwords.WRONG_PASSWORDS.most):
        assert sign_in(Client(), "a DA", f"guess {guess}", path).status_code == 200
    for door in "/accounts/login/", "/admin/login/":
        locked = sign_in(Client(), "Ada", path=door)
        assert locked.status_code == 429
        assert "Too many tries" in locked.text
    assert sign_in(Client(), "Bisi", path=path).status_code == 302
    assert sign_in(Client(REMOTE_ADDR="192.0.2.7"), "Ada", path=path).status_code == 302


def test_right_passwords_never_add_up_to_a_lockout(db):
    make_member("Ada")
    tries = range(passwords.WRONG_PASSWORDS.most + 1)
    assert {sign_in(Client(), "Ada").status_code for _ in tries} == {302}


def test_a_sign_in_that_waits_too_long_is_refused_and_holds_no_connection(lounge_db, monkeypatch):
    make_member("Ada")
    monkeypatch.setattr("lounge.lib.queues.LONGEST_WAIT", 0)
    monkeypatch.setattr(passwords, "HASHING", Queue(1, "Many people are signing in"))
    with passwords.HASHING.turn():
        assert connection.connection is None
        answer = sign_in(Client(), "Ada")
    assert answer.status_code == 429
    assert "Many people are signing in" in answer.text
    assert sign_in(Client(), "Ada").status_code == 302


def test_changing_a_password_signs_out_other_devices_only(db):
    member = make_member("Ada")
    here, there = client_of(member), client_of(member)
    new = {"new_password1": "suya at night", "new_password2": "suya at night"}
    refused = here.post("/accounts/password/", {"old_password": "not it", **new})
    assert "not your password" in refused.text
    assert who_is(there) == member

    here.post("/accounts/password/", {"old_password": PASSWORD, **new})
    assert (who_is(here), who_is(there)) == (member, None)
    assert who_is(here).check_password("suya at night")


def test_changing_an_email_takes_the_password_and_guesses_at_it_are_counted(db):
    client = client_of(make_member("Ada"))
    client.post("/accounts/email/", {"email": "ada@example.org", "old_password": PASSWORD})
    guess = {"email": "thief@example.org", "old_password": "not it"}
    tries = range(passwords.WRONG_PASSWORDS.most + 1)
    assert [client.post("/accounts/email/", guess).status_code for _ in tries][-2:] == [200, 429]
    assert who_is(client).new_email == "ada@example.org"


@pytest.mark.parametrize("can_mail", [True, False])
def test_email_is_offered_only_where_the_lounge_can_send_it(db, client, settings, can_mail):
    settings.WHOT_URL, settings.EMAIL_HOST = "http://testserver", "mail.example" * can_mail
    page = client.get("/accounts/signup/").text
    assert ('name="email"' in page) == can_mail
    sign_up(client, "Ada")
    assert ("/accounts/email/" in client.get("/accounts/").text) == can_mail
    assert ("for getting back in" in client.get("/accounts/email/").text) == can_mail


def test_an_address_that_a_script_gives_is_kept_and_can_be_removed(db, client):
    sign_up(client, "Ada", email="ada@example.org")
    assert who_is(client).new_email == "ada@example.org"
    assert "/accounts/email/" in client.get("/accounts/").text
    client.post("/accounts/email/", {"email": "", "old_password": PASSWORD})
    assert "/accounts/email/" not in client.get("/accounts/").text


def test_a_sign_up_does_not_overwrite_one_that_another_tab_has_just_finished(db, monkeypatch):
    guest = make_user(is_guest=True)
    client, other_tab = client_of(guest), client_of(guest)
    set_password = User.set_password

    def finish_the_other_first(user, password):
        monkeypatch.setattr(User, "set_password", set_password)
        sign_up(other_tab, "Ada")
        set_password(user, password)

    monkeypatch.setattr(User, "set_password", finish_the_other_first)
    assert sign_up(client, "Bayo").status_code == 503
    assert who_is(other_tab).name == "Ada"
