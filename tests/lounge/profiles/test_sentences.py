"""A result, a rating and a score that seem to disagree say why, and so does the way out."""

import pytest

from lounge.champions.models import Win
from lounge.ratings.models import Entry
from tests.support.homes import client_of, get, post
from tests.support.nights import make_night
from tests.support.ratings import rated
from tests.support.results import regular
from tests.support.tables import dealt_table, make_user

pytestmark = pytest.mark.usefixtures("lounge_db")


def row_of(player):
    return get(client_of(player), player.get_absolute_url()).text(".games li")


def test_a_game_won_by_the_cards_of_an_opponent_who_left():
    ada, bayo = regular("Ada"), regular("Bayo")
    rated((bayo, {"left": True, "stayed": False, "won": False, "place": None}), ada)
    assert row_of(ada).startswith("Stayed")
    assert "Rating +" in row_of(ada)
    assert "An opponent left. That counts as finishing above them" in row_of(ada)
    assert row_of(bayo).startswith("Left")
    assert "Leaving counts as coming last" in row_of(bayo)


def test_a_win_that_the_house_made_for_somebody():
    ada, bayo = regular("Ada"), regular("Bayo")
    rated((bayo, {"own_moves": 1}), ada)
    assert "The house made most of an opponent’s moves" in row_of(ada)
    assert "The house made most of the moves" in row_of(bayo)


def test_what_staff_have_voided_is_marked():
    rated(ada := regular(), bayo := regular())
    assert "voided" not in row_of(ada)
    Win.objects.update(void_reason="Arranged")
    assert ("Staff voided this win" in row_of(ada), "voided" in row_of(bayo)) == (True, False)
    Entry.objects.update(void_reason="Arranged", counts=False)
    assert "Staff voided this game" in row_of(bayo)
    assert "Arranged" not in row_of(ada)


@pytest.mark.parametrize("is_rated", [True, False])
def test_every_way_out_of_a_rated_game_warns_a_member(is_rated):
    ada, guest = make_user(), make_user(is_guest=True)
    table = dealt_table(ada, make_user(), guest, rated=is_rated)
    night, other = make_night(ada, guest), dealt_table(make_user(), seats=4)
    for user in ada, guest:
        client = client_of(user)
        pages = [
            get(client, table.get_absolute_url()),
            get(client, night.get_absolute_url()),
            post(client, f"/t/{other.code}/sit/"),
        ]
        warned = [bool(page.all("[data-costs-rating]")) for page in pages]
        assert warned == [is_rated and user == ada] * 3
