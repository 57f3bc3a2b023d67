"""Tables that are asked for together are read together."""

from dataclasses import astuple

from lounge.tables.games import loading
from lounge.tables.models import Move
from tests.support.tables import dealt_table, make_user, play_out, waiting_table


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


def test_a_broken_game_spoils_no_other(db):
    broken, sound = dealt_table(make_user()), dealt_table(make_user())
    Move.objects.create(game=broken.game, seq=1, seat=0, move="nonsense", at=broken.opened_at)
    assert list(loading.load_all({broken.code, sound.code, "NOWHERE"})) == [sound.code]
