import pytest

from whot import IllegalMoveError, SeatView

HANDS = ("cross-3 cross-7 star-4", "triangle-3 triangle-7 star-3")
RELAXED = {"preset": "relaxed"}


def test_a_reshuffle_waits_until_a_card_has_to_be_drawn(position):
    round = position(*HANDS, pile="circle-3 circle-4 circle-7", market="star-1").play(0, "market")
    assert (len(round.pile), round.market) == (3, ())
    round = round.play(1, "market")
    assert (str(round.pile), len(round.market)) == ("(circle-7,)", 1)
    assert round.recent[-1].reshuffled


def test_a_need_outlasts_a_reshuffle(position):
    round = position(*HANDS, pile="circle-3 whot", need="star", market="").play(0, "market")
    assert (round.need, round.result) == ("star", None)


def test_a_drawn_whot_can_be_played_or_kept(position):
    round = position(*HANDS, pile="cross-1", market="whot star-1", rules=RELAXED).play(0, "market")
    assert [move.kind for move in round.legal_moves(0)] == ["play"] * 5 + ["pass"]
    with pytest.raises(IllegalMoveError, match="just drew, or pass"):
        round.play(0, "market")


def test_only_its_player_sees_the_drawn_card(position):
    round = position(*HANDS, pile="cross-1", market="whot star-1", rules=RELAXED).play(0, "market")
    assert [str(SeatView.of(round, seat).drawn) for seat in (0, 1, None)] == [
        "whot",
        "None",
        "None",
    ]


def test_a_tender_blocks_before_the_last_card_drawn_can_be_played(position):
    rules = RELAXED | {"empty_market": "tender"}
    round = position(*HANDS, pile="star-1 cross-1", market="whot", rules=rules).play(0, "market")
    assert (round.result.end, round.result.points) == ("blocked", (38, 16))


def test_a_tender_cuts_a_pick_short(position):
    rules = {"empty_market": "tender"}
    round = position(*HANDS, pile="star-1 cross-5", pick=3, market="star-2", rules=rules)
    round = round.play(0, "market")
    assert (round.result.end, len(round.hands[0])) == ("blocked", 4)
