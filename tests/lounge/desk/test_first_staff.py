"""The link that makes the first staff account."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import links, resets
from accounts.models import Link, User
from lounge.desk import first_staff
from tests.support.members import PASSWORD, client_of, who_is
from tests.support.processes import at_once
from tests.support.tables import dealt_table, make_user

pytestmark = pytest.mark.usefixtures("lounge_db")


def new_link():
    call_command("staff_link", stdout=(output := StringIO()))
    return output.getvalue().split()[-1].removeprefix("http://127.0.0.1:8000")


def use(link, client, name="Ada", again=PASSWORD, **more):
    return client.post(link, {"username": name, "password1": PASSWORD, "password2": again, **more})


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
    Link.objects.update(expires_at=timezone.now())
    assert client.get(link).status_code == 404
    link = new_link()
    make_user(is_superuser=True)
    assert use(link, client).status_code == 404


def test_it_is_not_mistaken_for_any_other_link(client):
    links.make(make_user(), Link.Purpose.MOVE, first_staff.LASTS, "own")
    assert use("/admin/first/own/", client).status_code == 404
    assert client.post(links.path_of(new_link().split("/")[-2])).status_code == 410
    assert (who_is(client), first_staff.is_needed()) == (None, True)


def test_its_email_address_waits_to_be_confirmed_like_any_other(client, settings):
    link = new_link()
    settings.EMAIL_HOST, settings.WHOT_URL = "127.0.0.1", "http://testserver"
    use(link, client, email="typo@example.org")
    assert (who_is(client).email, who_is(client).new_email) == ("", "typo@example.org")
    assert resets.CONFIRMATION.waiting() == 1


def test_of_two_who_use_it_at_once_one_gets_in():
    link = first_staff.find(new_link().split("/")[-2])
    tries = [lambda name=name: first_staff.use(link, User(username=name)) for name in ("Ada", "Bo")]
    assert sorted(at_once(*tries)) == [False, True]
    assert User.objects.count() == 1
