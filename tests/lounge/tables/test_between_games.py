"""What the end of a game and the next deal cost, and that a live table's copy stays true."""

import asyncio
import time
from functools import partial
from threading import Event

import pytest
from django.db.backends.utils import CursorWrapper

from lounge.lib.errors import RefusedError
from lounge.realtime import process
from lounge.tables import signals
from lounge.tables.games import loading
from lounge.tables.live import between_games
from lounge.tables.live.writer import MANY_TABLES
from lounge.tables.models import Seat, Table
from lounge.tables.seating.fairness import Cut
from tests.support.processes import eventually, on_processes
from tests.support.tables import dealt_table, make_user, play_out
from whot import house

pytestmark = pytest.mark.usefixtures("lounge_db")


def is_one_move_from_the_end(game):
    return game.play(game.turn, house.choose(game.view(game.turn))).over


def plain(table):
    """A snapshot as something to compare: its game is compared by identity."""
    fields = {name: getattr(table, name) for name in table.__slots__}
    return fields | {"game": {name: getattr(table.game, name) for name in table.game.__slots__}}


async def quiet(runtime):
    await eventually(lambda: not runtime.tasks)


def after_the_end(people, monkeypatch, ask):
    """End a rated game at a live table, and `ask`. Gives the queries that it all took."""
    table, queries, execute = dealt_table(*people, rated=True), [], CursorWrapper._execute
    play_out(table, until=is_one_move_from_the_end)

    def counted(cursor, sql, *rest):
        if not sql.startswith("BEGIN"):
            queries.append(sql)
        return execute(cursor, sql, *rest)

    async def checked(live, work):
        with monkeypatch.context() as counting:
            counting.setattr(CursorWrapper, "_execute", counted)
            await work
            await asyncio.sleep(0.05)
            await quiet(process.running)
        stored, state = await process.running.database.run(loading.catch_up, table.code, None, None)
        assert live.log.state.game == state.game
        return plain(live.log.table), plain(stored)

    async def scenario(registry):
        monkeypatch.setattr(process, "running", registry.runtime)
        live = await registry.table(table.code)
        game, step = live.log.state.game, live.log.state.step
        last = live.move(people[game.turn].pk, str(house.choose(game.view(game.turn))), step)
        held, stored = await checked(live, last)
        assert held == stored
        assert len(held["game"]["notes"]) == 1 + 2 * len(people)
        held, stored = await checked(live, ask(live))
        assert held == stored
        return live.log.table

    return on_processes(scenario), queries


def asking(live, person):
    return live.play_again(person, Cut.read({"hash": live.log.table.next_hash, "cut": "abc"}))


# PostgreSQL takes one more than SQLite, to lock the ratings ledger.
@pytest.mark.parametrize(("together", "most"), [(True, 30), (False, 45)])
def test_a_rated_games_end_and_rematch_take_few_queries(monkeypatch, together, most):
    people = [make_user() for _ in range(4)]

    async def ask(live):
        if together:
            await asyncio.gather(*(asking(live, person) for person in people))
        else:
            for person in people:
                await asking(live, person)

    table, queries = after_the_end(people, monkeypatch, ask)
    assert table.game.cuts == ("abc",) * 4
    assert len(queries) <= most, "\n".join(query[:100] for query in queries)


def test_one_refusal_does_not_stop_those_who_asked_with_it(monkeypatch):
    ada, bola = make_user(), make_user()

    async def ask(live):
        stale = live.play_again(bola, Cut.read({}), rules_shown="other")
        answers = await asyncio.gather(asking(live, ada), stale, return_exceptions=True)
        assert [type(answer) for answer in answers] == [type(None), RefusedError]

    table, _ = after_the_end([ada, bola], monkeypatch, ask)
    assert [sitter.ready for sitter in table.sitters] == [True, False]


@pytest.fixture
def on_ending():
    listeners = []
    yield lambda listener: (listeners.append(listener), signals.game_ended.connect(listener))
    signals.game_ended.disconnect(*listeners)


def test_someone_whose_seat_has_been_taken_is_the_only_one_refused(monkeypatch):
    table = dealt_table(ada := make_user(), bola := make_user())
    play_out(table)
    take_seat = partial(Seat.objects.filter(user=bola).update, user=make_user())

    async def scenario(registry):
        monkeypatch.setattr(process, "running", registry.runtime)
        live = await registry.table(table.code)
        await registry.runtime.database.run(take_seat)
        return await asyncio.gather(asking(live, ada), asking(live, bola), return_exceptions=True)

    for_ada, for_bola = on_processes(scenario)
    assert for_ada is None
    assert str(for_bola) == "This table is full, but you can watch"


def test_a_table_that_changes_during_the_announcement_is_read_again(monkeypatch, on_ending):
    on_ending(lambda game, **_: Table.objects.filter(game=game).touch(name="Renamed"))
    people = [make_user(), make_user()]
    table, _ = after_the_end(people, monkeypatch, lambda live: asking(live, people[0]))
    assert table.name == "Renamed"


@pytest.mark.parametrize(("tables", "at_once"), [(1, 5), (MANY_TABLES, 1)])
def test_a_process_with_many_tables_stores_one_result_at_a_time(monkeypatch, tables, at_once):
    monkeypatch.setattr(between_games, "LONGEST_TURN", 60)
    running, seen = [], []

    async def run_apart(work):
        running.append(work)
        await asyncio.sleep(0)
        seen.append(len(running))
        running.pop()

    async def scenario(registry):
        monkeypatch.setattr(registry.runtime.database, "run_apart", run_apart)
        results = between_games.ResultQueue(registry.runtime.database, range(tables))
        await asyncio.gather(*(results.run(print) for _ in range(5)))

    on_processes(scenario)
    assert max(seen) == at_once


def test_a_stuck_result_does_not_hold_up_the_next():
    async def scenario(registry):
        results = between_games.ResultQueue(registry.runtime.database, range(MANY_TABLES))
        freed = Event()
        was_freed, _ = await asyncio.gather(results.run(freed.wait, 20), results.run(freed.set))
        assert was_freed

    on_processes(scenario)


def test_the_notes_are_shown_before_a_deal_that_was_asked_for_at_once(monkeypatch, on_ending):
    on_ending(lambda **_: time.sleep(0.1))
    people, shown = [make_user(), make_user()], []
    table = dealt_table(*people, rated=True)
    play_out(table, until=is_one_move_from_the_end)

    async def scenario(registry):
        monkeypatch.setattr(process, "running", registry.runtime)
        live = await registry.table(table.code)

        async def show():
            shown.append((live.log.in_play, bool(live.log.table.game.notes)))

        live.show, game, step = show, live.log.state.game, live.log.state.step
        await live.move(people[game.turn].pk, str(house.choose(game.view(game.turn))), step)
        await asyncio.gather(*(asking(live, person) for person in people))

    on_processes(scenario)
    assert shown == [(False, False), (False, True), (True, False)]
