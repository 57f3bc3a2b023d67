from dataclasses import replace

import pytest

from whot import Game, IllegalMoveError
from whot.game import LONGEST_ROUND

HANDS = ("star-7", "cross-3 cross-7", "circle-3 circle-7", "triangle-10", "circle-1")


@pytest.fixture
def won(position):
    """A game whose round seat 0 has just won."""

    def build(rules, *hands, starter=0, **rest):
        round = position(*hands, pile="star-3", rules=rules, **rest)
        return Game(round=round, seed="seed", starter=starter).play(0, "star-7")

    return build


def test_equal_hands_share_a_place(won):
    assert won({}, *HANDS[:4]).places == (1, 3, 3, 2)


@pytest.mark.parametrize(("ranking", "places"), [("points", (1, 2, 3)), ("cards", (1, 3, 2))])
def test_the_others_are_placed_by_the_ranking(won, ranking, places):
    assert won({"ranking": ranking}, "star-7", "cross-1 cross-2", "whot").places == places


def test_hands_tied_for_worst_all_go_out(won):
    game = won({"match": "elimination"}, *HANDS)
    assert (game.round.result.out, game.still_in, game.over) == ((1, 2), (0, 3, 4), False)


def test_a_shared_win_puts_nobody_out(position):
    round = position(
        "cross-7", "circle-7", pile="star-3", market="", rules={"match": "elimination"}
    )
    result = round.play(0, "market").result
    assert (result.winners, result.out) == ((0, 1), ())


@pytest.mark.parametrize(("last", "starter"), [(0, 3), (1, 3), (3, 4), (4, 0)])
def test_the_next_player_still_in_starts_the_next_round(won, last, starter):
    game = won({"match": "elimination"}, *HANDS, starter=last).next_round()
    assert (game.turn, game.round_number, game.view().counts) == (starter, 2, (6, 0, 0, 6, 6))
    assert game.legal_moves(1) == ()


def test_the_second_pack_goes_when_the_table_shrinks(won):
    game = won({"match": "elimination", "two_packs_from": 5}, *HANDS).next_round()
    assert game.view().market_size == 54 - 3 * 6 - 1


def test_knockout_scores_carry_over(won):
    game = won({"match": "knockout"}, *HANDS[:3], scores=[50, 89, 90]).next_round()
    assert (game.round.scores, game.still_in) == ((50, 99, 100), (0, 1))


def test_the_last_player_in_wins_the_match(won):
    game = won({"match": "knockout"}, *HANDS[:3], scores=[99, 95, 90])
    assert (game.winners, game.places) == ((0,), (1, 3, 2))
    with pytest.raises(IllegalMoveError, match="game is over"):
        game.next_round()


def test_a_round_must_end_before_the_next_is_dealt():
    with pytest.raises(IllegalMoveError, match="not over"):
        Game.deal("knockout").next_round()


def test_an_endless_round_stops_with_no_winner():
    game = replace(Game.deal(secret="long"), turn_moves=LONGEST_ROUND - 1)
    assert not game.over
    game = game.play(game.turn, "market")
    assert (game.over, game.winners, game.view(game.turn).legal_moves) == (True, (), ())
