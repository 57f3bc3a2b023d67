import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lounge.nights import pairing, points
from lounge.nights.points import Total
from tests.support.results import placed


def places_of(hands):
    return [1 + sum(other < hand for other in hands) for hand in hands]


def awarded(*finishes):
    table = [placed(one) if isinstance(one, int) else one for one in finishes]
    return [points.written(sixths) for sixths in points.award(table)]


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ((1, 2, 3, 4), "6 3 2 1"),
        ((3, 1, 2), "1 6 2"),
        ((2, 1), "1 5"),
        ((1, 1, 3, 4), "4.5 4.5 2 1"),
        ((1, 1, 1, 4), "3.67 3.67 3.67 1"),
        ((1, 2, 2), "6 1.5 1.5"),
        ((1, 1, 1, 1), "3 3 3 3"),
    ],
)
def test_places_earn_their_points_and_ties_share(places, expected):
    assert awarded(*places) == expected.split()


def test_a_leaver_and_a_passenger_get_none_but_exactly_half_is_enough():
    assert awarded(
        placed(1, left=True, own_moves=9, turn_moves=10),
        placed(2, own_moves=4, turn_moves=9),
        placed(3, own_moves=5, turn_moves=10),
        placed(4),
    ) == ["0", "0", "2", "1"]


@given(players=st.integers(2, 500), seed=st.integers(0, 999))
def test_a_round_gives_three_points_a_player_at_any_size_and_a_better_place_earns_more(
    players, seed
):
    chance = random.Random(seed)
    for size in pairing.table_sizes(players):
        places = places_of([chance.randrange(4) for _ in range(size)])
        earned = points.award([placed(place) for place in places])
        assert sum(earned) == 3 * size * points.SIXTHS
        assert places_of([-sixths for sixths in earned]) == places

        leaver = chance.randrange(size)
        without = points.award([placed(one, seat == leaver) for seat, one in enumerate(places)])
        assert without == [0 if seat == leaver else one for seat, one in enumerate(earned)]


def test_ties_go_to_more_wins_and_then_to_fewer_points_left_in_hand():
    best_first = [
        Total(sixths=42, wins=0, left_in_hand=90, games=3),
        Total(sixths=36, wins=1, left_in_hand=80, games=3),
        Total(sixths=36, wins=0, left_in_hand=10, games=3),
        Total(sixths=36, wins=0, left_in_hand=11, games=3),
        Total(sixths=0, wins=0, left_in_hand=40, games=1),
        Total(),
    ]
    assert all(better.order < worse.order for better, worse in pairwise(best_first))


def test_the_title_passes_over_a_finalist_whom_the_house_carried():
    carried, put_out_and_gone = placed(1, own_moves=1, turn_moves=9), placed(3, left=True)
    assert points.final_order([placed(4), carried, put_out_and_gone, placed(2)]) == [3, 1, 2, 0]
    assert points.final_order([placed(3), placed(3), placed(2), placed(1)]) == [3, 2, 0, 1]
    assert points.final_order([placed(1, left=True), carried._replace(place=2)]) == [1, 0]


def test_whole_points_keep_their_noughts():
    assert [points.written(sixths) for sixths in (0, 60, 600, 63)] == ["0", "10", "100", "10.5"]
