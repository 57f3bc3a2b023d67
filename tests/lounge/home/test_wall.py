import pytest
from django.contrib.auth.models import AnonymousUser

from lounge.home import door, wall
from lounge.profiles import erasure, history, page
from lounge.tables import scores
from tests.support import results
from tests.support.homes import get
from tests.support.ratings import rated
from tests.support.results import HOUSE, sign_in_as_member
from tests.support.tables import make_user


@pytest.fixture(autouse=True, params=[1, 25], ids=["stored", "not stored"])
def stored_after(request, monkeypatch):
    monkeypatch.setattr(scores, "GAMES_WORTH_STORING", request.param)
    return request.param


def result(flat, *players, **options):
    results.result(*players, table=flat.table, **options)


def rows(flat):
    return [(row.user.name, row.wins, row.played) for row in wall.read(flat).rows]


def test_a_wall_and_a_profile_give_the_same_score(flat, ada, tunde, owner):
    bisi = make_user("Bisi")
    for players in (
        (tunde, ada),
        (bisi, ada, tunde),
        (HOUSE, ada, tunde),
        (bisi, (tunde, {"left": True}), ada),
        (bisi, ada, (tunde, {"place": 2})),
    ):
        rated(*players, table=flat.table)
        wall.read(flat)
    result(flat, (tunde, {"won": False}), (ada, {"left": True}), ending="abandoned")

    assert "Ada 3 \N{EN DASH} 1 Tunde" in get(owner, "/home/").text(".rivals")
    assert "You 3 \N{EN DASH} 1 Tunde" in get(owner, tunde.get_absolute_url()).text(".score")
    rivalries = wall.read(flat).rivalries
    assert len(rivalries) == 3
    for leader, other, score in rivalries:
        assert page.context(page.player(other.pk), leader)["score"] == score


def test_a_game_in_the_tally_is_not_read_again(flat, ada, tunde, stored_after, monkeypatch):
    result(flat, ada, tunde)
    assert rows(flat) == [("Ada", 1, 1), ("Tunde", 0, 1)]
    result(flat, tunde, ada)
    result(flat, (ada, {"won": False}), tunde, ending="abandoned")
    result(flat, tunde, ada)
    assert rows(flat) == [("Tunde", 2, 3), ("Ada", 1, 3)]
    read, by_seat = [], scores.by_seat
    monkeypatch.setattr(scores, "by_seat", lambda players: read.append(1) or by_seat(players))
    assert rows(flat) == [("Tunde", 2, 3), ("Ada", 1, 3)]
    assert len(read) == (0 if stored_after == 1 else 4)


def test_a_game_that_no_person_won_is_the_houses(flat, ada, tunde):
    result(flat, HOUSE, ada)
    result(flat, (tunde, {"won": False, "left": True}), ada)
    result(flat, HOUSE, (ada, {"won": True}))
    result(flat, tunde, ada)
    erasure.erase(tunde)
    assert wall.read(flat)[:2] == (4, 2)
    assert rows(flat) == [("Ada", 1, 4)]


def test_two_seats_in_a_game_count_once_and_beating_yourself_is_no_win(flat, ada, tunde):
    guest = make_user("Guest 1", is_guest=True)
    result(flat, guest, ada, HOUSE)
    result(flat, ada, guest)
    result(flat, guest, ada, tunde)
    assert rows(flat) == [("Guest 1", 2, 3), ("Ada", 1, 3), ("Tunde", 0, 1)]

    sign_in_as_member(guest, ada)
    assert rows(flat) == [("Ada", 1, 3), ("Tunde", 0, 1)]
    assert wall.read(flat).rivalries == [(ada, tunde, (1, 0, 0))]
    assert wall.read(flat).house_wins == 0
    overall = page.context(page.player(ada.pk), AnonymousUser())["overall"]
    assert (overall.played, overall.won, page.player(ada.pk).counted_wins) == (3, 1, 1)
    assert [one.result.won for one in history.recent(ada, ada)] == [True, False, False]


def test_a_new_link_keeps_the_wall_and_a_guest_who_signs_in_is_counted_again(flat, ada, tunde):
    result(flat, ada, tunde)
    assert rows(flat) == [("Ada", 1, 1), ("Tunde", 0, 1)]
    moved, guest = door.change_link(flat), make_user("Guest 1", is_guest=True)
    assert moved.tables.count() == 2
    result(moved, guest, ada)
    assert rows(moved) == [("Ada", 1, 2), ("Guest 1", 1, 1), ("Tunde", 0, 1)]

    sign_in_as_member(guest, tunde)
    assert wall.read(moved).rivalries == [(ada, tunde, (1, 1, 0))]
