import random
from collections import Counter
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lounge.nights import pairing, points
from tests.support.results import placed


def play(players, rounds, seed, absent=0.0):
    """A night of random results. Gives each round's standings, earlier tables and tables."""
    chance, scores, earlier = random.Random(seed), Counter(), []
    for _ in range(rounds):
        here = [one for one in range(players) if one < 2 or chance.random() >= absent]
        here.sort(key=lambda one: (-scores[one], chance.random()))
        tables = pairing.pair(here, earlier)
        yield here, list(earlier), tables
        for table in tables:
            places = chance.sample(range(1, len(table) + 1), len(table))
            scores.update(dict(zip(table, points.award([*map(placed, places)]), strict=True)))
        earlier += tables


def repeats(tables, earlier):
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    return sum(met[pair] for table in tables for pair in combinations(sorted(table), 2))


def turns_at_two(tables):
    return Counter(one for table in tables if len(table) == 2 for one in table)


def in_order(standings):
    waiting = iter(standings)
    return [[next(waiting) for _ in range(size)] for size in pairing.table_sizes(len(standings))]


def test_every_number_from_2_to_500_fills_as_many_fours_as_can_be_and_leaves_nobody_out():
    for players in range(2, 501):
        sizes = pairing.table_sizes(players)
        fours = [n for n in range(players // 4 + 1) if (players - 4 * n) % 3 == 0]
        assert sum(sizes) == players
        if fours:
            assert set(sizes) <= {3, 4}
            assert sizes.count(4) == max(fours)
        else:
            assert sizes == {2: [2], 5: [3, 2]}[players]


@pytest.mark.parametrize("players", [0, 1])
def test_a_round_needs_two(players):
    with pytest.raises(ValueError, match="two players"):
        pairing.table_sizes(players)


@settings(max_examples=40)
@given(
    players=st.integers(2, 500) | st.integers(2, 24) | st.just(500),
    rounds=st.integers(1, 10),
    absent=st.sampled_from([0, 0.1, 0.6]),
    seed=st.integers(0, 999),
)
def test_everyone_present_sits_once_near_their_place_with_no_more_repeats(
    players, rounds, absent, seed
):
    for here, earlier, tables in play(players, rounds, seed, absent):
        plain = in_order(here)
        home = {one: number for number, table in enumerate(plain) for one in table}
        assert sorted(one for table in tables for one in table) == sorted(here)
        assert [len(table) for table in tables] == pairing.table_sizes(len(here))
        assert all(
            abs(number - home[one]) <= pairing.REACH
            for number, table in enumerate(tables)
            for one in table
        )
        if len(here) == 5 and earlier:
            continue  # Turns at the table of two come first.
        if repeats(plain, earlier):
            assert repeats(tables, earlier) <= repeats(plain, earlier)
        else:
            assert tables == plain


@settings(max_examples=20)
@given(players=st.integers(60, 500), seed=st.integers(0, 999))
def test_with_sixty_or_more_under_one_meeting_in_a_hundred_is_a_repeat(players, seed):
    night = list(play(players, 5, seed))
    meetings = sum(comb(len(table), 2) for _, _, tables in night for table in tables)
    assert sum(repeats(tables, earlier) for _, earlier, tables in night) < meetings / 100


@given(seed=st.integers(0, 9999))
def test_five_players_take_even_turns_at_the_table_of_two(seed):
    for _, earlier, tables in play(5, 10, seed):
        turns = [turns_at_two(earlier + tables)[one] for one in range(5)]
        assert max(turns) - min(turns) <= 1


@given(players=st.integers(5, 8), seed=st.integers(0, 9999))
def test_as_people_come_and_go_the_table_of_two_is_for_those_with_fewest_turns(players, seed):
    for here, earlier, tables in play(players, 10, seed, absent=0.3):
        if len(here) == 5:
            turns = turns_at_two(earlier)
            assert max(turns[one] for one in tables[1]) <= min(turns[one] for one in tables[0])


def test_two_tables_that_finished_in_order_are_mixed():
    earlier = [[0, 1, 2, 3], [4, 5, 6, 7]]
    assert repeats(pairing.pair(range(8), earlier), earlier) == 4
