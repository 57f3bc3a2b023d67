"""A deleted member's name, and one that staff took away."""

import pytest
from django.test import Client
from django.utils import timezone

from accounts import held_names
from accounts.forms import HELD
from accounts.models import HeldName, User
from lounge.profiles.erasure import erase
from tests.support.members import PASSWORD, client_of
from tests.support.nights import make_night
from tests.support.tables import make_user


def rename(staff, player, name):
    assert (
        staff.post(f"/admin/accounts/user/{player.pk}/change/", {"name": name}).status_code == 302
    )


def take(client, name):
    return client.post("/accounts/name/", {"name": name})


def sign_up(client, name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form)


def a_month_on():
    HeldName.objects.update(until=timezone.now())
    held_names.delete_lapsed()


@pytest.mark.parametrize("typed", ["Bola Ade", "bolaade", "B0la Ade"])
def test_a_deleted_members_name_is_not_free_for_a_month(lounge_db, client, typed):
    erase(make_user("Bola Ade"))
    held_names.delete_lapsed()
    assert str(HELD) in take(client, typed).text
    assert str(HELD) in sign_up(client, typed).text
    a_month_on()
    assert not HeldName.objects.exists()
    assert sign_up(client, typed).status_code == 302


def test_a_deleted_guest_holds_no_name(lounge_db, client):
    erase(make_user(is_guest=True, nickname="Bola"))
    assert sign_up(client, "Bola").status_code == 302


def test_a_name_stays_held_when_the_secret_key_is_changed(db, client, settings):
    held_names.hold("Bola")
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "new" * 20
    assert str(HELD) in take(client, "Bola").text


@pytest.mark.parametrize("instead", ["", "Angel"])
def test_a_name_that_staff_took_away_is_not_taken_back(staff, instead):
    guest = make_user(is_guest=True, nickname="Foul")
    rename(staff, guest, instead)
    for client in client_of(guest), Client():
        assert str(HELD) in take(client, "F0UL").text
        assert str(HELD) in sign_up(client, "foul").text

    a_month_on()
    client, join = client_of(guest), f"{make_night().get_absolute_url()}join/"
    assert str(HELD) in take(client, "Foul").text
    assert str(HELD) in sign_up(client, "Foul").text
    assert str(HELD) in client.post(join, {"name": "Foul"}).text
    assert take(Client(), "Foul").status_code == 302


def test_staff_can_undo_a_renaming_and_respell_a_name(staff):
    ada = make_user("ada")
    for name in "Player One", "ada", "Ada":
        rename(staff, ada, name)
    assert User.objects.get(pk=ada.pk).name == "Ada"
    assert not held_names.is_held("Ada", ada)
