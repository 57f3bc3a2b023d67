"""The check that benchmarks and fault tests rely on, shown each way that it must fail."""

import pytest

from lounge.tables.values.entries import TableEvent
from tests.support.people import check_people_played, last_game, own_rows
from tests.support.tables import append, dealt_table, make_user, play_out, state_of

pytestmark = pytest.mark.usefixtures("lounge_db")


def go_to_market(table, by):
    append(table, (state_of(table).game.turn, "market", by))


def test_peoples_own_moves_are_counted_and_the_houses_own_are_let_be():
    game = play_out(dealt_table(make_user(), seats=3))
    assert game.moves.filter(by="house").exists()
    assert check_people_played(own_rows) == game.moves.filter(by="person").count()


def test_it_fails_when_nobody_has_moved_whatever_else_they_did():
    append(dealt_table(make_user(), make_user()), (0, TableEvent.AWAY), (0, TableEvent.BACK))
    with pytest.raises(AssertionError, match="people made 0 moves"):
        check_people_played(own_rows)


@pytest.mark.parametrize("by", ["clock", "house"])
def test_it_fails_for_one_move_made_for_someone_who_was_meant_to_play(by):
    names = "Ada", "Bayo"
    table = dealt_table(*map(make_user, names))
    go_to_market(table, "person")
    absent = names[state_of(table).game.turn]
    go_to_market(table, by)
    with pytest.raises(AssertionError, match=f"the {by} made 1 for {absent} at {table.code}"):
        check_people_played(own_rows)
    assert check_people_played(own_rows, idle={absent}) == 1
    assert check_people_played(own_rows, idle={table.code}, at_least=0) == 0
    assert check_people_played(own_rows, after=last_game(own_rows), at_least=0) == 0


def test_it_fails_when_a_round_is_counted_because_its_people_have_gone():
    table = dealt_table(make_user("Ada"), make_user("Bayo"))
    go_to_market(table, "person")
    append(table, (None, TableEvent.COUNT, "table"))
    with pytest.raises(AssertionError, match="the table made 1 for Ada"):
        check_people_played(own_rows)
