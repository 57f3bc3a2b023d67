"""A refusal carries a code and values beside its English."""

import pickle
import re
from pathlib import Path

import pytest

import whot
from whot import IllegalMoveError, MalformedError, Move, Rules, RulesError
from whot.messages import ENGLISH


@pytest.mark.parametrize(
    ("table", "code", "values", "english"),
    [
        (
            {"pile": "star-8"},
            "play-shape-or-number",
            {"shape": "star", "number": 8},
            "Play a star or an 8, or go to market",
        ),
        (
            {"pile": "whot", "need": "cross"},
            "play-needed-shape",
            {"shape": "cross"},
            "Play a cross or a Whot, or go to market",
        ),
        (
            {"pile": "star-2", "pick": 4, "rules": {"whot_blocks_pick": True}},
            "defend-with-either",
            {"number": 2, "pick": 4},
            "Defend with a 2 or a Whot, or pick 4",
        ),
        (
            {"pile": "circle-7", "rules": {"no_finish_on": ["hold_on"]}},
            "cannot-finish-on",
            {"effect": "Hold on"},
            "You cannot check up on Hold on here, so go to market",
        ),
        ({"pile": "circle-7", "turn": 1}, "not-your-turn", {}, "It is not your turn"),
    ],
)
def test_a_refused_move(position, table, code, values, english):
    with pytest.raises(IllegalMoveError) as refusal:
        position("circle-1", "cross-3", **table).play(0, "circle-1")
    assert (refusal.value.code, refusal.value.values, str(refusal.value)) == (code, values, english)


def test_a_move_that_cannot_be_read():
    with pytest.raises(MalformedError) as refusal:
        Move.parse("{joker}")
    assert (refusal.value.code, refusal.value.values) == ("unknown-move", {"given": "'{joker}'"})


def test_a_refused_rule_set_can_cross_to_another_process():
    with pytest.raises(RulesError) as refusal:
        Rules(hand_size=13)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.code, error.values) == ("not-in-range", {"least": 3, "most": 12, "given": "13"})
    assert str(error) == "hand_size: must be a whole number from 3 to 12, not 13"


def test_the_engine_gives_every_code_that_has_a_sentence():
    files = [one for one in Path(whot.__file__).parent.glob("*.py") if one.name != "messages.py"]
    quoted = {word for one in files for word in re.findall(r'"([a-z-]+)"', one.read_text("utf-8"))}
    assert ENGLISH.keys() - quoted == set()
