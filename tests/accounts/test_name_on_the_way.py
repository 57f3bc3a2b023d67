"""A guest is asked their name where they sit down with friends, and may leave it out."""

import pytest

from accounts.models import User
from lounge.home import door
from tests.support.homes import client_of, furnished, get, post
from tests.support.tables import make_user, waiting_table

pytestmark = pytest.mark.usefixtures("lounge_db")
ASKED = "#table:not(.named) input[name=name]"


def names_at(table):
    return [seat.user.name for seat in table.seats.order_by("pk")]


def test_a_stranger_gives_a_name_with_the_tap_that_seats_them(client):
    table = waiting_table(make_user("Ada"))
    path = table.get_absolute_url()
    assert get(client, path).all(ASKED)
    for _ in range(2):
        assert not post(client, f"{path}sit/", name=" Bola ").all(ASKED)
    assert names_at(table) == ["Ada", "Bola (guest)"]


def test_a_name_that_is_refused_is_kept_for_another_try_and_seats_nobody(client):
    table = waiting_table(make_user("Ada"))
    page = post(client, f"{table.get_absolute_url()}sit/", name="ada")
    assert page.all("[name=name][aria-invalid]")[0]["value"] == "ada"
    assert (names_at(table), User.objects.count()) == (["Ada"], 1)


def test_whoever_sat_down_without_one_is_asked_until_the_deal(client):
    page = post(client, "/tables/")
    assert page.all(ASKED)
    table = User.objects.get().seat.table
    assert post(client, f"{table.get_absolute_url()}start/", name="Bola").all("#hand")
    assert names_at(table) == ["Bola (guest)"]


def test_somebody_with_a_name_is_neither_asked_nor_renamed():
    table, bayo = waiting_table(make_user("Ada")), client_of(make_user("Bayo"))
    assert not get(bayo, table.get_absolute_url()).all(ASKED)
    post(bayo, f"{table.get_absolute_url()}sit/", name="Bola")
    assert names_at(table) == ["Ada", "Bayo"]


def test_a_knock_carries_the_name(client):
    flat = furnished(make_user("Ada"))
    door.set_door(flat, "knock")
    flat.refresh_from_db()
    assert get(client, flat.get_absolute_url()).all("input[name=name]")
    post(client, f"{flat.get_absolute_url()}knock/", name="Bola")
    assert [knock.asker.name for knock in door.knocks_at(flat)] == ["Bola (guest)"]
