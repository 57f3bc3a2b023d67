"""Games that a whole room is waiting on."""

import pytest

from lounge.tables import seating
from lounge.tables.games import records
from lounge.tables.models import RulePreset
from tests.support.states import deal, due, let_run, log
from tests.support.tables import PlainGame, append, make_user
from whot import Record, house
from whot.cards import points


@pytest.fixture(autouse=True)
def _real_pace(settings):
    settings.WHOT_HOUSE_PACE = 1


def timed(people=3, limit=600, **changes):
    return deal(*[True] * people, terms={"time_limit": limit}, turn_seconds=20, **changes)


def test_no_turn_is_timed_until_everyone_has_had_time_to_get_to_the_table():
    assert due(timed()) == (36, "clock", 0, None)
    assert due(log(timed(), 2, 0, "market")) == (36, "clock", 1, None)
    assert due(log(timed(), 30, 0, "market")) == (51, "clock", 1, None)


def test_one_missed_turn_hands_the_seat_over():
    assert due(log(timed(), 36, 0, "market", "clock")) == (36, "table", 0, "away")


def test_at_the_limit_the_round_is_counted():
    state = log(timed(), 590, 0, "market")
    assert due(state) == (600, "table", None, "count")
    counted = log(state, 600, None, "count", "table")
    assert (counted.ending, counted.game.round.result.end) == ("won", "time")
    assert counted.game.round.hands == state.game.round.hands


def test_an_outage_does_not_use_up_the_last_turn():
    assert due(log(timed(), 590, 0, "market"), awake_since=2000).at == 2020


def test_it_is_settled_as_the_last_person_goes():
    state = log(log(timed(), 1, 0, "leave"), 2, 1, "away", "table")
    assert due(state).move is None
    assert due(log(state, 3, 2, "away", "table")) == (3, "table", None, "count")


def test_lines_that_all_drop_have_a_moment_to_come_back():
    state = log(log(timed(2), 5, 0, "offline", "table"), 6, 1, "offline", "table")
    assert due(state) == (26, "table", None, "count")
    assert due(log(state, 9, 1, "online", "table")).move is None


def test_each_round_of_a_match_has_its_own_limit():
    state = log(timed(4, limit=30, match="elimination"), 30, None, "count", "table")
    assert due(state) == (39, "table", None, "deal")
    state = log(state, 39, None, "deal", "table")
    assert due(log(state, 55, state.game.turn, "market")) == (69, "table", None, "count")


def test_a_match_with_nobody_there_is_settled_at_once():
    state = timed(4, match="elimination")
    for seat in range(4):
        state = log(state, 7, seat, "away", "table")
    ended = let_run(state, lambda state: state.ending, house.choose)
    assert (ended.ending, ended.moved_at) == ("won", 7)
    assert len(ended.game.places) == 4


def test_the_outcome_the_replay_and_the_record_show_the_count(lounge_db):
    preset = RulePreset.objects.get(slug="tender")
    table = seating.seat_party(
        PlainGame, [make_user(), make_user()], preset, terms={"time_limit": 600}
    )
    state = append(table, (table.game.deal(2).turn, "market"), (None, "count", "table"))
    table.game.refresh_from_db()

    players = table.game.players.all()
    assert [one.points for one in players] == list(map(points, state.game.round.hands))
    assert tuple(one.place for one in players) == state.game.places
    assert records.ReplayStates(table.game)[2].game.round.result.end == "time"
    record = Record.from_bytes(records.record_of(table.game).to_json().encode())
    assert (record.version, record.counts) == (3, (1,))
    assert record.verify() == state.game
