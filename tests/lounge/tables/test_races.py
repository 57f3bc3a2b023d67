"""Races, in forced order. Two registries stand for two processes that cannot hear each other."""

import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.models import Game, Move, Seat
from lounge.tables.seating import SeatedElsewhereError, dealing
from tests.support.processes import eventually, on_processes, one_behind_another
from tests.support.tables import (
    dealt_table,
    exposed_table,
    make_user,
    play_out,
    secret_where,
    state_of,
    waiting_table,
)
from whot import house

on_one_process_or_two = pytest.mark.parametrize("processes", [1, 2])


def race(table, processes, first, second):
    """Two actions taken on the same view of the table. Gives which of them were refused."""

    async def scenario(*registries):
        one, other = [await registries[which].table(table.code) for which in (0, -1)]
        ahead = asyncio.ensure_future(first(one))
        if other is not one:
            # In one process the second queues behind the first. In two it meets it in the log.
            await asyncio.wait([ahead])
            assert other.log.state.seq < one.log.state.seq
        answers = await asyncio.gather(ahead, second(other), return_exceptions=True)
        await asyncio.gather(one.log.catch_up(), other.log.catch_up())
        assert one.log.state.game == other.log.state.game == state_of(table).game
        return answers

    answers = on_processes(scenario, processes)
    assert all(answer is None or isinstance(answer, RefusedError) for answer in answers), answers
    return [answer is not None for answer in answers]


def on_the_move(ada):
    table = dealt_table(ada, make_user(), secret=secret_where(lambda game: game.turn == 0))
    Game.objects.update(dealt_at=timezone.now() - timedelta(hours=1))
    return table


async def run_out_of_time(registry, live):
    registry.runtime.awake_since = 0
    live.timekeeper.reschedule()
    await eventually(lambda: live.log.state.game.turn == 1)


@on_one_process_or_two
def test_two_tabs_play_one_move(lounge_db, processes):
    table = on_the_move(ada := make_user())

    def tap(live):
        return live.move(ada.pk, "market", 1)

    assert race(table, processes, tap, tap) == [False, True]
    assert table.game.moves.count() == 1


def test_a_move_just_ahead_of_its_own_timeout_stands(lounge_db):
    table = on_the_move(ada := make_user())

    async def scenario(clock, person):
        timing, playing = await clock.table(table.code), await person.table(table.code)
        await playing.move(ada.pk, "market", 1)
        assert timing.log.state.game.turn == 0
        await run_out_of_time(clock, timing)

    on_processes(scenario, 2, keeps_time=True)
    assert list(Move.objects.values_list("by", flat=True)) == ["person"]


def test_a_move_just_behind_its_own_timeout_is_refused(lounge_db):
    table = on_the_move(ada := make_user())

    async def scenario(clock, person):
        timing, playing = await clock.table(table.code), await person.table(table.code)
        await run_out_of_time(clock, timing)
        assert playing.log.state.game.turn == 0
        with pytest.raises(RefusedError, match="moved on"):
            await playing.move(ada.pk, "market", 1)

    on_processes(scenario, 2, keeps_time=True)
    assert set(Move.objects.values_list("by", flat=True)) == {"clock"}


def test_two_processes_fire_one_deadline(lounge_db):
    table = on_the_move(make_user())

    async def scenario(*registries):
        tables = [await registry.table(table.code) for registry in registries]
        for registry, live in zip(registries, tables, strict=True):
            assert live.log.state.game.turn == 0
            await run_out_of_time(registry, live)

    on_processes(scenario, 2, keeps_time=True)
    assert [person.missed for person in state_of(table).people] == [1, 0]


@on_one_process_or_two
@pytest.mark.parametrize("seats", [(1, 2), (2, 1)])
def test_two_catches_cost_one_penalty(lounge_db, processes, seats):
    people = [make_user() for _ in range(3)]
    table = exposed_table(*people)
    step = state_of(table).step
    catches = [lambda at, seat=seat: at.move(people[seat].pk, "catch", step) for seat in seats]
    assert race(table, processes, *catches) == [False, True]
    assert table.game.moves.get(move="catch").seat == seats[0]
    assert state_of(table).game.view().counts[0] == 3


@on_one_process_or_two
@pytest.mark.parametrize(
    ("order", "refused", "ending"),
    [(("check up", "close"), False, "won"), (("close", "check up"), True, "closed")],
)
def test_staff_close_a_table_as_someone_checks_up(lounge_db, processes, order, refused, ending):
    people = make_user(), make_user()
    table = dealt_table(*people)
    play_out(
        table, until=lambda game: game.play(game.turn, house.choose(game.view(game.turn))).over
    )
    state = state_of(table)
    winner, card = people[state.game.turn], str(house.choose(state.game.view(state.game.turn)))
    acts = {
        "check up": lambda at: at.move(winner.pk, card, state.step),
        "close": lambda at: at.stop(),
    }
    assert race(table, processes, *map(acts.get, order)) == [False, refused]
    game = Game.objects.get()
    assert (game.ending, game.moves.count()) == (ending, state.seq + 1)
    assert game.players.filter(won=True).exists() is (ending == "won")


def test_two_people_for_the_last_seat(lounge_db):
    table, bayo, chi = waiting_table(ada := make_user()), make_user(), make_user()
    _, late = one_behind_another(lambda: seating.sit(table, bayo), lambda: seating.sit(table, chi))
    assert str(late) == seating.FULL
    assert {seat.user for seat in table.seats.all()} == {ada, bayo}


def test_one_person_for_two_tables(lounge_db):
    one, other, ada = waiting_table(make_user()), waiting_table(make_user()), make_user()
    _, late = one_behind_another(lambda: seating.sit(one, ada), lambda: seating.sit(other, ada))
    assert isinstance(late, SeatedElsewhereError)
    assert Seat.objects.get(user=ada).table == one


def test_two_starts_deal_one_game(lounge_db):
    table = waiting_table(ada := make_user(), make_user())
    answers = one_behind_another(*[lambda: dealing.start(table, ada)] * 2)
    assert [answer.game for answer in answers] == [Game.objects.get()] * 2


def test_a_catch_sent_just_behind_the_exposing_card_still_waits_for_the_call(lounge_db, settings):
    settings.WHOT_HOUSE_PACE = 1
    table = exposed_table(ada := make_user(), bayo := make_user())
    card = table.game.moves.last()
    card.delete()
    step = state_of(table).step

    async def scenario(registry):
        live = await registry.table(table.code)
        playing = asyncio.ensure_future(live.move(ada.pk, card.move, step))
        catching = asyncio.ensure_future(live.move(bayo.pk, "catch", step + 1))
        await playing
        await live.move(ada.pk, "last-card", step + 1)
        return await asyncio.gather(catching, return_exceptions=True)

    (caught,) = on_processes(scenario)
    assert isinstance(caught, RefusedError)
    assert state_of(table).game.view().counts[0] == 1
