"""No two players in a night have one name."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from lounge.nights import attendance, joining, organising, standings
from tests.support.members import client_of
from tests.support.nights import end, make_night, people, play_round, started_night
from tests.support.tables import make_user
from tests.support.visitors import Page

pytestmark = pytest.mark.usefixtures("lounge_db")


def guest(nickname):
    return make_user(is_guest=True, nickname=nickname)


def names_in(night):
    return sorted(row.name for row in standings.read(night))


def join(night, user=None, **fields):
    return (client_of(user) if user else Client()).post(f"/n/{night.code}/join/", fields)


def rename(user, name):
    return client_of(user).post("/accounts/name/", {"name": name})


def is_refused(response):
    return "Add an initial" in Page(response.text).text(".errorlist")


def test_of_many_who_join_at_once_under_one_name_one_gets_in(monkeypatch):
    night, count = make_night(), 6
    checked, ensure_user = Barrier(count, timeout=60), joining.ensure_user

    def once_every_form_has_passed(request):
        checked.wait()
        return ensure_user(request)

    def attempt(_):
        try:
            return join(night, name="Ade")
        finally:
            connection.close()

    monkeypatch.setattr(joining, "ensure_user", once_every_form_has_passed)
    with ThreadPoolExecutor(count) as threads:
        answers = list(threads.map(attempt, range(count)))
    assert names_in(night) == ["Ade (guest)"]
    assert sum(map(is_refused, answers)) == count - 1


@pytest.mark.parametrize("name", ["Bola", "BO LA", "B0la"])
def test_a_guest_who_brings_a_name_that_is_taken_is_asked_for_another(name):
    night, second = make_night(guest("Bola")), guest(name)
    assert is_refused(join(night, second))
    assert is_refused(join(night, second, name=name))
    join(night, second, name="Bola K")
    assert names_in(night) == ["Bola (guest)", "Bola K (guest)"]


def test_a_guest_cannot_bring_the_name_of_a_member_who_is_there():
    assert is_refused(join(make_night(make_user("Bola")), guest("Bola")))


def test_a_guest_cannot_change_to_another_players_name_until_the_night_is_over():
    copier = guest("Chi")
    night = play_round(started_night(guest("Bola"), copier))
    assert is_refused(rename(copier, "Bola"))
    assert is_refused(join(make_night(), copier, name="Bola"))
    rename(copier, "CHI")
    assert names_in(night) == ["Bola (guest)", "CHI (guest)"]
    end(night)
    assert rename(copier, "Bola").status_code == 302


def test_someone_who_leaves_keeps_their_name_only_if_they_are_in_the_standings():
    played, never_played = guest("Bola"), guest("Chi")
    night = play_round(started_night(played, *people(1)))
    attendance.join(night, never_played)
    for leaver in (played, never_played):
        attendance.withdraw(night, leaver)
    assert is_refused(join(night, name="Bola"))
    assert join(night, name="Chi").status_code == 302
    assert is_refused(join(night, never_played))


def test_nobody_is_let_back_under_a_name_that_has_since_been_taken():
    night = make_night(guest("Bola"))
    entrant = night.entrants.get()
    organising.remove(night, entrant.pk)
    join(night, name="Bola")
    organiser = client_of(night.organiser)
    page = organiser.post(f"/n/{night.code}/let-back/{entrant.pk}/", follow=True)
    assert "Somebody else here is now called Bola" in page.text
    assert names_in(night) == ["Bola (guest)"]
