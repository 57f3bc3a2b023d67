"""Beyond the worked cases: stored games, positions that cannot be, and how the house plays."""

import json

import pytest

from whot import Game, MalformedError, Record, Rules, house, rules
from whot.view import SeatView

ALL_ON = dict.fromkeys(rules.LOCAL_RULES, True)
THEIRS = "triangle-3 triangle-4 cross-10"


def test_a_stored_rule_set_keeps_its_meaning_when_a_default_changes(monkeypatch):
    assert Rules.from_stored({}) == Rules()
    monkeypatch.setattr(rules, "PRESETS", {"naija-classic": Rules(hand_size=5, **ALL_ON)})
    assert Rules.from_dict({}).double_decking
    assert Rules.from_stored({"defence": "none"}) == Rules(defence="none")


def test_every_setting_has_a_stored_meaning():
    assert tuple(rules._UNSAID) == rules.SETTINGS


def test_a_record_is_version_two_only_with_a_local_rule(played):
    plain, local = (json.loads(played(one).to_json()) for one in ("tender", "double-decking"))
    assert (plain["version"], local["version"]) == (1, 2)
    assert not plain["rules"].keys() & ALL_ON.keys()
    assert Record.from_bytes(json.dumps(local).encode()).verify().rules.double_decking


def test_an_unknown_shuffle_is_refused_and_not_dealt_some_other_way():
    with pytest.raises(MalformedError, match="shuffle 2"):
        Game.deal(shuffle_version=2)


@pytest.mark.parametrize(
    ("settings", "pile", "state"),
    [
        ({}, "circle-7", {"decking": True}),
        (ALL_ON, "circle-10", {"decking": True}),
        (ALL_ON, "circle-7", {"decking": "yes"}),
        (ALL_ON, "circle-7", {"free": True}),
        ({}, "circle-1", {"free": True}),
        ({}, "circle-7", {"semi_called": [0]}),
        ({}, "circle-7", {"exposed": 0}),
        (ALL_ON, "circle-7", {"exposed": 0, "semi_called": [0]}),
    ],
)
def test_a_position_that_cannot_arise_is_refused(position, settings, pile, state):
    with pytest.raises(MalformedError):
        position("star-7 cross-3", THEIRS, pile=pile, rules=settings, **state)


@pytest.mark.parametrize("level", ["normal", "master"])
@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        (
            "circle-7 star-7 cross-7",
            ["semi-last-card", "circle-7", "last-card", "star-7", "cross-7"],
        ),
        ("circle-1 star-3", ["last-card", "circle-1", "star-3"]),
    ],
)
def test_the_house_makes_its_calls_and_checks_up_in_one_turn(position, level, hand, moves):
    round, made = position(hand, THEIRS, pile="circle-10", rules=ALL_ON), []
    while not round.result:
        made.append(house.choose(SeatView.of(round, 0), level))
        round = round.play(0, made[-1])
    assert [move.kind for move in made] == [
        one if one.endswith("card") else "play" for one in moves
    ]
