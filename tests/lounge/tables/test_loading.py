"""Tables that are asked for together are read together."""

from dataclasses import astuple

from django.db.models import F

from lounge.tables.games import loading, positions
from lounge.tables.models import Move, Table
from tests.support.processes import on_processes
from tests.support.tables import append, dealt_table, make_user, play_out, waiting_table


def test_tables_read_together_are_as_they_would_be_read_alone(db, django_assert_num_queries):
    tables = [dealt_table(make_user(), make_user(), seats=3) for _ in range(3)]
    for moves, table in enumerate(tables):
        play_out(table, until=lambda game, moves=moves: game.turn_moves >= 2 * moves)
    tables[0].barred.add(make_user())
    codes = {table.code for table in tables}
    with django_assert_num_queries(5):
        loading.load_all(codes)

    play_out(tables[0])
    codes.add(waiting_table(make_user()).code)
    together = loading.load_all(codes)
    for code in codes:
        table, state = loading.catch_up(code, None, None)
        assert (astuple(together[code][0]), together[code][1]) == (astuple(table), state)


def test_a_page_has_the_table_read_again_only_if_memory_is_behind(lounge_db, monkeypatch):
    table, reads, catch_up = dealt_table(make_user(), make_user()), [], loading.catch_up

    def note_read(code, held, state):
        if held:
            reads.append(code)
        return catch_up(code, held, state)

    monkeypatch.setattr(loading, "catch_up", note_read)

    async def scenario(registry):
        in_database = registry.runtime.database.run

        async def page():
            found = await in_database(lambda: positions.tables().get(pk=table.pk))
            log = (await registry.table(table.code, positions.of(found))).log
            return len(reads), log.state.seq, log.table.name

        assert [await page(), await page()] == [(0, 0, "")] * 2
        await in_database(
            append, table, (registry.tables[table.code].log.state.game.turn, "market")
        )
        assert [await page(), await page()] == [(1, 1, "")] * 2
        await in_database(lambda: Table.objects.update(name="Veranda", version=F("version") + 1))
        assert [await page(), await page()] == [(2, 1, "Veranda")] * 2

    on_processes(scenario)


def test_a_broken_game_spoils_no_other(db):
    broken, sound = dealt_table(make_user()), dealt_table(make_user())
    Move.objects.create(game=broken.game, seq=1, seat=0, move="nonsense", at=broken.opened_at)
    assert list(loading.load_all({broken.code, sound.code, "NOWHERE"})) == [sound.code]
