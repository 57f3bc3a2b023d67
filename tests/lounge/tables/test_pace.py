"""The house's speed, and pausing a game against it."""

import time

import pytest

from lounge.tables import actions
from lounge.tables.games import clock, intents
from lounge.tables.models import Game, Move
from tests.support.states import deal, due, log
from tests.support.tables import dealt_table, make_user, secret_where, state_of
from tests.support.visitors import Visitor

DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def _real_pace(settings):
    settings.WHOT_HOUSE_PACE = 1


def house_pause(state):
    return due(log(state, 0, 0, "market")).at


def test_one_person_gets_a_brisk_house_and_can_choose():
    alone, relaxed = deal(True, False), house_pause(deal(True, False, True))
    assert house_pause(alone) == pytest.approx(relaxed * 0.4)
    assert house_pause(log(alone, 0, 0, "relaxed")) == relaxed
    assert house_pause(log(alone, 0, 0, "instant")) == pytest.approx(relaxed * 0.05)


def test_with_company_it_goes_at_the_slowest_choice():
    state = log(deal(True, False, True), 0, 0, "instant")
    assert state.speed == "relaxed"
    assert log(state, 0, 2, "brisk").speed == "brisk"
    assert log(state, 0, 2, "leave").speed == "instant"


@pytest.mark.parametrize(("waits_a_day", "wait"), [(True, DAY), (False, 1800)])
@pytest.mark.parametrize("how", ["pause", "offline"])
def test_a_paused_game_only_waits(waits_a_day, wait, how):
    mine = deal(True, False, terms={"waits_a_day": waits_a_day})
    for state in (mine, log(mine, 1, 0, "market")):
        paused = log(state, 5, 0, how)
        assert due(paused) == (5 + wait, "table", None, "abandon")
        assert clock.turn_ends(paused, 0) is None


def test_a_move_or_asking_resumes_it_with_a_whole_turn():
    paused = log(deal(True, False), 40, 0, "pause")
    assert due(log(paused, 900, 0, "resume")) == (946, "clock", 0, None)
    assert due(log(paused, 900, 0, "market")).by == "house"


def test_the_line_coming_back_ends_only_a_pause_that_it_caused():
    dropped = log(deal(True, False), 5, 0, "offline")
    assert due(log(dropped, 100, 0, "online")).at == 146
    asked = log(log(deal(True, False), 4, 0, "pause"), 5, 0, "offline")
    assert log(asked, 100, 0, "online").paused == "asked"
    assert intents.resume_after_drop(asked, 0) is None


def test_a_game_with_company_never_pauses_even_after_they_leave():
    state = log(deal(True, True, False), 1, 1, "leave")
    assert intents.pause(state, 0) is None
    assert not log(state, 2, 0, "offline").paused


def test_only_a_table_of_ones_own_keeps_for_a_day(db):
    assert dealt_table(make_user()).game.waits_a_day
    assert not dealt_table(make_user(), public=True).game.waits_a_day
    assert not dealt_table(make_user(), kind="standing").game.waits_a_day
    assert not dealt_table(make_user(), make_user()).game.waits_a_day


def my_turn(user):
    return dealt_table(user, secret=secret_where(lambda game: game.turn == 0))


def wait_for(table, condition):
    deadline = time.monotonic() + 60
    while not condition(state_of(table)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_speed_holds_for_this_game_and_the_next(server):
    ada = make_user()
    table, visitor = my_turn(ada), Visitor(server, ada)
    for _ in range(2):
        visitor.post(f"/t/{table.code}/speed/", speed="instant")
    assert Move.objects.filter(move="instant").count() == 1
    assert state_of(table).speed == "instant"
    visitor.post(f"/t/{table.code}/leave/")
    assert state_of(my_turn(ada)).speed == "instant"


def test_a_closed_socket_pauses_and_a_new_one_or_a_plain_page_resumes(server):
    ada = make_user()
    table, visitor = my_turn(ada), Visitor(server, ada)
    visitor.watch(table.code).socket.close()
    wait_for(table, lambda state: state.paused == "dropped")
    socket = visitor.connect(f"/ws/t/{table.code}/")
    wait_for(table, lambda state: not state.paused)
    socket.close()
    wait_for(table, lambda state: state.paused == "dropped")
    visitor.page(table.code)
    assert not state_of(table).paused


def test_a_game_set_aside_is_not_one_that_was_left(lounge_db):
    ada, bola, chidi = make_user(), make_user(), make_user()
    alone, together = dealt_table(ada), dealt_table(bola, chidi)
    assert not actions.abandon_house_game(bola)
    assert not state_of(together).ending
    assert actions.abandon_house_game(ada)
    assert Game.objects.get(table=alone).ending == "abandoned"
    assert not ada.plays.get().left
    assert not alone.seats.exists()
