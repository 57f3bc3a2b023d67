from collections import Counter

import pytest

from whot import Card, MalformedError, Move, Rules
from whot.cards import by_shape, points
from whot.moves import ALL_MOVES


def test_the_pack():
    pack = Rules().pack(4)
    shapes = Counter(card.shape for card in pack)
    assert shapes == {"circle": 12, "triangle": 12, "cross": 9, "square": 9, "star": 7, None: 5}
    assert points(pack) == 472


def test_a_hand_sorts_by_shape_then_number_with_whots_last():
    hand = map(Card.parse, ["whot", "star-1", "circle-10", "circle-2"])
    assert repr(by_shape(hand)) == "(circle-2, circle-10, star-1, whot)"


def test_every_move_reads_back_as_written():
    assert [Move.parse(str(move)) for move in ALL_MOVES] == list(ALL_MOVES)


@pytest.mark.parametrize("text", ["circle-6", "star-10", "Circle-7", "whot-20", "", None, 7, []])
def test_what_is_not_a_card(text):
    with pytest.raises(MalformedError, match="no card called"):
        Card.parse(text)


@pytest.mark.parametrize("text", ["whot", "whot:oval", "circle-7:star", "play", None, {}])
def test_what_is_not_a_move(text):
    with pytest.raises(MalformedError):
        Move.parse(text)
