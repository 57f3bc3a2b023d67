"""With no script, a page is loaded again in time to show its player's turn."""

import pytest

from lounge.tables import seating
from lounge.tables.models import HousePlayer, RulePreset
from lounge.tables.values.extras import ResultButton
from tests.support.homes import get
from tests.support.members import client_of
from tests.support.tables import (
    PlainGame,
    append,
    dealt_table,
    exposed_table,
    make_user,
    play_out,
    secret_where,
    waiting_table,
)

pytestmark = pytest.mark.usefixtures("lounge_db")

BLITZ = {"house_rules": {"turn_seconds": 10}}


def refresh(user, table, rest=""):
    page = get(client_of(user), table.get_absolute_url() + rest)
    return next((meta["content"] for meta in page.all("meta[http-equiv=refresh]")), None)


def test_someone_who_could_call_or_catch_is_left_half_of_their_next_turn():
    ada, bayo, chi = make_user(), make_user(), make_user()
    table = exposed_table(ada, bayo, chi, **BLITZ)
    assert "catch" in get(client_of(chi), table.get_absolute_url()).moves
    assert [refresh(ada, table), refresh(chi, table)] == ["5", "5"]


def test_so_is_someone_who_is_reading_a_sheet_or_a_list():
    ada, bayo = make_user(), make_user()
    table = dealt_table(ada, bayo, secret=secret_where(lambda game: game.turn == 1), **BLITZ)
    assert refresh(ada, table) == "3"
    assert refresh(ada, table, "?open=menu") == "5"
    assert refresh(ada, table, "moves/") == f"5;url={table.get_absolute_url()}"
    assert int(refresh(bayo, table, "?open=picker")) <= 10 + 3
    assert refresh(make_user(), table, "?open=menu") == "20"
    assert refresh(make_user(), table, "players/") is None


def test_so_is_someone_who_is_reading_when_the_deal_could_come():
    table = waiting_table(make_user(), bayo := make_user(), **BLITZ)
    assert refresh(bayo, table, "?open=rules-sheet") == "5"


def test_a_paused_game_is_in_no_hurry():
    table = dealt_table(ada := make_user(), **BLITZ)
    append(table, (0, "pause"))
    assert refresh(ada, table) == "20"
    assert refresh(ada, table, "moves/") is None


def test_a_result_that_leads_on_by_itself_takes_its_player_and_leaves_a_watcher(monkeypatch):
    monkeypatch.setattr(PlainGame, "buttons", lambda *_: [ResultButton("On", "/rules/", after=8)])
    ada, house = make_user(), HousePlayer.objects.all()[:1]
    table = seating.seat_party(
        PlainGame, [ada], RulePreset.objects.get(is_default=True), house=house
    )
    play_out(table)
    assert refresh(ada, table) == "8;url=/rules/"
    assert refresh(make_user(), table) == "3"
