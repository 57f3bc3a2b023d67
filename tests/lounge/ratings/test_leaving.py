"""Games that are really dealt and logged, since only the log says who left first."""

import pytest

from lounge.ratings.models import Entry
from lounge.ratings.receivers import say_what_changed
from lounge.tables.models import Game
from tests.support.ratings import rated
from tests.support.results import regular
from tests.support.tables import append, dealt_table, play_out, secret_where, state_of
from whot import house
from whot.house import arena

pytestmark = pytest.mark.django_db


def rated_table(members=2, **options):
    return dealt_table(*(regular() for _ in range(members)), rated=True, **options)


def ranks():
    return list(Entry.objects.order_by("seat").values_list("rank", flat=True))


def test_a_whole_game_is_rated_by_its_places():
    game = play_out(rated_table(4))
    assert ranks() == list(game.players.values_list("place", flat=True))


def test_a_leaver_comes_last_though_the_house_wins_with_their_cards():
    secret = secret_where(lambda game: arena.play_game(game, [house.choose] * 2).winners == (0,))
    table = rated_table(secret=secret)
    append(table, (0, "leave"))
    game = play_out(table)
    assert (state_of(table).game.winners, ranks()) == ((0,), [2, 1])
    leaver, stayer = sorted(say_what_changed(game), key=lambda note: note.user_id)
    assert str(leaver.text).endswith("Whoever leaves comes last.")
    assert "+26" in str(stayer.text)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ([(1, "leave"), (0, "leave")], [1, 2]),
        ([(0, "leave"), (1, "leave")], [2, 1]),
        ([(0, "away", "table"), (1, "leave"), (None, "abandon", "table")], [2, 1]),
        ([(0, "away", "table"), (0, "back"), (1, "leave"), (0, "leave")], [1, 2]),
        ([(0, "away", "table"), (1, "away", "table"), (None, "abandon", "table")], []),
    ],
)
def test_when_everybody_goes_the_first_to_go_comes_last(log, expected):
    append(rated_table(), *log)
    assert Game.objects.get().ending == "abandoned"
    assert ranks() == expected


def test_letting_the_house_play_is_no_way_to_win():
    carried, left = {"own_moves": 4}, {"left": True}
    rated((regular(), carried), (regular(), left), regular())
    assert ranks() == [2, 3, 1]


def test_in_a_match_leaving_is_free_once_you_are_out():
    table = rated_table(4, rules="elimination")
    play_out(table, until=lambda game: len(game.still_in) == 2)
    out = set(range(4)) - set(state_of(table).game.still_in)
    quitter, stayer = state_of(table).game.still_in
    append(table, *((seat, "leave") for seat in (*out, quitter)))
    play_out(table)
    first_out = state_of(table).game.gone[0][0]
    [second_out] = out - {first_out}
    assert [ranks()[seat] for seat in (stayer, second_out, first_out, quitter)] == [1, 2, 3, 4]


def test_in_a_match_the_last_member_in_need_not_play_on_against_the_house():
    def a_member_goes_out_first(game):
        return arena.play_round(game, [house.choose] * 3).still_in == (1, 2)

    secret = secret_where(a_member_goes_out_first, "elimination", players=3)
    table = rated_table(rules="elimination", seats=3, secret=secret)
    play_out(table, until=lambda game: game.round.result)
    append(table, (1, "leave"), (0, "leave"))
    assert ranks() == [2, 1]
