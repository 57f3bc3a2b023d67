"""What is due, and when, worked out from the log alone. The game is dealt at time 0."""

import pytest

from lounge.tables.games import clock
from tests.support.states import deal, due, let_run, log
from tests.support.tables import careless
from whot import house


@pytest.fixture(autouse=True)
def _real_pace(settings):
    settings.WHOT_HOUSE_PACE = 1


def exposure(*is_person, turn):
    """Seat 0 has gone down to one card at time 100 without calling."""
    while True:
        state = deal(*is_person)
        while not state.game.round.result:
            seat = state.game.turn
            by = "person" if is_person[seat] else "house"
            state = log(state, 100, seat, careless(state.game.view(seat)), by)
            if state.game.round.exposed == 0 and state.game.turn == turn:
                return state


@pytest.mark.parametrize(("seconds", "expected"), [(45, 46), (10, 11), (None, 601)])
def test_a_person_has_their_turn_and_a_second_of_grace(seconds, expected):
    assert due(deal(True, False, turn_seconds=seconds)) == (expected, "clock", 0, None)


def test_nobody_is_timed_out_in_the_first_full_turn_after_waking():
    assert due(deal(True, False), awake_since=1000).at == 1046


def test_the_house_pauses_about_a_second(settings):
    state = log(deal(True, False, True), 7, 0, "market")
    assert 7.8 <= due(state).at <= 8.2
    assert due(state)[1:] == ("house", 1, None)
    settings.WHOT_HOUSE_PACE = 0
    assert due(state).at == 7


def test_after_a_timeout_the_house_plays_until_the_turn_passes():
    def holds_on(game):
        return [move for move in game.legal_moves(0) if move.card and move.card.number == 1]

    state = deal(True, False, where=holds_on)
    state = log(state, 46, 0, holds_on(state.game)[0], "clock")
    assert due(state).by == "clock"
    assert due(state).at < 48
    state = log(state, 47, 0, "market", "clock")
    assert (state.people[0].missed, state.timed_out) == (1, False)


def test_three_missed_turns_in_a_row_make_a_seat_away_and_one_tap_takes_it_back():
    state = deal(True, True)
    for turn in range(3):
        assert due(state).by == "clock"
        state = log(log(state, turn, 0, "market", "clock"), turn, 1, "market")
    assert due(state)[2:] == (0, "away")
    state = log(state, 10, 0, "away", "table")
    assert due(state).by == "house"
    state = log(state, 500, 0, "back")
    assert due(state) == (546, "clock", 0, None)


def test_an_own_move_breaks_the_run_of_missed_turns():
    state = deal(True, True)
    for by in ("clock", "clock", "person", "clock", "clock"):
        state = log(log(state, 0, 0, "market", by), 0, 1, "market")
    assert due(state).move is None
    assert (state.people[0].turn_moves, state.people[0].own_moves) == (5, 1)


def test_when_everyone_is_away_the_game_waits_half_an_hour_and_ends_with_no_winner():
    state = let_run(deal(True, False), until=clock.everyone_is_away)
    assert due(state) == (state.moved_at + 1800, "table", None, "abandon")
    state = let_run(state, until=lambda state: state.ending)
    assert (state.ending, state.game.winners, due(state)) == ("abandoned", (), None)


def test_the_game_ends_when_its_last_person_leaves():
    state = log(deal(True, True, False), 1, 0, "leave")
    assert (state.ending, due(state).by) == ("", "house")
    assert log(state, 2, 1, "leave").ending == "abandoned"


def test_a_match_shows_the_count_and_then_deals_again():
    state = deal(True, False, match="knockout", knockout_at=500)
    while not state.game.round.result:
        state = log(state, 50, state.game.turn, house.choose(state.game.view(state.game.turn)))
    assert due(state) == (59, "table", None, "deal")
    assert log(state, 59, None, "deal", "table").step == state.step + 1


def test_with_every_person_out_the_house_shows_the_count_and_then_never_pauses():
    state = deal(True, False, False, match="elimination")
    while not state.game.round.result:
        seat = state.game.turn
        state = log(state, 50, seat, house.choose(state.game.view(seat)) if seat else "market")
    assert state.game.round.result.out == (0,)
    assert let_run(state, lambda state: state.ending, house.choose).moved_at == 59


def test_a_dropped_connection_earns_twenty_seconds_once_until_an_own_move():
    state = log(deal(True, True), 5, 0, "offline", "table")
    assert due(state).at == 66
    state = log(log(state, 6, 0, "online", "table"), 7, 0, "offline", "table")
    assert due(state).at == 66
    state = log(log(state, 66, 0, "market", "clock"), 100, 1, "market")
    state = log(log(state, 101, 0, "online", "table"), 102, 0, "offline", "table")
    assert due(state).at == 146
    state = log(log(state, 110, 0, "market"), 200, 1, "market")
    assert due(state).at == 246
    assert due(log(state, 201, 0, "offline", "table")).at == 266


def test_a_drop_that_is_over_before_the_turn_comes_earns_nothing():
    state = log(log(deal(True, True), 1, 1, "offline", "table"), 2, 1, "online", "table")
    assert due(log(state, 10, 0, "market")).at == 56


def test_others_wait_a_second_and_a_half_for_an_exposed_player():
    state = exposure(True, True, turn=1)
    assert [clock.held_until(state, seat) for seat in (0, 1)] == [0, 101.5]


def test_the_house_neither_moves_nor_catches_for_four_seconds():
    assert due(exposure(True, False, turn=1)) == (104, "house", 1, None)
    assert due(exposure(True, True, False, turn=1)) == (104, "house", 2, "catch")


def test_calls_and_catches_raise_neither_the_step_nor_the_deadline():
    state = exposure(True, True, turn=1)
    for after in (log(state, 102, 1, "catch"), log(state, 102, 0, "last-card")):
        assert (after.step, due(after).at) == (state.step, 146)
