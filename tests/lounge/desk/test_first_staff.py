"""The link that makes the first staff account."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from lounge.desk import first_staff
from lounge.desk.models import StaffLink
from tests.support.members import PASSWORD, client_of, who_is
from tests.support.processes import at_once
from tests.support.tables import dealt_table, make_user

pytestmark = pytest.mark.usefixtures("lounge_db")


def new_link():
    call_command("staff_link", stdout=(output := StringIO()))
    return output.getvalue().split()[-1].removeprefix("http://127.0.0.1:8000")


def use(link, client, name="Ada", again=PASSWORD):
    return client.post(link, {"username": name, "password1": PASSWORD, "password2": again})


def test_it_outlasts_a_look_and_a_slip_and_then_works_once(client):
    link = new_link()
    assert Client().get(link).status_code == 200
    assert "not the same" in use(link, client, again="something else").text
    assert use(link, client).url == "/admin/"
    assert who_is(client).is_superuser
    assert client.get("/admin/").status_code == 200
    assert new_link() == "/admin/"

    User.objects.all().delete()
    refusal = use(link, Client(), "Bisi")
    assert (refusal.status_code, "has been used" in refusal.text) == (404, True)
    assert not User.objects.exists()


def test_an_operator_who_played_first_keeps_their_name_and_seat():
    table = dealt_table(guest := make_user(is_guest=True, nickname="Ada"))
    use(new_link(), client := client_of(guest))
    assert (who_is(client).username, who_is(client).seat.table) == ("Ada", table)


def test_it_stops_working_when_replaced_out_of_date_or_not_needed(client):
    replaced, link = new_link(), new_link()
    assert client.get(replaced).status_code == 404
    StaffLink.objects.update(expires_at=timezone.now())
    assert client.get(link).status_code == 404
    link = new_link()
    make_user(is_superuser=True)
    assert use(link, client).status_code == 404


def test_of_two_who_use_it_at_once_one_gets_in():
    token = new_link().split("/")[-2]
    tries = [
        lambda name=name: first_staff.use(token, User(username=name)) for name in ("Ada", "Bo")
    ]
    assert sorted(at_once(*tries)) == [False, True]
    assert User.objects.count() == 1
