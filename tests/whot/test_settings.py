import pytest

from whot import PRESETS, Rules, RulesError

CLASSIC = {
    "max_players": 8,
    "hand_size": 6,
    "whot_cards": 5,
    "two_packs_from": 7,
    "hold_on": 1,
    "pick_two": 2,
    "pick_three": 5,
    "suspension": 8,
    "general_market": 14,
    "defence": "grow",
    "whot_blocks_pick": False,
    "star_suspends_two": False,
    "no_finish_on": [],
    "play_from_market": False,
    "last_card": "enforced",
    "last_card_penalty": 2,
    "empty_market": "reshuffle",
    "ranking": "points",
    "match": "single",
    "knockout_at": 100,
    "turn_seconds": 45,
    "double_decking": False,
    "any_card_after_hold_on": False,
    "semi_last_card": False,
}
NO_EFFECTS = dict.fromkeys(["hold_on", "pick_two", "pick_three", "suspension", "general_market"])


def test_the_presets():
    assert Rules().to_dict() == CLASSIC
    assert {slug: rules.changes_from(Rules()) for slug, rules in PRESETS.items()} == {
        "naija-classic": {},
        "lagos-hotel": {"max_players": 4, "hand_size": 5, "last_card": "off", "ranking": "cards"},
        "street": {
            "hand_size": 5,
            "star_suspends_two": True,
            "no_finish_on": ["hold_on", "suspension", "general_market"],
            "turn_seconds": 10,
        },
        "relaxed": {"defence": "pass", "play_from_market": True, "last_card": "optional"},
        "knockout": {"match": "knockout"},
        "original-1935": {"whot_cards": 4, "match": "knockout"} | NO_EFFECTS,
        "tender": {"empty_market": "tender"},
        "elimination": {"empty_market": "tender", "match": "elimination"},
        "double-decking": {"double_decking": True},
    }


@pytest.mark.parametrize(
    ("setting", "value", "reason"),
    [
        ("jokers", 2, "no such setting"),
        ("self", 2, "no such setting"),
        ("preset", "poker", "must be one of naija-classic"),
        ("preset", [], "must be one of naija-classic"),
        ("hand_size", 13, "from 3 to 12"),
        ("hand_size", 5.0, "whole number"),
        ("hand_size", None, "whole number"),
        ("whot_cards", True, "whole number"),
        ("turn_seconds", 4, "from 5 to 300"),
        ("defence", ["grow"], "must be one of grow"),
        ("play_from_market", 1, "true or false"),
        ("hold_on", 6, "no shape card"),
        ("hold_on", 20, "no shape card"),
        ("pick_three", 2, "already Pick two"),
        ("no_finish_on", "whot", "must be a list"),
        ("no_finish_on", [{}], "must be one of hold_on"),
        ("hand_size", 8, "6 players would leave fewer than 10"),
    ],
)
def test_a_refusal_names_the_setting_and_the_reason(setting, value, reason):
    with pytest.raises(RulesError, match=reason) as refusal:
        Rules.from_dict({setting: value})
    assert refusal.value.setting == setting


def test_a_market_of_ten_is_just_enough():
    rules = Rules(max_players=4, hand_size=10, whot_cards=2)
    with pytest.raises(RulesError, match="fewer than 10"):
        rules.but(whot_cards=1)


def test_the_order_of_no_finish_on_does_not_matter():
    assert Rules(no_finish_on=["whot", "hold_on", "whot"]) == Rules(
        no_finish_on=["hold_on", "whot"]
    )
