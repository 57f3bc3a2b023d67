import pytest

from whot import IllegalMoveError

REST = ("cross-3 cross-7 star-4", "triangle-3 triangle-7 star-3")


@pytest.mark.parametrize(
    ("setup", "move", "advice"),
    [
        ({"pile": "triangle-11"}, "star-7", "Play a triangle or an 11, or go to market"),
        ({"pile": "whot", "need": "cross"}, "star-7", "Play a cross or a Whot, or go to market"),
        ({"pile": "star-2", "pick": 4}, "star-7", "Defend with a 2, or pick 4"),
        ({"pile": "star-2", "pick": 2}, "whot:star", "Defend with a 2, or pick 2"),
        ({"pile": "star-3"}, "star-1", "You do not have that card"),
        ({"pile": "star-3", "turn": 1}, "market", "It is not your turn"),
    ],
)
def test_a_refusal_says_what_to_do(position, setup, move, advice):
    with pytest.raises(IllegalMoveError, match=f"^{advice}$"):
        position("star-7 whot circle-4", *REST, **setup).play(0, move)


@pytest.mark.parametrize(("defence", "owed"), [("grow", 9), ("pass", 6)])
def test_a_defence_hands_the_pick_on(position, defence, owed):
    round = position(
        "star-5 whot circle-4", *REST, pile="cross-5", pick=6, rules={"defence": defence}
    )
    round = round.play(0, "star-5")
    assert (round.turn, round.pick) == (1, owed)


def test_a_whot_blocks_a_pick_even_where_there_is_no_defence(position):
    rules = {"defence": "none", "whot_blocks_pick": True}
    round = position("star-2 whot circle-4", *REST, pile="cross-2", pick=2, rules=rules)
    assert {str(move.card) for move in round.legal_moves(0) if move.card} == {"whot"}
    round = round.play(0, "whot:star")
    assert (round.turn, round.pick, round.need) == (1, 0, "star")


def test_general_market_deals_clockwise_from_its_player(position):
    round = position(*REST, "star-1 circle-14 whot", *REST[:1], pile="circle-3", turn=2)
    round = round.play(2, "circle-14")
    assert [str(hand[-1]) for hand in round.hands] == [
        "square-11",
        "square-10",
        "whot",
        "square-13",
    ]
    assert round.recent[-1].taken == ((3, 1), (0, 1), (1, 1))


def test_the_star_suspends_two_on_whatever_number_suspension_has(position):
    rules = {"suspension": 7, "star_suspends_two": True}
    round = position("star-7 whot circle-4", *REST, REST[0], pile="star-3", rules=rules)
    round = round.play(0, "star-7")
    assert (round.turn, round.recent[-1].skipped) == (3, (1, 2))


def test_a_whot_can_be_barred_as_the_last_card(position):
    round = position("whot", *REST, pile="star-3", called=[0], rules={"no_finish_on": ["whot"]})
    assert list(map(str, round.legal_moves(0))) == ["market"]
