import pytest

from whot import IllegalMoveError

REST = ("cross-3 cross-7 star-4", "triangle-3")


def test_a_player_may_call_while_owing_a_pick(position):
    round = position("star-2 circle-4", *REST, pile="cross-2", pick=2).play(0, "last-card")
    assert (round.called, round.pick, round.turn) == ({0}, 2, 0)


def test_a_player_may_call_while_holding_a_card_just_drawn(position):
    round = position("circle-4", *REST, pile="square-3", rules={"play_from_market": True})
    round = round.play(0, "market").play(0, "last-card").play(0, "square-13")
    assert (round.called, round.exposed) == ({0}, None)


def test_two_cards_are_called_only_on_ones_own_turn(position):
    with pytest.raises(IllegalMoveError, match="two cards on your turn"):
        position("star-2 circle-4", *REST, pile="cross-3", turn=1).play(0, "last-card")


def test_a_call_cannot_be_repeated(position):
    with pytest.raises(IllegalMoveError, match="already called"):
        position("star-2", *REST, pile="cross-3", called=[0]).play(0, "last-card")


def test_someone_elses_call_leaves_a_player_exposed(position):
    round = position("star-7 circle-4", *REST, pile="star-3", moves=["0 star-7", "2 last-card"])
    assert round.exposed == 0


def test_nobody_catches_themselves(position):
    with pytest.raises(IllegalMoveError, match="cannot catch yourself"):
        position("star-2", *REST, pile="cross-3", exposed=0).play(0, "catch")


def test_general_market_cancels_the_others_calls_and_exposes_its_player(position):
    round = position("cross-14 star-1", *REST, pile="cross-1", called=[2]).play(0, "cross-14")
    assert (round.called, round.exposed) == (set(), 0)


def test_the_penalty_is_a_setting(position):
    round = position("star-2", *REST, pile="cross-3", exposed=0, rules={"last_card_penalty": 5})
    assert len(round.play(2, "catch").hands[0]) == 6


def test_a_penalty_that_cannot_be_drawn_blocks_the_round(position):
    round = position("star-2", *REST, pile="cross-3", market="star-1", exposed=0).play(1, "catch")
    assert (round.result.end, round.result.winners) == ("blocked", (2,))
