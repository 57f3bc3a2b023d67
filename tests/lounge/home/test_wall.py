from lounge.home import wall
from lounge.profiles import erasure, history, page
from lounge.tables.models import Game
from tests.support import results
from tests.support.results import HOUSE, sign_in_as_member
from tests.support.tables import make_user


def result(flat, *players, **options):
    game = results.result(*players, table=flat.table, **options)
    # A real game's steps start from 1.
    Game.objects.filter(pk=game.pk).update(first_step=game.pk + 100)


def scores(flat):
    return [(score.name, score.wins, score.played) for score in wall.read(flat).scores]


def test_each_game_is_read_once(flat, ada, tunde, django_assert_num_queries):
    result(flat, ada, tunde)
    assert scores(flat) == [("Ada", 1, 1), ("Tunde", 0, 1)]
    result(flat, tunde, ada)
    result(flat, (ada, {"won": False}), tunde, ending="abandoned")
    result(flat, tunde, ada)
    assert scores(flat) == [("Tunde", 2, 3), ("Ada", 1, 3)]
    with django_assert_num_queries(3) as asked:
        assert scores(flat) == [("Tunde", 2, 3), ("Ada", 1, 3)]
    assert not any("tables_player" in query["sql"] for query in asked)


def test_a_game_that_no_person_won_is_the_houses(flat, ada, tunde):
    result(flat, HOUSE, ada)
    result(flat, (tunde, {"won": False, "left": True}), ada)
    result(flat, HOUSE, (ada, {"won": True}))
    result(flat, tunde, ada)
    erasure.erase(tunde)
    assert wall.read(flat)[:2] == (4, 2)
    assert scores(flat) == [("Ada", 1, 4)]


def test_two_seats_in_a_game_count_once_and_beating_yourself_is_no_win(flat, ada, tunde):
    guest = make_user("Guest 1", is_guest=True)
    result(flat, guest, ada, HOUSE)
    result(flat, ada, guest)
    result(flat, guest, ada, tunde)
    assert scores(flat) == [("Guest 1", 2, 3), ("Ada", 1, 3), ("Tunde", 0, 1)]

    sign_in_as_member(guest, ada)
    assert scores(flat) == [("Ada", 1, 3), ("Tunde", 0, 1)]
    assert wall.read(flat).rivalries == [("Ada", 1, "Tunde", 0, ada.pk, tunde.pk)]
    assert wall.read(flat).house_wins == 0
    assert page.context(ada, None)["totals"] == {"played": 3, "won": 1, "counted": 1}
    assert [one.player.won for one in history.recent(ada, ada)] == [True, False, False]
