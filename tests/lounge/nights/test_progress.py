"""A night from its start to its podium, moved on as the periodic job would."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Notice
from lounge.champions.models import Win
from lounge.lib.errors import RefusedError
from lounge.nights import attendance, listing, organising, points, progress, reminders, standings
from lounge.nights.models import Night, RoundGame
from lounge.profiles.erasure import erase
from lounge.realtime.models import Presence
from lounge.tables import actions, signals
from lounge.tables.games import outcomes
from lounge.tables.models import Game, Player, RulePreset, Seat
from tests.support.nights import (
    advance,
    fresh,
    go_away,
    make_night,
    pass_time,
    people,
    play_night,
    play_round,
    points_of,
    seated_at,
    started_night,
    tables_of,
)
from tests.support.services import wait_until
from tests.support.tables import append, dealt_table, play_out
from tests.support.visitors import Visitor

pytestmark = pytest.mark.usefixtures("lounge_db")


def everyone_seated(night):
    return {user for table in tables_of(night) for user in seated_at(table)}


def test_nine_people_play_their_rounds_and_the_best_four_a_final_that_gives_no_points():
    night = started_night(*people(9), rounds=2)
    assert [table.size for table in tables_of(night)] == [3, 3, 3]
    assert not Player.objects.exclude(house=None).exists()
    play_round(night)
    advance()
    before = points_of(play_round(night))
    assert sum(before.values()) == pytest.approx(2 * 9 * 3)
    order = [row.user_id for row in standings.read(night)]

    advance()
    [final] = tables_of(night)
    assert {user.pk for user in seated_at(final)} == set(order[:4])
    assert (final.game.rules.match, final.game.rules.turn_seconds) == ("elimination", 20)
    assert final.game.time_limit == 600
    game = play_out(final)

    rows, winner = standings.read(fresh(night)), game.players.get(won=True).user
    places = dict(game.players.values_list("user", "place"))
    assert night.phase == "over"
    assert points_of(night) == before
    assert [places[row.user_id] for row in rows[:4]] == sorted(places.values())
    assert [row.user_id for row in rows if not row.finalist] == order[4:]
    assert [(won, won.players) for won in listing.won_by(winner)] == [(night, 9)]
    assert not listing.won_by(game.players.filter(won=False).first().user)
    assert Win.objects.filter(game=game, user=winner).exists()


def test_points_follow_the_places_at_the_table():
    night = started_night(*people(4))
    game = play_out(tables_of(night)[0])
    players, earned = game.players.all(), points.award(list(game.results.values()))
    assert {row.user_id: row.total for row in standings.read(night)} == {
        player.user_id: (sixths, player.won, player.points, 1)
        for player, sixths in zip(players, earned, strict=True)
    }


def test_a_leaver_and_someone_whom_the_house_played_for_get_none():
    night = started_night(*people(4))
    [table] = tables_of(night)
    leaver, sleeper, *others = seated_at(table)
    actions.leave(leaver)
    append(table, (1, "away", "table"))
    play_out(table)
    earned = points_of(night)
    assert earned[leaver.pk] == earned[sleeper.pk] == 0
    assert all(earned[one.pk] >= 1 for one in others)


def test_a_table_that_everyone_leaves_gives_nothing_and_holds_nobody_up():
    players = people(2)
    night = started_night(*players)
    for player in players:
        actions.leave(player)
    assert set(points_of(night).values()) == {0}
    assert night.phase == "break"


def test_the_absent_are_not_seated_and_may_come_back_and_latecomers_join_until_the_last_round():
    away, connected, late, too_late, *rest = people(6)
    night = make_night(away, connected, *rest, rounds=2)
    go_away(night, away, connected)
    Presence.objects.create(topic=night.topic, user=connected, process="1" * 32)
    organising.start(night)
    assert everyone_seated(night) == {connected, *rest}

    attendance.join(night, late)
    attendance.check_in(night, away)
    play_round(night)
    advance()
    assert everyone_seated(night) == {away, connected, late, *rest}
    with pytest.raises(RefusedError, match="too late"):
        attendance.join(night, too_late)


def test_the_final_passes_over_a_leader_who_has_gone():
    night = play_round(started_night(*people(6), rounds=1))
    leader, *others = [row.user_id for row in standings.read(night)]
    go_away(night, leader)
    advance()
    assert {user.pk for user in everyone_seated(night)} == set(others[:4])
    assert standings.read(play_round(night))[4].user_id == leader


def test_someone_at_another_table_is_asked_and_not_taken_from_it():
    busy, *rest = people(3)
    night = make_night(busy, *rest)
    table = dealt_table(busy)
    organising.start(night)
    assert everyone_seated(night) == set(rest)
    assert Seat.objects.get(user=busy).table == table
    assert Notice.objects.get(user=busy).action == f"/n/{night.code}/join/"


def test_they_are_asked_once_shortly_before_the_start_and_the_question_goes_when_they_are_seated():
    busy, other = people(2)
    night = make_night(busy, other, starts=timezone.now() + timedelta(minutes=3))
    table = dealt_table(busy)
    reminders.send_ahead()
    assert not Notice.objects.exists()
    pass_time(night, timedelta(minutes=2))
    reminders.send_ahead()
    asked = Notice.objects.get()
    reminders.send_ahead()
    assert Notice.objects.get(user=busy) == asked
    play_out(table)
    organising.start(night)
    assert everyone_seated(night) == {busy, other}
    assert not Notice.objects.filter(about=asked.about).exists()


def test_before_the_final_only_the_best_four_are_asked():
    night = play_round(started_night(*people(5), rounds=1))
    rows = standings.read(night)
    for row in (rows[0], rows[4]):
        dealt_table(night.entrants.get(pk=row.entrant_id).user)
    reminders.send_ahead()
    assert Notice.objects.get(about__startswith="night").user_id == rows[0].user_id


def test_a_table_that_runs_out_of_time_or_people_is_scored_as_it_stands(server):
    slow, deserted = make_night(*people(2)), started_night(*people(2))
    Night.objects.update(paused=True)
    Night.objects.filter(pk=slow.pk).update(time_limit=timedelta(seconds=1))
    Night.objects.update(settings=slow.rules.but(turn_seconds=5).to_stored())
    organising.start(slow)
    organising.set_paused(slow, True)
    append(tables_of(deserted)[0], (0, "away", "table"), (1, "away", "table"))
    for night in (slow, deserted):
        [table] = tables_of(night)
        Visitor(server).page(table.code)
        wait_until(lambda night=night: fresh(night).phase == "break")
        assert table.game.moves.last().move == "count"
        rows = standings.read(night)
        assert sum(points_of(night).values()) == 6
        assert 0 < rows[0].total.left_in_hand <= rows[1].total.left_in_hand


def test_a_night_starts_at_its_time_and_the_break_follows_the_pace(settings):
    night = make_night(*people(2), starts=timezone.now() + timedelta(hours=1))
    advance()
    assert fresh(night).phase == "waiting"
    pass_time(night, timedelta(hours=1))
    advance()
    settings.WHOT_HOUSE_PACE = 3
    play_round(night)
    ended_at = tables_of(night)[0].game.ended_at
    assert timedelta(seconds=60) <= night.due_at - ended_at < timedelta(seconds=80)
    advance()
    assert fresh(night).round == 1


def test_a_night_waits_for_two_and_then_gives_up():
    first, second = people(2)
    empty = make_night(first, starts=timezone.now())
    deserted = play_round(started_night(first, second))
    go_away(deserted, second)
    advance()
    assert (fresh(empty).phase, fresh(deserted).phase) == ("waiting", "break")

    pass_time(empty, progress.WAIT_TO_START)
    pass_time(deserted, progress.WAIT_TO_GO_ON)
    advance()
    assert (fresh(empty).phase, fresh(deserted).phase) == ("cancelled", "over")
    assert deserted.entrants.filter(place=1, pk=standings.read(deserted)[0].entrant_id).exists()


def test_a_night_that_nobody_starts_lapses():
    night = make_night(*people(2))
    Night.objects.update(made_at=timezone.now() - progress.NEVER_STARTED)
    advance()
    assert fresh(night).phase == "cancelled"


def test_after_a_restart_a_round_waits_a_little_for_those_who_are_not_back():
    slow, *rest = people(3)
    night = play_round(started_night(slow, *rest))
    Night.objects.update(made_at=timezone.now() - timedelta(hours=1))
    go_away(night, slow)
    advance(awake_for=timedelta(0))
    assert fresh(night).round == 1
    advance(awake_for=progress.RETURN)
    assert everyone_seated(night) == set(rest)


def test_many_at_once_seat_a_round_once_and_a_repeated_result_scores_once():
    night = play_round(started_night(*people(8)))
    earned = points_of(night)

    def step(_):
        try:
            progress.advance(Night.objects.get(pk=night.pk), night.made_at)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(step, range(4)))
    for game in Game.objects.exclude(ended_at=None):
        outcomes.announce(game.pk)
    assert (fresh(night).round, RoundGame.objects.count(), Game.objects.count()) == (2, 4, 4)
    assert points_of(night) == earned


def test_a_result_that_was_never_announced_is_scored_all_the_same(monkeypatch):
    night = started_night(*people(2))
    monkeypatch.setattr(signals.game_ended, "receivers", [])
    assert play_round(night).phase == "playing"
    advance()
    assert sum(points_of(night).values()) == 6
    assert night.phase == "break"


def test_a_fault_at_the_end_of_seating_leaves_nothing_behind(monkeypatch):
    night = make_night(*people(8))

    def fail(*_):
        raise RuntimeError(f"{Game.objects.count()} games dealt")

    monkeypatch.setattr(reminders, "accept", fail)
    with pytest.raises(RuntimeError, match="2 games dealt"):
        organising.start(night)
    assert (fresh(night).round, Game.objects.count(), Seat.objects.count()) == (0, 0, 0)


@pytest.mark.parametrize("rated", [True, False])
def test_rounds_are_rated_only_on_a_rated_night(rated):
    [table] = tables_of(started_night(*people(2), rated=rated))
    assert (table.game.rated, table.game.rules_name) == (rated, "Tender")


def test_an_edit_to_the_preset_does_not_reach_a_night_that_has_been_made():
    night = make_night(*people(4))
    RulePreset.objects.filter(slug="tender").update(settings={"max_players": 2, "hand_size": 3})
    organising.start(night)
    assert tables_of(night)[0].game.rules == night.rules


def test_a_winner_who_deletes_their_account_moves_nobody_up():
    night = play_night(started_night(*people(3), rounds=1))
    before = standings.read(night)
    erase(night.entrants.get(place=1).user)
    assert standings.read(night) == [
        before[0]._replace(user_id=None, name="A former player", avatar="", has_profile=False),
        *before[1:],
    ]
