"""Beyond the worked cases: stored games, positions that cannot be, and how the house plays."""

import json

import pytest

from whot import Game, MalformedError, Record, Rules, house, rules
from whot.view import SeatView

ALL_ON = {"double_decking": True, "any_card_after_hold_on": True, "semi_last_card": True}
THEIRS = "triangle-3 triangle-4 cross-10"


def test_a_stored_rule_set_keeps_its_meaning_when_a_preset_changes(monkeypatch):
    assert Rules.from_stored({}) == Rules()
    monkeypatch.setattr(rules, "PRESETS", {"naija-classic": Rules(hand_size=5, **ALL_ON)})
    assert Rules.from_dict({}).double_decking
    assert Rules.from_stored({"defence": "none"}) == Rules(defence="none")


def test_released_settings_keep_their_order_default_and_version():
    first = {
        "max_players": 8, "hand_size": 6, "whot_cards": 5, "two_packs_from": 7,
        "hold_on": 1, "pick_two": 2, "pick_three": 5, "suspension": 8, "general_market": 14,
        "defence": "grow", "whot_blocks_pick": False, "star_suspends_two": False,
        "no_finish_on": (), "play_from_market": False, "last_card": "enforced",
        "last_card_penalty": 2, "empty_market": "reshuffle", "ranking": "points",
        "match": "single", "knockout_at": 100, "turn_seconds": 45,
    }  # fmt: skip
    released = [(name, value, 1) for name, value in first.items()]
    released += [(name, False, 2) for name in ALL_ON]
    declared = [(name, one.default, one.since) for name, one in rules.SETTINGS.items()]
    assert [one for one in declared if one[2] <= 3] == released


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
