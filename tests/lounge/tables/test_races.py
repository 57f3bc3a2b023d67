"""Each race has one outcome. Two floors stand for two processes that cannot hear each other."""

import asyncio
from datetime import timedelta

from django.utils import timezone

from lounge.tables import dealing, seating
from lounge.tables.errors import RefusedError, SeatedElsewhereError
from lounge.tables.models import Game, Move, Seat
from tests.support.floors import at_once, eventually, on_floors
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


def race(table, first, second, floors=2):
    """Two actions at the table at once. Gives which of them were refused."""

    async def scenario(*floors):
        one, other = [await floor.table(table.code) for floor in (floors[0], floors[-1])]
        answers = await asyncio.gather(first(one), second(other), return_exceptions=True)
        await asyncio.gather(one.log.catch_up(), other.log.catch_up())
        assert one.log.state.game == other.log.state.game == state_of(table).game
        return answers

    answers = on_floors(scenario, floors)
    assert all(answer is None or isinstance(answer, RefusedError) for answer in answers), answers
    return [answer is not None for answer in answers]


def on_the_move(ada):
    table = dealt_table(ada, make_user(), secret=secret_where(lambda game: game.turn == 0))
    Game.objects.update(dealt_at=timezone.now() - timedelta(hours=1))
    return table


def test_two_tabs_play_one_move(lounge_db):
    for floors in (1, 2):
        table = on_the_move(ada := make_user())

        def tap(live, ada=ada):
            return live.move(ada.pk, "market", 1)

        assert sorted(race(table, tap, tap, floors)) == [False, True]
        assert table.game.moves.count() == 1


def test_a_move_and_its_own_timeout(lounge_db):
    table = on_the_move(ada := make_user())

    async def scenario(clock, person):
        live = await person.table(table.code)
        clock.awake_since = 0
        timing = await clock.table(table.code)
        await asyncio.sleep(0)
        (answer,) = await asyncio.gather(live.move(ada.pk, "market", 1), return_exceptions=True)
        await eventually(lambda: timing.log.state.game.turn == 1)
        return answer

    refused = on_floors(scenario, 2, keeps_time=True)
    assert set(Move.objects.values_list("by", flat=True)) == {"clock" if refused else "person"}


def test_two_processes_fire_one_deadline(lounge_db):
    table = on_the_move(make_user())

    async def scenario(*floors):
        for floor in floors:
            floor.awake_since = 0
        tables = await asyncio.gather(*(floor.table(table.code) for floor in floors))
        await eventually(lambda: all(live.log.state.game.turn == 1 for live in tables))

    on_floors(scenario, 2, keeps_time=True)
    assert [person.missed for person in state_of(table).people] == [1, 0]


def test_two_catches_cost_one_penalty(lounge_db):
    table = exposed_table(make_user(), bayo := make_user(), chi := make_user())
    step = state_of(table).step
    refused = race(
        table, lambda at: at.move(bayo.pk, "catch", step), lambda at: at.move(chi.pk, "catch", step)
    )
    assert sorted(refused) == [False, True]
    assert state_of(table).game.view().counts[0] == 3


def test_staff_close_a_table_as_someone_checks_up(lounge_db):
    people = make_user(), make_user()
    table = dealt_table(*people)
    play_out(
        table, until=lambda game: game.play(game.turn, house.choose(game.view(game.turn))).over
    )
    state = state_of(table)
    winner, card = people[state.game.turn], str(house.choose(state.game.view(state.game.turn)))
    too_late, _ = race(table, lambda at: at.move(winner.pk, card, state.step), lambda at: at.stop())
    game = Game.objects.get()
    assert game.moves.count() == state.seq + 1
    assert game.ending == ("closed" if too_late else "won")
    assert game.players.filter(won=True).exists() is not too_late


def test_two_people_for_the_last_seat(lounge_db):
    table, bayo, chi = waiting_table(make_user()), make_user(), make_user()
    answers = at_once(lambda: seating.sit(table, bayo), lambda: seating.sit(table, chi))
    assert [str(answer) for answer in answers if isinstance(answer, Exception)] == [seating.FULL]
    assert table.seats.count() == 2


def test_one_person_for_two_tables(lounge_db):
    one, other, ada = waiting_table(make_user()), waiting_table(make_user()), make_user()
    answers = at_once(lambda: seating.sit(one, ada), lambda: seating.sit(other, ada))
    assert sum(isinstance(answer, SeatedElsewhereError) for answer in answers) == 1
    assert Seat.objects.filter(user=ada).count() == 1


def test_two_starts_deal_one_game(lounge_db):
    table = waiting_table(ada := make_user(), make_user())
    answers = at_once(*[lambda: dealing.start(table, ada)] * 2)
    assert [answer.game for answer in answers] == [Game.objects.get()] * 2
