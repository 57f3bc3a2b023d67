import pytest

from lounge.tables.models import Game, Player
from tests.support.members import client_of
from tests.support.tables import append, dealt_table, make_user, secret_where, state_of
from whot.review import hint

pytestmark = pytest.mark.usefixtures("lounge_db")


def ask(user, table):
    return client_of(user).post(f"/t/{table.code}/hint/", headers={"HX-Request": "true"}).text


def test_a_hint_gives_its_reason_and_is_counted_once_for_a_position():
    table = dealt_table(ada := make_user(), secret=secret_where(lambda game: game.turn == 0))
    names = [player.name for player in table.game.dealt_in]
    expected = hint(state_of(table).game.view(0), names).text
    assert expected in ask(ada, table)
    append(table, (0, "pause"), (0, "resume"))
    assert expected in ask(ada, table)
    assert Player.objects.get(user=ada).hints == 1


def test_there_are_no_hints_in_a_rated_game():
    ada = make_user()
    table = dealt_table(ada, make_user(), secret=secret_where(lambda game: game.turn == 0))
    Game.objects.update(rated=True)
    assert "Hints are off in a rated game" in ask(ada, table)
    assert Player.objects.get(user=ada).hints == 0
