"""The clock, the catch and the listeners at work on a real registry."""

import asyncio
import time
from datetime import timedelta

from django.utils import timezone

from lounge.lib.errors import RefusedError
from lounge.tables import signals
from lounge.tables.live import sweep
from lounge.tables.models import Game, Move
from tests.support.processes import eventually, on_processes
from tests.support.tables import (
    append,
    dealt_table,
    exposed_table,
    make_user,
    play_out,
    secret_where,
    state_of,
)


def logged(after=0):
    return list(Move.objects.filter(seq__gt=after).values_list("seat", "move", "by"))


def overdue_table(*people):
    table = dealt_table(*people, secret=secret_where(lambda game: game.turn == 0))
    Game.objects.update(dealt_at=timezone.now() - timedelta(hours=1))
    return table


def test_the_house_plays_for_someone_whose_time_is_up(lounge_db):
    table = overdue_table(make_user(), make_user())

    async def scenario(registry):
        registry.runtime.awake_since = 0
        live = await registry.table(table.code)
        await eventually(lambda: live.log.state.game.turn == 1)

    on_processes(scenario, keeps_time=True)
    assert {(seat, by) for seat, _, by in logged()} == {(0, "clock")}


def test_a_process_that_has_just_started_gives_a_full_turn(lounge_db):
    table = overdue_table(make_user(), make_user())

    async def scenario(registry):
        return (await registry.table(table.code)).timekeeper.due_at - registry.runtime.awake_since

    assert round(on_processes(scenario, keeps_time=True)) == 46


def test_the_sweep_abandons_a_game_that_nobody_is_watching(lounge_db):
    append(overdue_table(make_user()), (0, "away", "table"))
    Move.objects.update(at=timezone.now() - timedelta(hours=25))

    async def scenario(registry):
        registry.runtime.awake_since = 0
        await sweep.sweep(registry)
        await eventually(Game.objects.filter(announced=True).exists)

    on_processes(scenario, keeps_time=True)
    assert Game.objects.get().ending == "abandoned"


def in_an_exposure(settings, *taps):
    """Three people; seat 0 is exposed and seat 1 is to move. Gives what the taps put in the log."""
    settings.WHOT_HOUSE_PACE = 1
    people = [make_user() for _ in range(3)]
    table = exposed_table(*people)
    before = state_of(table)

    async def scenario(registry):
        live = await registry.table(table.code)
        live.log.state = live.log.state._replace(exposed_at=(began := time.time()))
        moves = [live.move(people[seat].pk, move, before.step) for seat, move in taps]
        answers = await asyncio.gather(*moves, return_exceptions=True)
        assert all(answer is None or isinstance(answer, RefusedError) for answer in answers)
        return began

    began = on_processes(scenario)
    made = Move.objects.filter(seq__gt=before.seq)
    return [(move.seat, move.move, move.at.timestamp() >= began + 1.49) for move in made]


def test_a_call_beats_catches_that_came_in_the_first_moments(lounge_db, settings):
    made = in_an_exposure(settings, (2, "catch"), (1, "catch"), (0, "last-card"))
    assert [move[:2] for move in made] == [(0, "last-card")]


def test_held_moves_are_judged_in_the_order_they_came(lounge_db, settings):
    made = in_an_exposure(settings, (2, "catch"), (1, "market"))
    assert made == [(2, "catch", True), (1, "market", True)]


def test_a_held_turn_move_closes_the_window_on_a_later_catch(lounge_db, settings):
    assert in_an_exposure(settings, (1, "market"), (2, "catch")) == [(1, "market", True)]


def test_a_failing_listener_blocks_nothing_and_is_told_again(lounge_db):
    heard = []

    def flaky(game, **_):
        heard.append(game.pk)
        if len(heard) == 1:
            raise RuntimeError("not today")

    signals.game_ended.connect(flaky)
    try:
        game = play_out(dealt_table(make_user()))
        assert (game.ending, game.announced) == ("won", False)
        long_ago = timezone.now() - timedelta(minutes=1)
        Game.objects.update(ended_at=long_ago, due_at=long_ago)
        on_processes(sweep.sweep)
        on_processes(sweep.sweep)
    finally:
        signals.game_ended.disconnect(flaky)
    assert heard == [game.pk, game.pk]
    assert Game.objects.get().announced


def test_one_game_that_raises_does_not_stop_another(lounge_db, caplog):
    house_first = {"secret": secret_where(lambda game: game.turn == 1)}
    broken = dealt_table(make_user(), house_level="unknown", **house_first)
    sound = dealt_table(make_user(), secret=secret_where(lambda game: game.turn == 1))

    async def scenario(registry):
        await registry.table(broken.code)
        await eventually(lambda: "could not move on" in caplog.text)
        live = await registry.table(sound.code)
        await eventually(lambda: live.log.state.seq)

    on_processes(scenario, keeps_time=True)
    assert set(Move.objects.values_list("game", flat=True)) == {sound.game_id}
